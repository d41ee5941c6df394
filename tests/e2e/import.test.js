// `casebook import`: each tracker's export, as people save it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { workspace } from "../support/cli.js";
import { toolCall } from "../support/mcp.js";
import { TRACES } from "../support/traces.js";

async function imported(content, ...flags) {
  const cli = workspace();
  const outcome = await cli.run(["import", cli.write("export", content), ...flags]);
  return { ...outcome, cli, records: await cli.records() };
}

const JIRA = `Summary,Issue key,Issue id,Resolution,Created,Resolved,Labels,Labels,Labels,Comment,Comment,Outward issue link (Duplicate),Custom field (Team),Description
Café login loop,OPS-4,10004,Won't Fix,30/Sep/21 17:20,05/Mar/24 12:05 AM,auth,,sso,30/Sep/21 18:00;triage;Seen twice,05/Mar/24 00:05;triage;Cleared the zeppelin cookie,OPS-2,Identity,"Two
lines"
Still open,OPS-5,10005,,2020-01-02 17:14:21+00:00,2020-02-02 10:00:00,,,,,,,,"${TRACES.Java(5, "settle")}"
`;

const paragraph = (text) => ({
  type: "doc",
  content: [{ type: "paragraph", content: [{ type: "text", text }] }],
});

const FORMATS = {
  "Jira CSV": [
    JIRA,
    {
      ticket_id: "OPS-4",
      labels: ["auth", "sso"],
      verdict: "wontfix",
      created_at: 1633022400,
      resolved_at: 1709597100,
      related_tickets: ["OPS-2"],
      description: "Two\nlines",
      custom_fields: { resolution: "Won't Fix" },
    },
    {
      created_at: 1577985261,
      resolved_at: 0,
      error_type: "IllegalStateException",
      stack_trace_signature: "Ledger.settle > Batch.run",
    },
  ],
  "Jira REST JSON": [
    JSON.stringify({
      startAt: 0,
      issues: [
        {
          id: "1",
          key: "OPS-6",
          fields: {
            summary: "Pool exhausted",
            description: paragraph("Rich text"),
            resolution: { name: "Fixed" },
            resolutiondate: "2024-03-05T01:05:00.000+0100",
            components: [{ name: "db" }],
            issuelinks: [{ type: { name: "Duplicate" }, inwardIssue: { key: "OPS-7" } }],
          },
        },
      ],
    }),
    {
      ticket_id: "OPS-6",
      description: "Rich text",
      verdict: "code_fix",
      resolved_at: 1709597100,
      component: "db",
      related_tickets: ["OPS-7"],
    },
  ],
  "Bugzilla CSV": [
    'bug_id,"product","component","bug_status","resolution","short_desc","opendate","priority"\n71,"Core","DOM","RESOLVED","DUPLICATE","Crash on load","2020-01-02 17:14:21","--"\n',
    {
      ticket_id: "71",
      product: "Core",
      verdict: "duplicate",
      summary: "Crash on load",
      created_at: 1577985261,
      priority: "",
    },
  ],
  "Linear CSV": [
    'ID,Team,Title,Description,Status,Priority,Labels,Created,Completed\nENG-9,Web,Slow page,Very slow,Done,High,"Bug, Web",2020-01-02T17:14:21.000Z,2024-03-05T00:05:00.000Z\n',
    { ticket_id: "ENG-9", summary: "Slow page", labels: ["Bug", "Web"], resolved_at: 1709597100 },
  ],
  "GitHub issues": [
    JSON.stringify([
      {
        number: 12,
        title: "Leak",
        body: "It grows",
        state: "CLOSED",
        stateReason: "NOT_PLANNED",
        closedAt: "2024-03-05T00:05:00Z",
        labels: [{ name: "bug" }],
        url: "https://github.com/acme/api/issues/12",
      },
    ]),
    {
      ticket_id: "acme/api#12",
      description: "It grows",
      labels: ["bug"],
      verdict: "wontfix",
      resolved_at: 1709597100,
    },
  ],
};

const VARIANTS = {
  "a byte-order mark and CRLF": (text) => `\uFEFF${text.replace(/\n(?=Caf|Still|$)/g, "\r\n")}`,
  tabs: (text) => text.replaceAll(",", "\t"),
  "a header in capitals": (text) => text.replace(/.*/, (header) => header.toUpperCase()),
  "title rows and empty rows": (text) => `Exported from Jira,,\n\n${text}\n,,,\n`,
};

describe("import", { concurrency: 2 }, () => {
  for (const [name, [content, ...want]] of Object.entries(FORMATS)) {
    test(`reads ${name}`, async () => {
      const { status, stderr, records } = await imported(content);
      assert.equal(status, 0, stderr);
      assert.equal(records.length, want.length);
      assert.partialDeepStrictEqual(records, want);
    });
  }

  for (const [name, vary] of Object.entries(VARIANTS)) {
    test(`reads a file with ${name}`, async () => {
      const { status, records } = await imported(vary(JIRA));
      assert.deepEqual([status, records.length, records[0].summary], [0, 2, "Café login loop"]);
      assert.partialDeepStrictEqual(records, Object.values(FORMATS)[0].slice(1));
    });
  }

  test("comments are searched, and a hit says when there is no fix", async () => {
    const { cli } = await imported(JIRA);
    assert.deepEqual((await cli.json("search", "zeppelin")).results[0].matched_terms, ["zeppelin"]);
    const { stdout } = await cli.run(["search", "-"], TRACES.Java(99, "settle"));
    assert.match(
      stdout,
      /OPS-5 .*same stack trace.*\n {2}Agrees: the same failure.*\n.*No fix or cause is recorded/,
    );
  });

  test("a bad row is named with its column, and the others load", async () => {
    const { status, stderr, records } = await imported(
      "Key;Summary;Created\nA-1;one;soon\nA-2;two;\n;three;\n",
    );
    assert.match(stderr, /row 2, column "Created": .*soon/);
    assert.match(stderr, /row 4/);
    assert.deepEqual([status, records.map(({ ticket_id }) => ticket_id)], [1, ["A-2"]]);
  });

  test("Python's NaN costs a value, and not the record", async () => {
    const { stderr, records } = await imported(
      '{"ticket_id": "A-1", "summary": "NaN", "confidence": NaN}',
    );
    assert.match(stderr, /warning: .*confidence/);
    assert.partialDeepStrictEqual(records, [
      { summary: "NaN", custom_fields: { confidence: "NaN" } },
    ]);
  });

  test("an ambiguous date names the flag that settles it", async () => {
    const content = "Key,Summary,Created\nA-1,one,03/04/2024\n";
    assert.match((await imported(content)).stderr, /--date-order/);
    assert.equal(
      (await imported(content, "--date-order", "dmy")).records[0].created_at,
      Date.UTC(2024, 3, 3) / 1000,
    );
  });

  test("--map covers unknown columns, and --dry-run shows it and stores nothing", async () => {
    const args = [
      "Ref,What,Why\nA-1,one,because\n",
      "--map",
      "Ref=ticket_id",
      "--map",
      "What=summary",
      "--map",
      "why=root_cause",
    ];
    const dry = await imported(...args, "--dry-run");
    assert.match(dry.stdout, /Why -> root_cause[^]*1 created[^]*\d+ rows written/);
    assert.deepEqual(dry.records, []);
    assert.equal((await imported(...args)).records[0].root_cause, "because");
  });

  test("a second import changes nothing, and undoes no edit or deletion", async () => {
    const { cli, records } = await imported(JIRA);
    assert.match(await cli.ok("import", "export"), /0 created, 0 updated, 2 unchanged/);
    assert.deepEqual(await cli.records(), records);
    const edits = [
      toolCall("update_analysis", { ticket_id: "OPS-4", updates: { summary: "edited" } }),
      toolCall("delete_analysis", { ticket_id: "OPS-5" }),
    ];
    await cli.run([], JSON.stringify(edits));
    const again = await cli.run(["import", "export"]);
    assert.match(again.stderr, /skipped: .*OPS-4[^]*skipped: .*OPS-5: it was deleted/);
    assert.deepEqual(
      (await cli.records()).map(({ summary }) => summary),
      ["edited"],
    );
  });

  for (const [content, cause] of [
    ["", /empty/],
    ["PK\x03\x04", /workbook/],
    ["<html>", /HTML/],
    ["```json\n[]\n```", /Markdown fence/],
    ["// mine\n[]", /comment/],
    ["a,b\n1,2\n", /--map/],
  ]) {
    test(`refuses ${JSON.stringify(content)} with the cause`, async () => {
      const { status, stderr } = await imported(content);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    });
  }
});
