// `casebook import`: workbooks, archives, pages of a search, zones, and documents that are no tables.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { Importer } from "../../app/ingest/importer.js";
import { workspace } from "../support/cli.js";

async function imported(name, content, ...flags) {
  const cli = workspace();
  const outcome = await cli.run(["import", cli.write(name, content), ...flags]);
  return { ...outcome, records: await cli.records() };
}

const zip = (files, options) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
    options,
  );

/** A cell is a text, a number, or `{ days }` for a date. */
function workbook(sheets) {
  const each = (write) => Object.entries(sheets).map(write);
  const cell = (value, at) =>
    typeof value === "string"
      ? `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${at}" s="${value.days ? 1 : 0}"><v>${value.days ?? value}</v></c>`;
  const row = (cells, n) =>
    `<row r="${n + 1}">${cells.map((value, i) => cell(value, "ABCDEF"[i] + (n + 1))).join("")}</row>`;
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const listed = each(([name], n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`);
  const related = each(
    (_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="${n}.xml"/>`,
  );
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${related.join("")}<Relationship Id="s" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      each(([, rows], n) => [
        `xl/${n}.xml`,
        `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
  });
}

const HEADER = ["ID", "Title", "Description", "Created"];

test("each sheet of tickets in a workbook loads, with its dates and ids", async () => {
  const { status, stderr, records } = await imported(
    "bugs.xlsx",
    workbook({
      Notes: [["Exported on Monday"]],
      2024: [
        ["Open bugs"],
        [],
        HEADER,
        [12345678901234567n, "Café", 'a, "b"\nc', { days: 45365.378472222 }],
      ],
      2025: [HEADER, [7, "Slow", "d", { days: 45700 }], ["", "No id", "d"]],
    }),
  );
  assert.deepEqual(
    records.map((record) => [
      record.ticket_id,
      record.summary,
      record.description,
      record.created_at,
    ]),
    [
      ["12345678901234567", "Café", 'a, "b"\nc', 1710407100],
      ["7", "Slow", "d", 1739318400],
    ],
  );
  assert.match(stderr, /skipped: bugs\.xlsx \(Notes\)/);
  assert.match(stderr, /failed: bugs\.xlsx \(2025\), row 3, column "ID"/);
  assert.equal(status, 1);
});

test("text in a workbook's numeric cell is kept", async () => {
  const rows = [HEADER, [{ toString: () => "OPS-1" }, "Slow", "d"]];
  const { records } = await imported("bugs.xlsx", workbook({ Bugs: rows }));
  assert.equal(records[0].ticket_id, "OPS-1");
});

test("an archive's exports load, and its attachments do not", async () => {
  const issues = (id) => JSON.stringify({ issues: [{ id, title: "t", created: "2024-03-14" }] });
  const files = {
    "db-2.0.json": issues(1),
    "attachments/a.json": issues(2),
    "more.json.gz": gzipSync(issues(3)),
  };
  const { status, records } = await imported("issues.zip", zip(files));
  assert.deepEqual([status, records.map((record) => record.ticket_id)], [0, ["1", "3"]]);
});

function bomb() {
  const bytes = Buffer.from(workbook({ Bugs: [[randomBytes(300_000).toString("hex")]] }));
  // The size of the last entry, in the archive's directory.
  bytes.writeUInt32LE(260e6, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

/** An archive of two exports, in which `text` is written `offset` bytes after the last `mark`. */
function damaged(mark, offset, text) {
  const files = { "a.csv": "ID,Title\n1,Slow\n", "b.csv": "ID,Title\n2,Raise the limit to 64\n" };
  const bytes = Buffer.from(zip(files, { level: 0 }));
  bytes.write(text, bytes.lastIndexOf(mark) + offset);
  return bytes;
}

for (const [name, content, cause] of [
  ["flipped.zip", damaged("to 64", 3, "65"), /it is damaged/],
  ["misnamed.zip", damaged("b.csv", 2, "x"), /it is damaged/],
  ["nameless.zip", damaged("PK\x01\x02", 28, "\0"), /it is damaged/],
  ["miscounted.zip", damaged("PK\x05\x06", 8, "\x01"), /it is damaged/],
  ["unlisted.zip", damaged("PK\x05\x06", 8, "\0".repeat(12)), /it is damaged/],
  ["cut.xlsx", workbook({ Bugs: [HEADER] }).subarray(0, -30), /it is damaged/],
  ["hollow.xlsx", zip({ "xl/workbook.xml": "<workbook>" }), /its sheets are malformed/],
  ["bomb.xlsx", bomb(), /unpacks to over 250 MB/],
  [
    "totals.xlsx",
    workbook({
      Totals: [
        ["Month", "Count"],
        ["May", 3],
      ],
    }),
    /--map/,
  ],
  ["report.docx", zip({ "word/document.xml": "<p/>" }), /Markdown/],
  ["report.pdf", Buffer.from("%PDF-1.7\n%\xE2\xE3\xCF\xD3\n", "latin1"), /Markdown/],
  ["report.rst", "Outage\n======\n\nAt noon, it stopped.\nWe restarted it.\n", /Markdown/],
  ["zone.csv", "ID,Title,Created\n1,t,2024-03-05 18:30 CST\n", /--zone/],
]) {
  test(`${name} is refused with its cause`, async () => {
    const { status, stderr, records } = await imported(name, content);
    assert.deepEqual([status, records], [1, []]);
    assert.match(stderr, cause);
  });
}

test("--zone gives the offset of CST, and of no other zone", async () => {
  const csv = "ID,Title,Created\n1,t,2024-03-05 18:30 CST\n2,t,2024-03-05 11:30 CET\n";
  const { records } = await imported("a.csv", csv, "--zone", "UTC+8");
  assert.deepEqual(
    records.map((record) => record.created_at),
    [1709634600, 1709634600],
  );
});

test("a Quarto document is Markdown", async () => {
  const { records } = await imported("gate.qmd", "# Gate froze\n\n## Root cause\n\nA full disk.\n");
  assert.equal(records[0].root_cause, "A full disk.");
});

for (const [paging, isPartial] of [
  [{ more: true, total: null }, true],
  [{ more: false }, false],
  [{ paging: { next: "https://x.example/2" } }, true],
  [{ next_page: { offset: "a" } }, true],
  [{ "@odata.nextLink": "https://x.example/2" }, true],
  [{ page: 1, total_pages: 2 }, true],
  [{ page: 2, total_pages: 2 }, false],
  [{ size: 30 }, true],
  [{ end_of_stream: false }, true],
  [{ end_of_stream: true, after_url: "https://x.example/2" }, false],
  [{ meta: { has_more: false }, links: { next: "https://x.example/2" } }, false],
]) {
  test(`a page with ${JSON.stringify(paging)} is ${isPartial ? "partial" : "whole"}`, async () => {
    const notes = [];
    const importer = new Importer(() => assert.fail("it posts nothing"), {
      onNote: (note) => notes.push(note),
    });
    const page = Buffer.from(JSON.stringify({ tickets: [], ...paging }));
    await importer.addItems(
      "page",
      (async function* () {
        yield page;
      })(),
    );
    await importer.finish();
    assert.deepEqual(
      notes.map(({ cause }) => /other pages/.test(cause)),
      isPartial ? [true] : [],
    );
  });
}
