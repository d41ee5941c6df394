// A floor under the default ranker, on a small invented set whose queries retell its records.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { parseLines } from "../support/json-lines.js";
import { openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { isAnswerable, meanNdcg } from "./report.js";

const FLOOR = 0.9;
const skip = !existsSync(path.join(ROOT, "dist/assets/model.bin")) && "the build has no model";
const vars = { EMBED_BACKEND: "sentence-transformers" };
const fixture = (name) => path.join(ROOT, "tests/fixtures/relevance", name);

test("the default ranker stays above a floor", { skip }, async (t) => {
  const cli = workspace({ vars });
  await cli.ok("import", fixture("records.jsonl"));
  await cli.ok("embed");
  const kb = await openKb({ folder: cli.folder, vars, encodes: true });
  t.after(kb.close);
  const queries = parseLines(readFileSync(fixture("queries.jsonl"), "utf8"));
  const answers = [];
  for (const { query, relevant } of queries) {
    const { match, results, ranking, pending } = await kb.call("search_similar", { query });
    assert.deepEqual([ranking, pending], ["semantic", 0], "the model takes part");
    answers.push({ query, relevant, match, ids: results.map(({ ticket_id }) => ticket_id) });
  }
  t.diagnostic(`nDCG@10 is ${meanNdcg(answers).toFixed(3)}`);
  assert.ok(meanNdcg(answers) >= FLOOR);
  const unanswerable = answers.filter((answer) => !isAnswerable(answer));
  assert.notEqual(unanswerable.length, 0);
  for (const { query, match } of unanswerable) assert.equal(match, "none", query);
});
