// Whether `match` and `probability` mean what they say, on the queries that no fit has seen.
import { askSet } from "./ask-set.js";
import { isHeldOut } from "./labelled.js";
import { aligned, isRight, reportTarget } from "./report.js";
import { isJudged, verdictSets } from "./verdict-sets.js";

const BINS = 5;
// Of a tracker's new tickets, so many are later linked to an original.
const DUPLICATES = 0.06;

const sum = (answers, value = () => 1) =>
  answers.reduce((total, answer) => total + answer.weight * value(answer), 0);
const mean = (answers, value) => sum(answers, value) / sum(answers);
const having = (answers, wanted) => mean(answers, ({ match }) => match === wanted);
const isSame = (answer) => isRight(answer, answer.ids[0]);

/** The answers, with weights that add up to `total`. */
function scaled(answers, total) {
  const weighted = answers.map((answer) => ({ weight: 1, ...answer }));
  const factor = total / sum(weighted);
  return weighted.map((answer) => ({ ...answer, weight: factor * answer.weight }));
}

const strongIsSame = (answers) =>
  mean(
    answers.filter(({ match }) => match === "strong"),
    isSame,
  );

function calibrationError(answers) {
  const binOf = ({ probability }) => Math.min(Math.floor(probability * BINS), BINS - 1);
  const gaps = [...Map.groupBy(answers, binOf).values()].map((bin) =>
    Math.abs(sum(bin, (answer) => answer.probability - isSame(answer))),
  );
  return gaps.reduce((total, gap) => total + gap) / sum(answers);
}

function table(groups) {
  const figure = (value) => (Number.isNaN(value) ? "-" : value.toFixed(3));
  return aligned([
    ["", "asked", "none", "strong", "of those same", "same", "probability", "calibration error"],
    ...[...groups].map(([name, all]) => {
      const answers = scaled(all, 1);
      return [
        name,
        String(answers.length),
        ...[
          having(answers, "none"),
          having(answers, "strong"),
          strongIsSame(answers),
          mean(answers, isSame),
          mean(answers, ({ probability }) => probability),
          calibrationError(answers),
        ].map(figure),
      ];
    }),
  ]);
}

/** Titanium's ordinary bugs by each source of labels and by both, each with the linked duplicates. */
function naturalStreams(answers) {
  const { ordinary, duplicate } = Object.groupBy(answers, ({ kind }) => kind);
  const { true: shared, false: own } = Object.groupBy(ordinary, ({ shared }) => Boolean(shared));
  const stream = (...samples) => [
    ...samples.flatMap((sample) => scaled(sample, (1 - DUPLICATES) / samples.length)),
    ...scaled(duplicate, DUPLICATES),
  ];
  return new Map([
    ["natural stream", stream(shared, own)],
    ["  by titanium.verdicts.jsonl alone", stream(shared)],
    ["  by our own labels alone", stream(own)],
  ]);
}

async function answersOf(set) {
  const queries = async () => (await set.queries()).filter(isHeldOut);
  const answers = (await askSet({ ...set, queries }, ["semantic"])).get("semantic");
  const unjudged = answers.filter((answer) => !isJudged(answer));
  for (const { id, ids } of unjudged)
    console.log(`${set.name}: ${id} is left out, since its first hit ${ids[0]} has no label.`);
  return answers.filter(isJudged).map((answer) => ({ ...answer, set: set.name }));
}

async function evaluate() {
  const answers = [];
  for (const set of verdictSets) {
    if (set.skip) console.log(`verdict: ${set.name} is left out, because ${set.skip}.`);
    else answers.push(...(await answersOf(set)));
  }
  const titanium = answers.filter(({ set }) => set === "titanium");
  const streams = naturalStreams(titanium);
  const kinds = Map.groupBy(answers, ({ set, kind }) => `${set}, ${kind}`);
  console.log(`verdict: queries that were kept out of the fit\n${table([...streams, ...kinds])}\n`);
  const natural = streams.get("natural stream");
  const ofKind = (wanted, all) =>
    scaled(
      all.filter(({ kind }) => kind === wanted),
      1,
    );
  const offTopic = scaled(
    answers.filter(({ kind }) => kind.startsWith("off-topic")),
    1,
  );
  for (const row of [
    ["strong is the same failure", strongIsSame(natural), ">=", 0.7],
    ["linked duplicates: strong", having(ofKind("duplicate", titanium), "strong"), ">=", 0.2],
    ["calibration error", calibrationError(natural), "<=", 0.05],
    ["off-topic: none", having(offTopic, "none"), ">=", 0.9],
    ["off-topic: strong", having(offTopic, "strong"), "<=", 0],
  ]) {
    reportTarget(`verdict, ${row[0]}`, ...row.slice(1));
  }
  console.log();
}

export const verdictSet = {
  name: "verdict",
  files: verdictSets.flatMap(({ files }) => files),
  evaluate,
};
