// Logs of builds and tests, each searched among tickets that hold other logs of the same tools.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { ROOT } from "../support/paths.js";
import { MODES, searcherOf } from "../support/small-kb.js";

const FOLDER = path.join(ROOT, "tests/fixtures/logs");
const read = (...names) => readFileSync(path.join(FOLDER, ...names), "utf8");

/** A tool's runs, by name. */
const runsOf = (file) =>
  Object.fromEntries(
    read(file)
      .split("@@@ ")
      .map((run) => [run.slice(0, 2), run.slice(3)]),
  );

for (const { name: mode, encodes, skip } of MODES) {
  describe(mode, { skip }, () => {
    for (const name of readdirSync(path.join(FOLDER, "cases"))) {
      const { right, queries } = JSON.parse(read("cases", name, "case.json"));
      test(`${name}: ${right}`, async (t) => {
        const records = read("cases", name, "records.jsonl").trim().split("\n");
        const search = await searcherOf(
          t,
          records.map((line) => JSON.parse(line)),
          encodes,
        );
        for (const { file, first, strong } of queries) {
          const { match, results } = await search(read("cases", name, file));
          assert.equal(match === "strong", strong, file);
          if (first)
            assert.deepEqual([results[0].ticket_id, results[0].same_signature], [first, true]);
        }
      });
    }

    test("each tool's failure is strong when it recurs, and no other is", async (t) => {
      const tools = readdirSync(FOLDER).filter((name) => name.endsWith(".log"));
      const records = tools.map((tool) => ({
        ticket_id: tool,
        summary: "The build is red",
        description: runsOf(tool).a1,
      }));
      const search = await searcherOf(t, records, encodes);
      assert.notEqual(tools.length, 0);
      for (const tool of tools) {
        const later = Object.entries(runsOf(tool)).filter(([run]) => run.endsWith("2"));
        assert.ok(later.length > 1, tool);
        for (const [run, log] of later) {
          const { match, results } = await search(log);
          const recurs = /[am]/.test(run);
          assert.equal(match === "strong", recurs, `${tool} ${run}`);
          // One JUnit test may run under Maven or Gradle, so either ticket may be the first.
          const family = (id) => id.replace("gradle", "maven");
          if (recurs) assert.equal(family(results[0].ticket_id), family(tool), run);
        }
      }
    });
  });
}
