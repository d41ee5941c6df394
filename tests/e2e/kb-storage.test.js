// A base whose file is damaged, full, or from a later release.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { baseFile } from "../../shim/node/folder.js";
import { workspace } from "../support/cli.js";
import { ticketIds } from "../support/hosts.js";
import { importRecords, openBase } from "../support/node-base.js";
import { rareWord } from "../support/sample-registry.js";

async function baseOf(count) {
  const base = await openBase();
  await importRecords(
    base.post,
    Array.from({ length: count }, (_, n) => ({ ticket_id: `R-${n}`, summary: rareWord(n) })),
  );
  await base.close();
  return base.folder;
}

function alter(folder, sql) {
  const connection = new DatabaseSync(baseFile(folder));
  connection.exec(sql);
  connection.close();
}

for (const [name, sql] of [
  ["garbled blocks", "UPDATE blocks SET bytes = randomblob(length(bytes))"],
  ["missing blocks", "DELETE FROM blocks"],
  ["a garbled manifest", "UPDATE meta SET value = randomblob(40) WHERE name = 'index'"],
]) {
  test(`an index with ${name} is rebuilt from the records`, async () => {
    const folder = await baseOf(100);
    alter(folder, sql);
    assert.equal(ticketIds(await workspace({ folder }).json("search", rareWord(3)))[0], "R-3");
  });
}

test("a long rebuild runs in slices, and searches answer meanwhile", async (t) => {
  const folder = await baseOf(7000);
  alter(folder, "DELETE FROM meta WHERE name = 'index'");
  const base = await openBase({ folder });
  t.after(base.close);
  const early = await base.call("search_similar", { query: rareWord(6999) });
  assert.equal(ticketIds(early)[0], "R-6999");
  assert.match(early.notice, /being rebuilt/);
  await base.call("store_analysis", { data: { ticket_id: "R-0", summary: "meanwhile" } });
  while (await base.team.maintain());
  const stats = await base.call("get_kb_stats");
  assert.deepEqual([stats.total_records, stats.notice], [7000, undefined]);
});

test("a newer schema is refused, and not altered", async () => {
  const folder = await baseOf(3);
  alter(folder, "UPDATE meta SET value = 2 WHERE name = 'schema_version'");
  const before = readFileSync(baseFile(folder));
  for (const command of ["stats", "seed", "doctor"]) {
    const { status, stdout, stderr } = await workspace({ folder }).run([command]);
    assert.equal(status, 1);
    assert.match(stdout + stderr, /schema version 2/);
  }
  assert.deepEqual(readFileSync(baseFile(folder)), before);
});

test("a full disk refuses the write with its cause, and reads go on", async (t) => {
  const base = await openBase({ folder: await baseOf(50) });
  t.after(base.close);
  const store = () =>
    base.call("store_analysis", { data: { ticket_id: "R-1", description: "big ".repeat(50_000) } });
  base.database.query("PRAGMA max_page_count = 1", []);
  await assert.rejects(store, /disk is full. Nothing was changed/);
  assert.equal((await base.call("get_analysis", { ticket_id: "R-1" })).description, "");
  assert.equal(ticketIds(await base.call("search_similar", { query: rareWord(1) }))[0], "R-1");
  base.database.query("PRAGMA max_page_count = 100000", []);
  assert.equal((await store()).action, "updated");
});

test("statistics, lists and filters read few rows", async (t) => {
  const base = await openBase({ folder: await baseOf(5000) });
  t.after(base.close);
  const query = t.mock.method(base.database, "query");
  await base.call("get_kb_stats");
  await base.call("list_analyses", { limit: 5 });
  await base.call("list_analyses", { component: "none" });
  const rows = query.mock.calls.reduce((sum, { result }) => sum + result.length, 0);
  assert.ok(rows > 0 && rows < 100, `${rows} rows`);
});

test("a trap costs one request, and rolls its write back", async (t) => {
  const base = await openBase({ folder: await baseOf(5) });
  t.after(base.close);
  const { query } = base.database;
  // After the last statement of the write, the copying of its result throws through the module.
  const broken = t.mock.method(base.database, "query", (sql, params) => {
    const rows = query(sql, params);
    if (!sql.includes("INTO meta")) return rows;
    t.mock.method(Uint8Array.prototype, "set", () => {
      t.mock.restoreAll();
      throw new WebAssembly.RuntimeError("unreachable");
    });
    return [["a cell to copy"]];
  });
  await assert.rejects(
    base.call("store_analysis", { data: { ticket_id: "NEW-1" } }),
    /unreachable/,
  );
  assert.ok(broken.mock.calls.length > 0);
  assert.equal((await base.call("get_kb_stats")).total_records, 5);
  assert.equal(
    (await base.call("store_analysis", { data: { ticket_id: "NEW-1" } })).action,
    "created",
  );
});
