// What the Worker asks of a healthy registry, and how seldom.
import assert from "node:assert/strict";
import { test } from "node:test";
import { caseNumbers, dataOf, request, toolCall } from "../support/mcp.js";
import { startRegistry } from "../support/registry-mock.js";
import { crowdedRegistry, post, rareWord, SAMPLE_REGISTRY } from "../support/sample-registry.js";
import { stackFor, warmUp } from "../support/stack.js";

const MAX_SUBREQUESTS = 40;
const REFUNDS = { description: "prompt injection refunds" };
const [refunds] = SAMPLE_REGISTRY.posts;
const sampleStack = (t, options) => stackFor(t, { content: SAMPLE_REGISTRY, ...options });

test("the handshake, and a batch that is refused, ask nothing of the registry", async (t) => {
  const { mcp, registry } = await sampleStack(t);
  for (const method of ["initialize", "tools/list", "ping"]) await mcp.rpc(method, {});
  assert.equal(
    (await mcp.post(Array(101).fill(toolCall("similar_failures", REFUNDS)))).status,
    400,
  );
  assert.deepEqual(registry.requests, []);
});

test("the first match has its lessons, and the copy serves for five minutes", async (t) => {
  const stack = await sampleStack(t, { clock: true });
  const { mcp, registry, worker } = stack;
  const first = await mcp.call("similar_failures", REFUNDS);
  assert.deepEqual([first.source, first.matches[0].lessons], ["live", refunds.lessons]);
  await mcp.call("list_tags");
  await warmUp(stack);
  const asked = registry.requests.length;

  const added = post(7, {
    title: "Telescope misaligned",
    outcome: "It drifted.",
    lessons: ["Aim."],
  });
  const tags = [{ slug: "optics", label: "Optics", description: "Lenses." }];
  registry.content = { posts: [...SAMPLE_REGISTRY.posts.slice(1), added], tags };
  await worker.advanceClock(240);
  const cached = await mcp.call("similar_failures", REFUNDS);
  assert.deepEqual([cached.source, cached.stale], ["live (cached)", undefined]);
  assert.deepEqual((await mcp.call("get_case", { id: "APM-0001" })).lessons, refunds.lessons);
  assert.deepEqual(await mcp.call("list_tags"), SAMPLE_REGISTRY.tags);
  assert.equal(registry.requests.length, asked);

  await worker.advanceClock(61);
  const fresh = await mcp.call("similar_failures", { description: "telescope misaligned" });
  assert.deepEqual([fresh.source, fresh.matches[0].lessons], ["live", added.lessons]);
  assert.deepEqual(await mcp.call("list_tags"), tags);
  assert.equal((await mcp.call("search_cases", { query: "deskmate" })).count, 0);
  const withdrawn = await mcp.call("get_case", { id: "APM-0001" });
  assert.equal(withdrawn.title, refunds.title, "an id once handed out can still be fetched");
  assert.deepEqual([registry.count("export"), registry.count("tags")], [2, 2]);
});

test("simultaneous callers share one refresh", async (t) => {
  const { mcp, registry } = await sampleStack(t);
  const { arrived, release } = registry.hold();
  const calls = Array.from({ length: 12 }, () => mcp.call("similar_failures", REFUNDS));
  await arrived;
  assert.deepEqual((await mcp.rpc("ping")).result, {}, "others are served meanwhile");
  release();
  const replies = await Promise.all(calls);
  for (const { matches } of replies) assert.deepEqual(matches[0].lessons, refunds.lessons);
  assert.equal(replies.filter(({ source }) => source === "live").length, 1);
  const urls = registry.requests.map(({ url }) => url);
  assert.deepEqual(urls, [...new Set(urls)]);
});

test("a caller that hangs up during a refresh does not strand the next", async (t) => {
  const { mcp, registry } = await sampleStack(t);
  const { arrived, release } = registry.hold();
  const leaving = new AbortController();
  const body = JSON.stringify(toolCall("similar_failures", REFUNDS));
  const abandoned = mcp.http({ method: "POST", body, signal: leaving.signal });
  await arrived;
  leaving.abort();
  await assert.rejects(abandoned, { name: "AbortError" });
  await mcp.rpc("ping");
  release();
  assert.deepEqual(
    (await mcp.call("similar_failures", REFUNDS)).matches[0].lessons,
    refunds.lessons,
  );
});

test("with a thousand cases", async (t) => {
  const content = crowdedRegistry(1000 - SAMPLE_REGISTRY.posts.length);

  /** The reply to `body` from a cold Worker, which must keep within its subrequests. */
  async function coldReply(t, body) {
    const { mcp, registry } = await stackFor(t, { content });
    const { json } = await mcp.post(body);
    assert.ok(registry.requests.length <= MAX_SUBREQUESTS, `${registry.requests.length} requests`);
    return json;
  }

  await t.test("the first call's matches all have their lessons", async (t) => {
    const numbers = [1005, 1444, 1777, 1980];
    const description = numbers.map(rareWord).join(" ");
    const { matches } = dataOf(
      await coldReply(t, toolCall("similar_failures", { description, limit: 4 })),
    );
    assert.deepEqual(
      matches.map(({ lessons }) => lessons).sort(),
      numbers.map((number) => [`Weigh hopper ${rareWord(number)} first.`]),
    );
  });

  await t.test("a whole batch shares one allowance of subrequests", async (t) => {
    const ids = Array.from({ length: 98 }, (_, index) => `APM-${1001 + index * 10}`);
    const replies = await coldReply(
      t,
      ids.map((id) => toolCall("get_case", { id }, id)),
    );
    assert.deepEqual(caseNumbers(replies.map(dataOf)), ids);
  });
});

test("nothing that a user wrote reaches the registry", async (t) => {
  const { mcp, registry } = await sampleStack(t);
  const secret = "hunter2";
  const { status } = await mcp.post(
    [
      ...[secret, `APM-${secret}`, `APM-0001&q=${secret}`, `${secret}-0001`].map((id) =>
        toolCall("get_case", { id }),
      ),
      toolCall("search_cases", { query: `refunds ${secret}`, tag: secret }),
      toolCall("similar_failures", { description: `refunds ${secret}-0042` }),
      toolCall("list_tags", { secret }),
      request(secret),
    ],
    { Cookie: secret, "User-Agent": secret, Referer: `http://localhost/${secret}` },
  );
  assert.equal(status, 200);
  assert.ok(registry.count("search") > 0);
  assert.doesNotMatch(JSON.stringify(registry.requests), new RegExp(secret, "i"));
  for (const { method, url } of registry.requests) {
    assert.match(`${method} ${url}`, /^GET \/api\/(export|tags|search\?q=APM-\d+)$/);
  }
});

test("a case newer than the cached export is looked up by its number", async (t) => {
  const { mcp, registry } = await sampleStack(t, { warm: true });
  const added = post(777, { title: "Kiln cracked", outcome: "Too hot.", lessons: ["Go slowly."] });
  registry.content = { ...SAMPLE_REGISTRY, posts: [...SAMPLE_REGISTRY.posts, added] };
  assert.deepEqual((await mcp.call("get_case", { id: "apm-0777" })).lessons, added.lessons);
});

test("bundled ids can be fetched while the registry is up", async (t) => {
  const { mcp } = await sampleStack(t, { warm: true });
  assert.equal((await mcp.call("get_case", { id: "cb-0001" })).caseNumber, "CB-0001");
});

test("a redirect is followed, from a setting that ends in a slash", async (t) => {
  const registry = await startRegistry(SAMPLE_REGISTRY);
  t.after(registry.stop);
  registry.setMode("redirect");
  const { mcp } = await stackFor(t, { vars: { CASEBOOK_REGISTRY_URL: `${registry.origin}/` } });
  const { source, matches } = await mcp.call("similar_failures", REFUNDS);
  assert.deepEqual([source, matches[0].lessons], ["live", refunds.lessons]);
});

test("the export is read by column name, whatever its line ends and gaps", async (t) => {
  const csv = [
    "\uFEFFtitle,extra,outcome,tags,estimated_cost_usd,damage_level,agent,case_number",
    '"Kiln, ""big"", cracked",x,"One\ntwo",a|b,12.5,4,Potter,APM-0001',
    "Kiln cooled,x,Lone\rreturn,,,high,,APM-0002",
    "Kiln without a number,x,Skipped,,,1,Potter,",
    "",
  ].join("\r\n");
  const tags = [{ slug: "a", label: "A", description: null }];
  const { mcp } = await stackFor(t, { content: { posts: [], tags, csv } });
  const { results } = await mcp.call("search_cases", { query: "kiln", ranking: "weighted" });
  assert.deepEqual(
    results.map((hit) => [hit.title, hit.agent, hit.damageLevel, hit.estimatedCostUsd, hit.tags]),
    [
      ['Kiln, "big", cracked', "Potter", 4, 12.5, ["a", "b"]],
      ["Kiln cooled", "Unknown", 0, null, []],
    ],
  );
  for (const [id, outcome] of [
    ["APM-0001", "One\ntwo"],
    ["APM-0002", "Lone\rreturn"],
  ]) {
    const found = await mcp.call("get_case", { id });
    assert.deepEqual([found.outcome, found.lessons], [outcome, []]);
  }
  assert.equal((await mcp.call("list_tags"))[0].slug, "a");
});
