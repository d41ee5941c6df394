// One primary loads the registry. The front Worker and the teams copy from it, and do not wait for it.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fetchAll } from "../../shim/common/core/fetching.js";
import { openCore } from "../../shim/node/open-core.js";
import { eventually } from "../support/eventually.js";
import { ADMIN, hostFor, TEAM_VARS } from "../support/hosts.js";
import { caseNumbers, connect } from "../support/mcp.js";
import { startRegistry } from "../support/registry-mock.js";
import { crowdedRegistry, post, rareWord, SAMPLE_REGISTRY } from "../support/sample-registry.js";
import { filesHolding, scratchFolder } from "../support/scratch.js";
import { stackFor, warmUp } from "../support/stack.js";

const REFUNDS = { description: "prompt injection tricked the chatbot into refunds" };
const [refunds] = SAMPLE_REGISTRY.posts;

const apartStack = (t, options) =>
  stackFor(t, { content: SAMPLE_REGISTRY, apart: true, clock: true, vars: TEAM_VARS, ...options });
const frontSource = async (mcp) => (await mcp.http({ path: "/health" })).json.registry.source;

/** Asks until a team finds the registry's case, with its lessons. */
const findsRefunds = (mcp) =>
  eventually(
    () => mcp.call("find_precedents", REFUNDS),
    ({ results }) => results.some(({ lessons }) => lessons[0] === refunds.lessons[0]),
  );

test("the object answers a new front Worker's first request, and then gives it a copy", async (t) => {
  const { mcp, registry, worker } = await apartStack(t);
  const first = await mcp.call("similar_failures", REFUNDS);
  assert.deepEqual([first.source, first.matches[0].lessons], ["live", refunds.lessons]);
  assert.equal(await frontSource(mcp), "bundled");
  await mcp.call("similar_failures", REFUNDS);
  assert.equal(await frontSource(mcp), "live");
  assert.deepEqual(await mcp.call("similar_failures", REFUNDS), {
    ...first,
    source: "live (cached)",
  });
  assert.deepEqual(await mcp.call("list_tags"), SAMPLE_REGISTRY.tags);
  await findsRefunds(connect(worker.url, { token: ADMIN }));
  const urls = registry.requests.map(({ url }) => url);
  assert.deepEqual(urls, [...new Set(urls)]);

  registry.setMode("outage");
  await worker.advanceClock(1000);
  for (let call = 0; call < 3; call++) {
    const { stale, matches } = await mcp.call("similar_failures", REFUNDS);
    assert.deepEqual([stale, matches], [true, first.matches]);
  }
  assert.equal(registry.count("export"), 2);
  assert.deepEqual(
    worker.logs.filter((line) => /could not be reached/.test(line)),
    [],
  );
});

test("a large copy reaches the front Worker in pieces, and answers as the object does", async (t) => {
  const content = crowdedRegistry(800, { unknowns: ["Nobody knows. ".repeat(200)] });
  const stack = await apartStack(t, { content });
  const search = () => stack.mcp.call("similar_failures", { description: rareWord(1777) });
  await warmUp(stack);
  assert.equal(await frontSource(stack.mcp), "bundled");
  const fromObject = await search();
  await eventually(
    () => search().then(() => frontSource(stack.mcp)),
    (source) => source === "live",
  );
  assert.deepEqual(await search(), fromObject);
  assert.deepEqual(fromObject.matches[0].lessons, [`Weigh hopper ${rareWord(1777)} first.`]);
});

test("without the object, the front Worker and a team fetch for themselves", async (t) => {
  const { mcp, worker } = await apartStack(t, { without: "ENCODERS" });
  assert.deepEqual(
    (await mcp.call("similar_failures", REFUNDS)).matches[0].lessons,
    refunds.lessons,
  );
  await findsRefunds(connect(worker.url, { token: ADMIN }));
});

test("a team's answer does not wait for a registry that holds its reply", async (t) => {
  const { registry, worker } = await apartStack(t);
  const team = connect(worker.url, { token: ADMIN });
  // Had a call waited, it would have ended at the fetch's timeout, and told of an outage.
  const loading = registry.hold();
  const early = (await team.call("find_precedents", REFUNDS)).searched.public;
  assert.equal(early.source, "bundled");
  assert.match(early.notice, /still loading/);
  loading.release();
  await findsRefunds(team);

  const added = post(7, { title: "Telescope misaligned", outcome: "Drift.", lessons: ["Aim."] });
  registry.content = { ...SAMPLE_REGISTRY, posts: [...SAMPLE_REGISTRY.posts, added] };
  await worker.advanceClock(400);
  const refreshing = registry.hold();
  const { searched, results } = await team.call("find_precedents", REFUNDS);
  assert.deepEqual([searched.public.source, searched.public.stale], ["live (cached)", undefined]);
  assert.ok(searched.public.ageSeconds >= 400);
  assert.ok(caseNumbers(results).includes(refunds.caseNumber));
  assert.deepEqual((await team.call("get_case", { id: "APM-0001" })).lessons, refunds.lessons);
  await refreshing.arrived;
  refreshing.release();
  await eventually(
    () => team.call("search_cases", { query: "telescope" }),
    ({ count }) => count === 1,
  );
  assert.equal(registry.count("export"), 2);
});

for (const kind of ["worker", "local"]) {
  test(`the stored copy answers after a restart, in an outage: ${kind}`, async (t) => {
    const registry = await startRegistry(SAMPLE_REGISTRY);
    t.after(registry.stop);
    const options = { folder: scratchFolder(), vars: { CASEBOOK_REGISTRY_URL: registry.origin } };
    const before = await hostFor(t, kind, options);
    await findsRefunds(before.mcp);
    // The object stores its copy a second after it changes.
    await eventually(
      () => filesHolding(options.folder, refunds.lessons[0]),
      (files) => files.length > 0,
    );
    // The object answers this only once that write is committed.
    await connect(before.url).call("list_tags");
    await before.stop();
    registry.setMode("outage");
    await findsRefunds((await hostFor(t, kind, options)).mcp);
    assert.equal(registry.count("export"), 1);
  });
}

test("a damaged stored copy is fetched again", async (t) => {
  const registry = await startRegistry(SAMPLE_REGISTRY);
  t.after(registry.stop);
  const options = { folder: scratchFolder(), vars: { CASEBOOK_REGISTRY_URL: registry.origin } };
  const file = path.join(options.folder, "registry.snapshot");
  const before = await hostFor(t, "local", options);
  await findsRefunds(before.mcp);
  await eventually(
    () => existsSync(file) && readFileSync(file).includes(refunds.lessons[0]),
    Boolean,
  );
  await before.stop();
  const bytes = readFileSync(file);
  bytes[bytes.indexOf(refunds.lessons[0])] ^= 1;
  writeFileSync(file, bytes);
  await findsRefunds((await hostFor(t, "local", options)).mcp);
  assert.equal(registry.count("export"), 2);
});

test("at most six fetches await the registry, and the rest follow", async (t) => {
  const registry = await startRegistry(SAMPLE_REGISTRY);
  t.after(registry.stop);
  const fetches = t.mock.method(globalThis, "fetch");
  const statuses = [];
  const core = {
    settings: openCore({ CASEBOOK_REGISTRY_URL: registry.origin }).settings,
    call: (_, { status }) => ({ head: { used: statuses.push(status) } }),
  };
  const fetching = fetchAll(core, Array(20).fill({ fetch: `${registry.origin}/api/tags` }));
  assert.equal(fetches.mock.callCount(), 6);
  await fetching;
  assert.deepEqual(statuses, Array(20).fill(200));
});

test("after one fetch times out, those in the queue are not sent", async (t) => {
  const registry = await startRegistry(SAMPLE_REGISTRY);
  t.after(registry.stop);
  registry.setMode("hang");
  const fetches = t.mock.method(globalThis, "fetch");
  const delivered = [];
  const core = {
    settings: { fetchTimeoutMs: 100, fetchesAtOnce: 2 },
    call: (_, { timedOut }) => ({ head: { used: delivered.push(timedOut) } }),
  };
  await fetchAll(core, Array(5).fill({ fetch: `${registry.origin}/api/search?q=APM-1`, for: "?" }));
  assert.deepEqual([fetches.mock.callCount(), delivered], [2, Array(5).fill(true)]);
});
