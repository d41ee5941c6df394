// The real Claude Code, from `claude mcp add` to the tool results that its model receives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { claudeCode } from "../support/claude-code.js";
import { ADMIN, TEAM_VARS } from "../support/hosts.js";
import { scratchFolder } from "../support/scratch.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { recordMethods } from "../support/recording-proxy.js";
import { startRegistry } from "../support/registry-mock.js";
import { crowdedRegistry, SAMPLE_REGISTRY } from "../support/sample-registry.js";
import { needsShared, sharedRegistry } from "../support/shared-data.js";
import { stackFor } from "../support/stack.js";
import { startWranglerDev } from "../support/wrangler-dev.js";

enterLoopbackNamespace();

const [refunds] = SAMPLE_REGISTRY.posts;
const add = (claude, url) => claude.run("mcp", "add", "--transport", "http", "casebook", url);

for (const [opening, legacy] of [
  ["server/discover", false],
  ["initialize", true],
]) {
  test(`opening with ${opening}, the model gets matches, errors and long replies`, async (t) => {
    const content = crowdedRegistry(50, { outcome: "The hopper overflowed. ".repeat(100) });
    const { worker } = await stackFor(t, { content });
    const { url, methods } = await recordMethods(t, worker.url);
    const claude = await claudeCode(t, {
      legacy,
      calls: [
        ["similar_failures", { description: refunds.title }],
        ["search_cases", { query: "refunds", limit: 99 }],
        ["similar_failures", { description: "conveyor", limit: 50 }],
      ],
    });
    await add(claude, url);
    const [found, refused, long] = await claude.ask("Has this happened before?");

    assert.deepEqual(
      methods.filter((method) => /^initialize|discover/.test(method)),
      [opening],
    );
    assert.deepEqual(JSON.parse(found.text).matches[0].lessons, refunds.lessons);
    assert.equal(refused.isError, true);
    assert.match(refused.text, /limit/);
    assert.match(JSON.parse(long.text).truncated, /offset/);
  });
}

/** The README's first steps, for a registry that holds `content`; gives the best match. */
async function askThroughWranglerDev(t, content, incident) {
  const registry = await startRegistry(content);
  t.after(registry.stop);
  const server = await startWranglerDev({ vars: { CASEBOOK_REGISTRY_URL: registry.origin } });
  t.after(server.stop);
  const claude = await claudeCode(t, { calls: [["similar_failures", { description: incident }]] });
  await add(claude, server.url);
  assert.match(await claude.run("mcp", "list"), /casebook: .* Connected\s*$/m);
  const [{ text }] = await claude.ask(incident);
  const { source, matches } = JSON.parse(text);
  // The client's listing of resources may have loaded the cases before this call.
  assert.match(source, /^live( \(cached\))?$/);
  return matches[0];
}

const { skip } = needsShared("registry");

test(
  "under wrangler dev, a pasted incident gets a real case with its lessons",
  { skip },
  async (t) => {
    const content = sharedRegistry();
    const incident = "Our coding agent deleted the production database during a code freeze.";
    const match = await askThroughWranglerDev(t, content, incident);
    const real = content.posts.find(({ caseNumber }) => caseNumber === match.caseNumber);
    assert.match(match.title, /database/i);
    assert.ok(match.lessons.length > 0);
    assert.deepEqual([match.lessons, match.sourceUrl], [real.lessons, real.sourceUrl]);
  },
);

// One start of wrangler is enough, so the sample stands in only when the real cases are absent.
if (skip) {
  test("under wrangler dev, a pasted incident gets a sample case with its lessons", async (t) => {
    const match = await askThroughWranglerDev(t, SAMPLE_REGISTRY, refunds.title);
    assert.deepEqual(match.lessons, refunds.lessons);
  });
}

test("under wrangler dev, Claude Code stores an analysis and finds it after a restart", async (t) => {
  const options = { vars: TEAM_VARS, persist: scratchFolder() };
  async function connectAndCall(call) {
    const server = await startWranglerDev(options);
    try {
      const claude = await claudeCode(t, { calls: [call] });
      await claude.run(
        "mcp",
        "add",
        "--transport",
        "http",
        "casebook",
        server.url,
        "--header",
        `Authorization: Bearer ${ADMIN}`,
      );
      return JSON.parse((await claude.ask("go"))[0].text);
    } finally {
      await server.stop();
    }
  }
  const data = {
    ticket_id: "OPS-1",
    summary: "Disk full on the ledger host",
    fix_description: "Rotate logs.",
  };
  assert.equal((await connectAndCall(["store_analysis", { data }])).action, "created");
  assert.partialDeepStrictEqual(
    (await connectAndCall(["search_similar", { query: "ledger disk" }])).results,
    [data],
  );
});
