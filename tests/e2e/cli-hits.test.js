// What `casebook search` and `casebook recurring` print, and the flags that narrow them.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { workspace } from "../support/cli.js";

const at = (day) => Date.parse(day) / 1000;
const again = (ticket_id, summary, day) => ({
  ticket_id,
  summary,
  created_at: at(day),
  verdict: "duplicate",
  related_tickets: ["OPS-1"],
});
const RECORDS = [
  {
    ticket_id: "OPS-1",
    summary: "Flywheel wobbles",
    created_at: at("2024-01-10"),
    resolved_at: at("2024-01-12"),
    fix_description: "Balance it.",
    pr_link: "https://git.example/pull/8",
  },
  again("OPS-2", "Flywheel shakes", "2024-03-01"),
  again("OPS-3", "Flywheel rattles", "2024-09-01"),
];

const cli = workspace({ vars: { EMBED_BACKEND: "hashing" } });
before(() => cli.ok("import", cli.write("all.json", JSON.stringify(RECORDS))));

test("a hit shows its group, its answer and its fix's link", async () => {
  const shown = await cli.ok("search", "flywheel rattles");
  assert.match(shown, /^OPS-1 {2}Flywheel wobbles/m);
  assert.match(shown, /Seen 3 times, from 2024-01-10 to 2024-09-01; OPS-3 matched\./);
  assert.match(shown, /> Balance it\. \(fix_description\)\n {2}Fix: https:\/\/git\.example/);
});

test("an answer keeps its lines", async () => {
  const other = workspace();
  const fix_description = "Tighten the belt\n\n- Loosen the idler.\n- Turn the screw.";
  const record = { ticket_id: "OPS-9", summary: "Belt slips", fix_description };
  await other.ok("import", other.write("one.json", JSON.stringify([record])));
  assert.match(
    await other.ok("search", "belt slips"),
    /^ {2}> Tighten the belt\n {2}> \n {2}> - Loosen the idler\.\n {2}> - Turn the screw\. \(fix_/m,
  );
});

for (const [flags, want] of [
  ["--no-collapse", "OPS-1 OPS-2 OPS-3"],
  ["--no-collapse --exclude OPS-1 --exclude ops-3", "OPS-2"],
  ["--no-collapse --after 2024-02-01 --before 2024-04-01", "OPS-2"],
]) {
  test(`search ${flags}`, async () => {
    const shown = await cli.ok("search", ...flags.split(" "), "flywheel");
    assert.equal(
      shown
        .match(/^OPS-\d/gm)
        .sort()
        .join(" "),
      want,
    );
  });
}

test("recurring tells what came back, or why it lists nothing", async () => {
  const shown = await cli.ok("recurring", "--before", "2024-10-01");
  assert.match(shown, /^1 failure recurred from 2024-07-03 to 2024-10-01\.\n\nOPS-1 /);
  assert.match(shown, /Seen 3 times.* 1 recurrence fell in this period\. It came back after its/);
  assert.match(shown, /> Balance it\./);
  assert.match(await cli.ok("recurring"), /^No failure recurred.*newest record is of 2024-09-01/);
});
