// A purge's overwriting comes in slices, among other work and within a budget of rows.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { databaseFile } from "../../shim/node/folder.js";
import { eventually } from "../support/eventually.js";
import { hostFor, HOSTS, ticketIds } from "../support/hosts.js";
import { importRecords, openKb } from "../support/local-kb.js";
import { seeded } from "../support/random.js";
import { rareWord } from "../support/sample-registry.js";
import { filesHolding } from "../support/scratch.js";

const SECRET = "qzxvkwjhunterqzx";
const PURGE = { ticket_id: "LEAK-1", purge: true };

/** Records of about 3 KB, with the secret's among them. */
const records = (count) =>
  Array.from({ length: count }, (_, n) =>
    n === count / 2
      ? { ticket_id: "LEAK-1", summary: SECRET, description: `${SECRET} `.repeat(900) }
      : { ticket_id: `R-${n}`, summary: rareWord(n), pr_status: "x".repeat(3000) },
  );

const postTo = (host) => async (path, query, body) => {
  const { status, text } = await host.mcp.http({ path: path + query, method: "POST", body });
  return { status, body: Buffer.from(text) };
};

for (const kind of HOSTS) {
  test(`${kind}: a large knowledge base is overwritten after the reply, and loses no write`, async (t) => {
    const host = await hostFor(t, kind);
    await importRecords(postTo(host), records(8000));
    await host.store({ ticket_id: "LEAK-1", root_cause: SECRET });
    assert.notDeepEqual(filesHolding(host.folder, SECRET), []);
    assert.equal((await host.mcp.call("delete_analysis", PURGE)).purge_pending, true);
    const { below } = seeded(4);
    const causes = new Map();
    let n = 0;
    async function writeMeanwhile() {
      const ticket_id = ++n % 2 ? `R-${below(1000)}` : `N-${n}`;
      causes.set(ticket_id, `cause ${n}`);
      await host.store({ ticket_id, root_cause: `cause ${n}` });
      return host.mcp.call("get_kb_stats");
    }
    await eventually(writeMeanwhile, (stats) => !stats.purge_pending, { everyMs: 30 });
    assert.deepEqual(filesHolding(host.folder, SECRET), []);
    for (const [id, cause] of causes) assert.equal((await host.get(id)).root_cause, cause);
    assert.equal(ticketIds(await host.search(rareWord(2999)))[0], "R-2999");
  });
}

/** Has a purge committed, with none of its slices run. */
async function purgeOnly(t, kb, args) {
  const scrub = t.mock.method(kb.team, "scrub", async () => false);
  await kb.call("delete_analysis", args);
  scrub.mock.restore();
}

const rowsOf = ({ database }) =>
  ["records", "revisions", "blocks"].map((table) => database.query(`SELECT * FROM ${table}`, []));

test("each slice is small, and any process can run the next", async (t) => {
  const one = await openKb();
  const other = await openKb({ folder: one.folder });
  t.after(() => Promise.all([one.close(), other.close()]));
  await importRecords(one.post, records(1000));
  const purged = [SECRET, `"${rareWord(0)}"`];
  for (const text of purged) assert.notDeepEqual(filesHolding(one.folder, text), []);
  await purgeOnly(t, one, PURGE);
  const file = databaseFile(one.folder);
  let slices = 0;
  for (let done = false; !done; slices++) {
    const kb = slices % 2 ? one : other;
    // The second purge comes when its row has been copied already.
    if (slices === 6) await purgeOnly(t, kb, { ticket_id: "R-0", purge: true });
    await kb.call("store_analysis", {
      data: { ticket_id: `R-${1 + (slices % 7)}`, component: `c${slices}` },
    });
    kb.database.query("PRAGMA wal_checkpoint(TRUNCATE)", []);
    const before = rowsOf(kb);
    done = await kb.team.scrub(1);
    assert.ok(statSync(`${file}-wal`).size < 1.5e6, `slice ${slices} wrote too much`);
    assert.ok(
      JSON.stringify(rowsOf(kb)) === JSON.stringify(before),
      `slice ${slices} changed a row`,
    );
  }
  assert.ok(slices > 6, "the second purge came meanwhile");
  for (const text of purged) assert.deepEqual(filesHolding(one.folder, text), []);
  assert.deepEqual(one.database.query("PRAGMA integrity_check", []), [["ok"]]);
  const { size } = statSync(file);
  await purgeOnly(t, one, { ticket_id: "R-20", purge: true });
  await one.team.scrub(Infinity);
  assert.ok(statSync(file).size < 1.1 * size, "a later purge uses the same room again");
});

test("a scrub that runs out of room gives it back, and a migration restarts one", async (t) => {
  const kb = await openKb();
  t.after(kb.close);
  const run = (sql) => kb.database.query(sql, []);
  await importRecords(kb.post, records(400));
  run(`PRAGMA max_page_count = ${run("PRAGMA page_count")[0][0] + 200}`);
  assert.equal((await kb.call("delete_analysis", PURGE)).purge_pending, true);
  await importRecords(kb.post, [{ ticket_id: "N-1", description: "big ".repeat(100_000) }]);
  run("PRAGMA max_page_count = 100000");
  assert.equal(await kb.team.scrub(6), false);
  run("ALTER TABLE vectors ADD COLUMN added");
  while (await kb.team.maintain());
  assert.deepEqual(run("SELECT added FROM vectors"), []);
  assert.deepEqual(filesHolding(kb.folder, SECRET), []);
});

test("imports and scrubs stop short of the day's budget, which outlives a restart", async (t) => {
  const vars = { DAILY_WRITE_BUDGET: "1000" };
  const first = await hostFor(t, "worker", { vars });
  await importRecords(postTo(first), records(200));
  await first.stop();
  const host = await hostFor(t, "worker", { vars, folder: first.folder });
  const more = Array.from({ length: 250 }, (_, n) => ({ ticket_id: `N-${n}` }));
  await assert.rejects(importRecords(postTo(host), more), /DAILY_WRITE_BUDGET/);
  assert.equal((await host.mcp.call("delete_analysis", PURGE)).purge_pending, true);
  assert.equal((await host.store({ ticket_id: "N-1" })).action, "created");
  assert.equal((await host.mcp.call("get_kb_stats")).total_records, 200);
});
