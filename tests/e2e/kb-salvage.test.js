// Each page of a small knowledge base is damaged in turn, and the repair keeps every intact row.
//
// Which rows are intact is judged from SQLite's own account of the sound file (dbstat), and from
// where their text stands in it.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { before, test } from "node:test";
import { repairFolder } from "../../app/cli/doctor/repair.js";
import { settle } from "../../app/client/target.js";
import { databaseFile } from "../../shim/node/folder.js";
import { importRecords, openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { rareWord } from "../support/sample-registry.js";
import { scratchFolder } from "../support/scratch.js";

const PAGE_BYTES = 4096;
const RECORDS = 60;
const SEED = Number(process.env.DAMAGE_SEED ?? 1);
const COLUMNS = "key, revision, action, author, changed_at, json";

let state = SEED;
/** @param {number} limit */
function random(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

function query(file, sql) {
  const connection = new DatabaseSync(file);
  try {
    return connection.prepare(sql).all();
  } finally {
    connection.close();
  }
}

const rowsOf = (file) => ({
  records: query(file, `SELECT ticket, ${COLUMNS} FROM records ORDER BY key`),
  revisions: query(file, `SELECT ${COLUMNS} FROM revisions ORDER BY key, revision`),
});

/**
 * Gives each row its `ranges` of bytes: its cell, and its overflow pages. dbstat lists a tree's
 * pages in order, and names the cell that each overflow page belongs to.
 */
function locate(file, bytes, table, rows) {
  const pages = query(file, `SELECT * FROM dbstat WHERE name = '${table}'`);
  const hex = (number) => number.toString(16).padStart(3, "0");
  const pending = [...rows];
  (function visit(place) {
    const { pageno, pagetype, ncell } = pages.find(({ path }) => path === place);
    const top = (pageno - 1) * PAGE_BYTES;
    const isLeaf = pagetype === "leaf";
    const pointer = (_, n) => bytes.readUInt16BE(top + (isLeaf ? 8 : 12) + 2 * n);
    const starts = Array.from({ length: ncell }, pointer);
    const ends = [...starts, PAGE_BYTES];
    for (let at = bytes.readUInt16BE(top + 1); at; at = bytes.readUInt16BE(top + at)) ends.push(at);
    for (const [n, start] of starts.entries()) {
      if (!isLeaf) visit(`${place}${hex(n)}/`);
      if (!isLeaf && table === "records") continue;
      const overflow = pages.filter(({ path }) => path.startsWith(`${place}${hex(n)}+`));
      pending.shift().ranges = [
        [top + start + (isLeaf ? 0 : 4), top + Math.min(...ends.filter((end) => end > start))],
        ...overflow.map(({ pgoffset, payload }) => [pgoffset, pgoffset + 4 + payload]),
      ];
    }
    if (!isLeaf) visit(`${place}${hex(ncell)}/`);
  })("/");
  assert.equal(pending.length, 0);
}

function describe(file) {
  const bytes = readFileSync(file);
  const rows = rowsOf(file);
  for (const table of Object.keys(rows)) locate(file, bytes, table, rows[table]);
  return { bytes, ...rows, pages: query(file, "SELECT * FROM dbstat") };
}

let sound;

before(async () => {
  const kb = await openKb();
  const record = (_, n) => ({
    ticket_id: `R-${n}`,
    summary: rareWord(n),
    description: "pump ".repeat(n % 25 === 3 ? 2000 : 20),
  });
  await importRecords(kb.post, Array.from({ length: RECORDS }, record));
  await kb.call("delete_analysis", { ticket_id: "R-11", purge: true });
  for (let n = 0; n < RECORDS; n += 3)
    await kb.call("store_analysis", { data: { ticket_id: `R-${n}`, root_cause: `seal ${n}` } });
  await settle(kb);
  // Leaves an old copy of every row in the free pages, as a table that was dropped does.
  kb.database.query("VACUUM", []);
  kb.database.query("CREATE TABLE old (key INTEGER PRIMARY KEY, a, b, c, d, e, f, g)", []);
  kb.database.query(
    `INSERT INTO old SELECT key, ticket, copied, revision, action, author, changed_at, json FROM records`,
    [],
  );
  for (let n = 1; n < RECORDS; n += 6) await kb.call("delete_analysis", { ticket_id: `R-${n}` });
  for (let n = 0; n < RECORDS; n += 9)
    await kb.call("store_analysis", { data: { ticket_id: `R-${n}`, root_cause: `valve ${n}` } });
  await settle(kb);
  kb.database.query("DROP TABLE old", []);
  await kb.close();
  sound = describe(databaseFile(kb.folder));
});

const folder = scratchFolder();
const file = databaseFile(folder);

async function repair(bytes, name = "casebook.sqlite") {
  rmSync(folder, { recursive: true });
  mkdirSync(folder);
  writeFileSync(path.join(folder, name), bytes);
  const env = { SI_DATA_DIR: folder, CASEBOOK_REGISTRY_URL: "off", EMBED_BACKEND: "hashing" };
  const findings = await Array.fromAsync(repairFolder(env));
  assert.equal(query(path.join(folder, name), "PRAGMA integrity_check")[0].integrity_check, "ok");
  return findings.filter(({ mend }) => mend).map(({ found }) => found);
}

const fieldsOf = (json) => json && { ...JSON.parse(json), _checksum: 0, _origin: 0 };
const contentOf = (row) => row && { ...row, json: fieldsOf(row.json), ranges: 0 };

/** Repairs `bytes`, a damaged form of `base`, and judges the result. */
async function check(base, bytes) {
  const isIntact = ({ ranges }) =>
    ranges.every(([from, to]) => bytes.subarray(from, to).equals(base.bytes.subarray(from, to)));
  const problems = await repair(bytes);
  const after = rowsOf(file);
  for (const row of base.records) {
    const now = after.records.find(({ ticket }) => ticket === row.ticket);
    if (isIntact(row)) assert.deepEqual(contentOf(now), contentOf(row));
    if (!row.json) assert.ok(!now?.json, `${row.ticket} is back`);
    if (row.action === "purged") assert.ok(now || problems.length, "a purge is lost in silence");
    if (row.json && now?.json && !JSON.parse(now.json).tags?.includes("damaged"))
      assert.deepEqual(fieldsOf(now.json), fieldsOf(row.json), `${row.ticket} is rolled back`);
    if (row.json && JSON.stringify(fieldsOf(now?.json)) !== JSON.stringify(fieldsOf(row.json)))
      assert.ok(problems.length, `${row.ticket} is changed in silence`);
  }
  for (const row of base.revisions) {
    const now = after.revisions.find((it) => it.key === row.key && it.revision === row.revision);
    if (isIntact(row)) assert.deepEqual(contentOf(now), contentOf(row));
  }
  return { problems, untouched: [...base.records, ...base.revisions].every(isIntact) };
}

const flip = (page, at) => (page[at] ^= 1 << random(8));
const headerBytes = (page) => (page[0] === 2 || page[0] === 5 ? 12 : 8);

const DAMAGES = {
  "a flipped bit in its header": (page) => flip(page, random(headerBytes(page))),
  "a flipped bit in its pointers": (page) =>
    flip(page, headerBytes(page) + random(Math.min(2 * page.readUInt16BE(3), 200))),
  "a flipped bit in its content": (page) => {
    const start = page.readUInt16BE(5) % page.length;
    flip(page, start + random(page.length - start));
  },
  zeros: (page) => page.fill(0),
  garbage: (page) => page.forEach((_, at) => (page[at] = random(256))),
};

test("the sample has interior, overflow and free pages, and old rows in those", () => {
  const types = (table) => sound.pages.filter(({ name }) => name === table).map((p) => p.pagetype);
  for (const table of ["records", "revisions"])
    assert.deepEqual(new Set(types(table)), new Set(["internal", "leaf", "overflow"]));
  const used = new Set(sound.pages.map(({ pageno }) => pageno - 1));
  const free = sound.bytes.filter((_, at) => !used.has(Math.floor(at / PAGE_BYTES)));
  assert.ok(Buffer.from(free).includes('{"ticket_id":"R-7"'), "a ticket that is deleted");
});

for (const [name, damage] of Object.entries(DAMAGES)) {
  test(`no intact row is lost to a page with ${name}`, async () => {
    for (let top = 0; top < sound.bytes.length; top += PAGE_BYTES) {
      const bytes = Buffer.from(sound.bytes);
      damage(bytes.subarray(top, top + PAGE_BYTES));
      const owner = sound.pages.find(({ pgoffset }) => pgoffset === top)?.name ?? "free";
      try {
        const { problems, untouched } = await check(sound, bytes);
        if (untouched && /^(records|blocks|free|sqlite_auto)/.test(owner))
          assert.deepEqual(problems, [], "a false alarm");
      } catch (cause) {
        const at = bytes.findIndex((byte, at) => byte !== sound.bytes[at]) - top;
        throw new Error(`page ${top / PAGE_BYTES + 1} (${owner}), byte ${at}`, { cause });
      }
    }
  });
}

test("no intact row is lost to a cleared bit in the header or a cell of a root page", async () => {
  for (const name of ["records", "revisions"]) {
    const top = sound.pages.find((page) => page.name === name && page.path === "/").pgoffset;
    const cell = sound.bytes.readUInt16BE(top + 12);
    for (const at of [0, 4, 11, 13, cell + 3, cell + 4]) {
      const bytes = Buffer.from(sound.bytes);
      // The lowest bit that is set, so that a count shrinks.
      bytes[top + at] &= bytes[top + at] - 1;
      await check(sound, bytes);
    }
  }
});

test("no intact row is lost where the file is cut short, or its start is lost", async () => {
  for (const lost of [100, 8192, 30_000, 60_000]) {
    await check(sound, sound.bytes.subarray(0, -lost));
    await check(sound, Buffer.from(sound.bytes).fill(0, 0, Math.min(lost, 30_000)));
  }
});

test("with the freelist and a page of records both lost, no old row comes back", async () => {
  const trunk = (sound.bytes.readUInt32BE(32) - 1) * PAGE_BYTES;
  for (const { pgoffset } of sound.pages.filter(({ name }) => name === "records")) {
    const bytes = Buffer.from(sound.bytes).fill(0, trunk, trunk + PAGE_BYTES);
    await check(sound, bytes.fill(0, pgoffset, pgoffset + PAGE_BYTES));
  }
});

const RELEASED = path.join(ROOT, "tests/fixtures/released");

for (const release of readdirSync(RELEASED).filter((name) => /^\d/.test(name))) {
  test(`a file of release ${release} loses no row with its first page`, async () => {
    writeFileSync(file, readFileSync(path.join(RELEASED, release, "local/casebook.sqlite")));
    const old = describe(file);
    assert.ok(old.records.length > 0);
    const { problems } = await check(old, Buffer.from(old.bytes).fill(0, 0, PAGE_BYTES));
    assert.deepEqual(problems, []);
  });
}

test("a source that release 0.3.0 saved outlives the first page", async () => {
  writeFileSync(file, readFileSync(path.join(RELEASED, "0.3.0/local/casebook.sqlite")));
  query(file, `INSERT INTO meta VALUES ('sources', CAST('[{"name":"ops"}]' AS BLOB))`);
  await repair(readFileSync(file).fill(0, 0, PAGE_BYTES));
  assert.equal(query(file, "SELECT name FROM sources")[0].name, "ops");
});

test("a half-converted file loses no row with its first page", async () => {
  writeFileSync(file, readFileSync(path.join(RELEASED, "0.3.0/local/casebook.sqlite")));
  const kb = await openKb({ folder });
  await kb.call("store_analysis", { data: { ticket_id: "NEW-1", summary: "pump stalled" } });
  await kb.close();
  assert.equal(query(file, "SELECT DISTINCT checksum IS NULL FROM records").length, 2);
  const mixed = describe(file);
  const { problems } = await check(mixed, Buffer.from(mixed.bytes).fill(0, 0, PAGE_BYTES));
  assert.deepEqual(problems, []);
});

test("without the first page, a lone free page is told from a lost table", async () => {
  writeFileSync(file, sound.bytes);
  query(file, `INSERT INTO sources (kind, name, state) VALUES ('tracker', 'ops', '{}')`);
  query(file, "VACUUM");
  const packed = describe(file);
  query(file, "CREATE TABLE old (a)");
  query(file, "DROP TABLE old");
  assert.equal(query(file, "PRAGMA freelist_count")[0].freelist_count, 1);
  const spare = describe(file);
  const withoutFirst = ({ bytes }) => Buffer.from(bytes).fill(0, 0, PAGE_BYTES);
  assert.deepEqual((await check(spare, withoutFirst(spare))).problems, []);

  // With its header blank, this page has the very bytes that it would have as a free one.
  const top = packed.pages.find(({ name }) => name === "sources").pgoffset;
  for (const base of [packed, spare]) {
    for (const lost of [8, PAGE_BYTES]) {
      const { problems } = await check(base, withoutFirst(base).fill(0, top, top + lost));
      assert.match(problems.join(), /source/i);
    }
  }
});

test("a damaged page of the members' file costs only its own rows", async () => {
  const members = path.join(folder, "members.sqlite");
  const bytes = readFileSync(path.join(RELEASED, "0.3.0/local/members.sqlite"));
  writeFileSync(members, bytes);
  const read = () => ({
    members: query(members, "SELECT key, name, rights, state FROM members"),
    credentials: query(members, "SELECT hash, member, kind, rights FROM credentials"),
  });
  const whole = read();
  assert.ok(whole.credentials.length > 0);
  for (const { name, pgoffset } of query(members, "SELECT * FROM dbstat")) {
    const damaged = Buffer.from(bytes).fill(0, pgoffset, pgoffset + PAGE_BYTES);
    const problems = await repair(damaged, "members.sqlite");
    const lost = { members: { members: [], credentials: [] }, credentials: { credentials: [] } };
    assert.deepEqual(read(), { ...whole, ...lost[name] }, name);
    assert.equal(problems.length > 0, name in lost, name);
  }
});
