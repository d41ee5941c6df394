// Pasted secrets are kept out, or removed afterwards, on both hosts.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { ADMIN, hostFor, HOSTS, ticketIds } from "../support/hosts.js";
import { rareWord } from "../support/sample-registry.js";
import { filesHolding } from "../support/scratch.js";

const PASSWORD = ["qzx7", "vkwj", "4hunter"].join("");
const LOG = `Flywheel cannot reach postgres://app:${PASSWORD}@db/shop`;
const CLEAN = "Flywheel cannot reach postgres://app:[REDACTED:url_password]@db/shop";
const WARN = { CASEBOOK_SECRETS: "warn" };
const CSV = `Key,Summary,Description\nA-1,Pump stalls,${LOG}\n`;

for (const kind of HOSTS) {
  test(`${kind}: no tool lets a secret reach the files`, async (t) => {
    const host = await hostFor(t, kind);
    const replies = [
      await host.store({ ticket_id: "A-1", description: LOG }),
      await host.mcp.call("update_analysis", { ticket_id: "A-1", updates: { tags: [LOG] } }),
      await host.mcp.call("record_incident", { summary: LOG }),
    ];
    for (const { redacted } of replies) assert.deepEqual(redacted, ["url_password"]);
    assert.equal((await host.get("A-1")).description, CLEAN);
    assert.notDeepEqual(filesHolding(host.folder, CLEAN), []);
    assert.deepEqual(filesHolding(host.folder, PASSWORD), []);
  });

  test(`${kind}: casebook redact leaves no byte of a secret, and keeps the records`, async (t) => {
    const host = await hostFor(t, kind, { vars: WARN });
    const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
    const run = (...args) => cli.ok(...args, "--url", host.origin);
    await run("import", cli.write("a.csv", CSV));
    assert.deepEqual((await host.store({ ticket_id: "B-1", summary: LOG })).secrets, [
      "url_password",
    ]);
    await host.store({ ticket_id: "C-1", summary: LOG });
    for (let n = 0; n < 40; n++) await host.store({ ticket_id: `F-${n}`, summary: rareWord(n) });
    await host.store({ ticket_id: "B-1", summary: "Edited by hand" });
    await host.mcp.call("delete_analysis", { ticket_id: "C-1" });

    assert.match(
      await run("redact", "--dry-run"),
      /^A-1: url_password\nB-1.*\nc-1.*\n.*3 tickets would/,
    );
    assert.equal((await host.get("A-1")).description, LOG);
    const doctor = await cli.run(["doctor", "--url", host.origin]);
    assert.match(
      doctor.stdout,
      /PROBLEM Secrets are stored in 3 tickets.*A-1: url_p.*casebook redact/s,
    );
    assert.ok(!doctor.stdout.includes(PASSWORD));
    assert.notDeepEqual(filesHolding(host.folder, PASSWORD), []);
    assert.match(await run("redact"), /Redacted 3 tickets/);
    assert.deepEqual(filesHolding(host.folder, PASSWORD), []);
    assert.deepEqual(ticketIds(await host.search("flywheel")), ["A-1"]);
    assert.equal((await host.get("B-1", { revision: 1 })).summary, CLEAN);
    assert.equal((await host.mcp.call("get_kb_stats")).total_records, 42);

    assert.match(await run("import", "a.csv"), /1 unchanged/);
    assert.deepEqual(filesHolding(host.folder, PASSWORD), []);
    assert.match(await run("redact"), /No secret/);
  });
}

test("casebook redact needs admin rights", async (t) => {
  const host = await hostFor(t, "worker");
  const cli = workspace({ vars: { CASEBOOK_TOKEN: "red-writer" } });
  const { status, stderr } = await cli.run(["redact", "--url", host.origin]);
  assert.equal(status, 1);
  assert.match(stderr, /admin rights/);
});

test("warn keeps a secret, and a backup with history is restored as it is", async () => {
  const cli = workspace({ vars: WARN });
  const { stderr } = await cli.run(["import", cli.write("a.csv", CSV)]);
  assert.match(stderr, /A-1: it seems to hold secrets \(url_password\)/);
  assert.ok(!stderr.includes(PASSWORD));
  const restored = async (...flags) => {
    const other = workspace();
    await other.ok("import", other.write("b.jsonl", await cli.ok("export", ...flags)));
    return (await other.records())[0].description;
  };
  assert.deepEqual([await restored("--history"), await restored()], [LOG, CLEAN]);
});

test("Markdown and a tracker's export are redacted", async () => {
  const cli = workspace();
  const document = `# Outage of the shop\n\n## What happened\n\n${LOG}\n\n## Root cause\n\nThe pool was too small.\n`;
  await cli.ok("import", cli.write("a.csv", CSV), cli.write("outage.md", document));
  const holding = (await cli.records()).map((record) => JSON.stringify(record).includes(PASSWORD));
  assert.deepEqual(holding, [false, false]);
});

test("a secret is still known once its table or its tags have been converted", async () => {
  const cli = workspace();
  const node = (type, ...content) => ({ type, content });
  const cell = (text) => node("tableCell", node("paragraph", { type: "text", text }));
  const rows = [
    ["User", "Password"],
    ["ann", PASSWORD],
  ].map((row) => node("tableRow", ...row.map(cell)));
  const fields = { summary: "Login fails", description: node("doc", node("table", ...rows)) };
  const causes = [
    `| User | Password |\n| --- | --- |\n| ann | ${PASSWORD} |`,
    `<server>\n<password>${PASSWORD}</password>\n</server>`,
  ];
  await cli.ok(
    "import",
    cli.write("jira.json", JSON.stringify({ issues: [{ key: "A-1", fields }] })),
    ...causes.map((cause, n) =>
      cli.write(
        `outage-${n}.md`,
        `# Outage\n\n## Summary\n\nIt fell.\n\n## Root cause\n\n${cause}\n`,
      ),
    ),
  );
  const texts = (await cli.records()).map((record) => JSON.stringify(record));
  assert.equal(texts.filter((text) => text.includes("[REDACTED:password]")).length, 3);
  assert.ok(!texts.join().includes(PASSWORD));
});

test("casebook redact overwrites a large folder before it ends, and names a copy", async () => {
  const cli = workspace({ vars: WARN });
  const filler = Array.from({ length: 120 }, (_, n) =>
    JSON.stringify({ ticket_id: `F-${n}`, custom_fields: { dump: "- ".repeat(50_000) } }),
  );
  await cli.ok("import", cli.write("a.csv", CSV), cli.write("f.jsonl", filler.join("\n")));
  const folder = cli.folder;
  const copy = path.join(folder, "casebook.before-repair-1.sqlite");
  writeFileSync(copy, "");
  assert.notDeepEqual(filesHolding(folder, PASSWORD), []);
  assert.ok((await cli.ok("redact")).includes(copy));
  assert.deepEqual(filesHolding(folder, PASSWORD), []);
});
