// Turns a set's answers into tables. An answer is a query with the reply's `ids`, `match` and
// `probability`.
import { ndcg } from "./ndcg.js";

const MATCHES = ["none", "weak", "strong"];

export const isAnswerable = ({ relevant }) => Object.keys(relevant).length > 0;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Mean nDCG@10 over the answers that have a relevant document. */
export const meanNdcg = (answers) =>
  mean(answers.filter(isAnswerable).map(({ ids, relevant }) => ndcg(ids, relevant)));

/** A measure, taken over only some of the answers. */
export const among = (keep, measure) => (answers) => measure(answers.filter(keep));

/** The share of the answers that have this match. */
export const share = (wanted) => (answers) =>
  mean(answers.map(({ match }) => Number(match === wanted)));

export const isStrong = ({ match }) => match === "strong";

/** Whether `id` is a relevant document, or one of the `earlier` duplicates of one. */
export const isRight = ({ relevant, earlier = [] }, id) => id in relevant || earlier.includes(id);

/** The share of the answers whose first hit is right. */
export const firstRight = (answers) =>
  mean(answers.map((answer) => Number(isRight(answer, answer.ids[0]))));

/** The share of the answerable queries that have a relevant document among their first hits. */
export const originalWithin = (depth) =>
  among(isAnswerable, (answers) =>
    mean(answers.map(({ ids, relevant }) => +ids.slice(0, depth).some((id) => id in relevant))),
  );

/** Says whether a target is met, and makes the run fail if it is not. */
export function reportMet(met, text) {
  console.log(`${met ? "met   " : "MISSED"} ${text}`);
  if (!met) process.exitCode = 1;
}

export function reportTarget(title, value, comparison, bound) {
  const met = comparison === ">=" ? value >= bound : value <= bound;
  reportMet(met, `${title}: ${value.toFixed(3)} ${comparison} ${bound}`);
}

export function aligned(rows) {
  const width = (column) => Math.max(...rows.map((row) => row[column].length));
  const pad = (cell, column) => (column ? cell.padStart(width(column)) : cell.padEnd(width(0)));
  return rows.map((row) => row.map(pad).join("   ")).join("\n");
}

/** One row a ranker, and one column for each group that `groupsOf` puts its answers in. */
function table(answersByRanker, groupsOf, measure) {
  const ranked = [...answersByRanker].map(([ranker, answers]) => [ranker, groupsOf(answers)]);
  return aligned([
    ["ranker", ...ranked[0][1].map(([name, group]) => `${name} (${group.length})`)],
    ...ranked.map(([ranker, groups]) => [ranker, ...groups.map(([, group]) => measure(group))]),
  ]);
}

const HEADLINES = Object.entries({
  first: originalWithin(1),
  "in ten": originalWithin(10),
  "nDCG@10": meanNdcg,
  strong: among(isAnswerable, share("strong")),
  "of those right": among(isAnswerable, among(isStrong, firstRight)),
});

/** One row for each name in the map. */
export const headlineTable = (answersByName) =>
  aligned([
    ["", ...HEADLINES.map(([title]) => title)],
    ...[...answersByName].map(([name, answers]) => [
      name,
      ...HEADLINES.map(([, measure]) => measure(answers).toFixed(3)),
    ]),
  ]);

export function ndcgTable(answersByRanker) {
  const byKind = (answers) => {
    const answerable = answers.filter(isAnswerable);
    return [["all", answerable], ...Map.groupBy(answerable, ({ kind }) => kind)];
  };
  return table(answersByRanker, byKind, (group) => meanNdcg(group).toFixed(3));
}

export function matchTable(answersByRanker) {
  const byPrecedent = (answers) => [
    ...Map.groupBy(answers, (answer) => (isAnswerable(answer) ? "answerable" : answer.kind)),
  ];
  const percent = (group, wanted) => 100 * share(wanted)(group);
  const shares = (group) =>
    MATCHES.map((match) => percent(group, match).toFixed(0).padStart(3)).join(" /");
  return table(answersByRanker, byPrecedent, shares);
}
