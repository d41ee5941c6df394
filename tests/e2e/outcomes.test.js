// Reports and weekly counts on both hosts: who may make them, and that they outlast a restart.
import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { databaseFile } from "../../shim/node/folder.js";
import { workspace } from "../support/cli.js";
import { ADMIN, HOSTS, grant, hostFor } from "../support/hosts.js";
import { openKb } from "../support/local-kb.js";
import { connect } from "../support/mcp.js";

const FAILOVER = "Checkout hangs after the database failed over";
const RECORD = { ticket_id: "A-1", summary: FAILOVER, fix_description: "Restart the pods" };
const vars = {
  CASEBOOK_TOKENS: JSON.stringify([
    grant(ADMIN, "red", "admin"),
    grant("red-writer", "red", "write"),
    grant("red-reader", "red", "read"),
  ]),
};

for (const kind of HOSTS) {
  test(`the ${kind} host keeps a report, its author and the counts`, async (t) => {
    const first = await hostFor(t, kind, { vars });
    await first.store(RECORD);
    await connect(first.url, { token: "red-reader" }).call("search_similar", { query: "zzqx" });
    await connect(first.url, { token: "red-writer" }).call("report_outcome", {
      ticket_id: "A-1",
      outcome: "did_not_work",
      note: "It hung again",
    });
    const { revisions } = await first.get("A-1", { revisions: true });
    assert.partialDeepStrictEqual(revisions[0], { action: "reported", author: "red-writer" });
    await first.stop();

    const next = await hostFor(t, kind, { vars, folder: first.folder });
    const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
    const stats = await cli.ok("stats", "--url", next.url);
    assert.match(stats, /^Week of +searches +strong.*\n\d{4}-\d\d-\d\d +1 +0 +0 +1 +0 +1 +0$/m);
    const found = await cli.ok("search", FAILOVER, "--url", next.url);
    assert.match(found, /Tried, and failed: Restart the pods.*It hung again/);
  });
}

test("a search is answered and counted while the write budget is spent", async (t) => {
  const host = await hostFor(t, "worker", { vars: { DAILY_WRITE_BUDGET: "1" } });
  await host.store(RECORD);
  const reader = connect(host.url, { token: "red-reader" });
  assert.equal((await reader.call("search_similar", { query: FAILOVER })).count, 1);
  assert.equal((await reader.call("get_kb_stats")).usage_by_week[0].searches, 1);
});

test("a count that meets another process's write is saved later", async (t) => {
  const kb = await openKb();
  await kb.call("store_analysis", { data: RECORD });
  const writer = new DatabaseSync(databaseFile(kb.folder));
  t.after(() => writer.close());
  writer.exec("BEGIN IMMEDIATE");
  await kb.call("search_similar", { query: "zzqx" });
  kb.team.saveUsage();
  writer.exec("ROLLBACK");
  await kb.call("search_similar", { query: "zzqx" });
  await kb.close();
  assert.equal(writer.prepare("SELECT none FROM usage").get().none, 2);
});
