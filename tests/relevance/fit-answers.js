// `node tools/build/run.js tests/relevance/fit-answers.js [--write]`: fits the weights that choose
// a hit's answer, and cross-validates them. docs/answers.md tells the method.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "../../tools/build/targets.js";
import { buildFolder, root } from "../../tools/setup/paths.js";
import { importLabelled, lettersOf, measureAnswers, tunedOnTickets } from "./answer-labels.js";

const TABLE = path.join(root, "wasm/kb/answer/features.h");
const ROW = /X\((\w+), (-?[\d.]+)F, -?[\d.]+F\) */g;
const FOLDS = 10;
// The precision of the Gaussian prior: a weight leaves its prior only on the word of many tickets.
const PRECISION = 20;
const SWEEPS = 200;
const OVERLAP_LETTERS = 20;

/** The core's own reading of each ticket: its `sentences`, and its `answer` with these weights. */
function probe(tickets, weights) {
  const input = tickets.map(({ record }) => `${JSON.stringify(record)}\n`).join("");
  const program = path.join(buildFolder("native"), "answer_probe");
  return execFileSync(program, weights.map(String), { input, encoding: "utf8", maxBuffer: 2 ** 28 })
    .trimEnd()
    .split("\n")
    .map((line, index) => ({ ...tickets[index], ...JSON.parse(line) }));
}

function holdsQuote(sentence, { part, quote }) {
  const [text, letters] = [lettersOf(sentence.text), lettersOf(quote)];
  const ends = [letters.slice(0, OVERLAP_LETTERS), letters.slice(-OVERLAP_LETTERS)];
  return (
    part === sentence.part &&
    (quote.startsWith("http") ? [letters] : ends).some((end) => text.includes(end))
  );
}

/** A quote is only the heart of its passage, so the sentences beside it count neither way. */
function examplesOf({ sentences, passages }) {
  const labels = sentences.map((sentence) =>
    passages.some((passage) => holdsQuote(sentence, passage)),
  );
  const isBeside = (at) =>
    [at - 1, at + 1].some((other) => labels[other] && sentences[other].part === sentences[at].part);
  return sentences.flatMap(({ usable, features }, at) =>
    usable && (labels[at] || !isBeside(at)) ? [{ features, label: Number(labels[at]) }] : [],
  );
}

/** Logistic regression towards the priors, by Newton's step on one weight at a time. */
function fit(tickets, priors) {
  const examples = tickets.flatMap(examplesOf).map((example) => ({
    ...example,
    score: example.features.reduce((sum, feature) => sum + priors[feature], 0),
  }));
  const having = priors.map((_, feature) =>
    examples.filter(({ features }) => features.includes(feature)),
  );
  const weights = [...priors];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [feature, some] of having.entries()) {
      let slope = PRECISION * (priors[feature] - weights[feature]);
      let curvature = PRECISION;
      for (const { label, score } of some) {
        const probability = 1 / (1 + Math.exp(-score));
        slope += label - probability;
        curvature += probability * (1 - probability);
      }
      weights[feature] += slope / curvature;
      for (const example of some) example.score += slope / curvature;
    }
  }
  return weights.map((weight) => Number(weight.toFixed(2)));
}

function report(title, tickets) {
  for (const [set, some] of Map.groupBy(tickets, ({ set }) => set)) {
    const figures = Object.entries(measureAnswers(some));
    const shown = figures.map(([name, value]) => `${name} ${value.toFixed(3)}`).join(", ");
    console.log(`${title.padEnd(16)} ${set.padEnd(17)} ${shown}`);
  }
}

await build("native", ["answer_probe"]);
const table = readFileSync(TABLE, "utf8");
const priors = [...table.matchAll(ROW)].map((row) => Number(row[2]));
const labelled = [];
for (const { cli, labels } of await importLabelled(tunedOnTickets())) {
  const records = new Map((await cli.records()).map((record) => [record.ticket_id, record]));
  for (const label of labels) labelled.push({ ...label, record: records.get(label.id) });
}
const tickets = probe(labelled, priors);
const weights = fit(tickets, priors);
const heldOut = Array.from({ length: FOLDS }, (_, fold) => {
  const { test, train } = Object.groupBy(tickets, (_, index) =>
    index % FOLDS === fold ? "test" : "train",
  );
  return probe(test, fit(train, priors));
});
report("priors alone", tickets);
report("fitted", probe(tickets, weights));
report("cross-validated", heldOut.flat());
if (process.argv.includes("--write")) {
  const rewrite = (row, name, prior) =>
    `X(${name}, ${prior}F, ${weights.shift().toFixed(2)}F)`.padEnd(row.length);
  writeFileSync(TABLE, table.replace(ROW, rewrite));
}
