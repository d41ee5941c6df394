// Adds up the outcomes of a replay, and tells them in words.
import { counted } from "../terminal.js";

/**
 * @typedef {object} Plan
 * @property {number} records
 * @property {number} pending
 * @property {number} askable
 * @property {Record<string, number>} left_out
 * @property {string} [notice]
 */
/** @typedef {{ rank?: number, match?: string, match_withheld?: string, ranking?: string, undated?: boolean, outcome?: string }} Outcome */
/** @typedef {ReturnType<typeof tally>} Evaluation */

// With fewer, a share may be off by more than 18 points.
const FEWEST_TO_TELL = 30;
const Z_95 = 1.96;

/** @type {Record<string, string>} */
const REASONS = {
  original_missing: "whose original is not in the knowledge base",
  unlinked: "with no link to an original",
  no_text: "with no text to search for, or changed meanwhile",
};

/** @param {Outcome[]} outcomes */
function tallyReports(outcomes) {
  const searches = outcomes.filter(({ rank }) => rank !== undefined);
  const worked = searches.filter(({ outcome }) => outcome === "worked");
  const others = searches.filter(({ outcome }) => outcome === "not_the_same");
  const misleads = (/** @type {Outcome} */ { rank, match }) => rank === 1 && match === "strong";
  return {
    worked: worked.length,
    worked_first: worked.filter(({ rank }) => rank === 1).length,
    not_the_same: others.length,
    not_the_same_strong: others.filter(misleads).length,
    searches,
  };
}

/**
 * @param {Plan} plan
 * @param {Outcome[]} outcomes of the duplicates
 * @param {Outcome[]} ofReports
 */
export function tally(plan, outcomes, ofReports = []) {
  const searches = outcomes.filter(({ rank }) => rank !== undefined);
  const count = (/** @type {(outcome: Outcome) => unknown} */ test) => searches.filter(test).length;
  return {
    ...plan,
    left_out: { ...plan.left_out, no_text: outcomes.length - searches.length },
    asked: searches.length,
    too_few: searches.length < FEWEST_TO_TELL,
    first: count(({ rank }) => rank === 1),
    in_ten: count(({ rank }) => rank),
    strong: count(({ match }) => match === "strong"),
    strong_right: count(({ match, rank }) => match === "strong" && rank === 1),
    strong_withheld: count(({ match_withheld }) => match_withheld === "strong"),
    by_words_alone: count(({ ranking }) => ranking !== "semantic"),
    undated: count(({ undated }) => undated),
    searches,
    reports: tallyReports(ofReports),
  };
}

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Wilson's 95% interval.
 * @param {number} part
 * @param {number} whole
 */
function likelyRange(part, whole) {
  const middle = part + Z_95 ** 2 / 2;
  const reach = Z_95 * Math.sqrt((part * (whole - part)) / whole + Z_95 ** 2 / 4);
  return [middle - reach, middle + reach].map((end) => percent(end / (whole + Z_95 ** 2)));
}

/**
 * @param {string} label
 * @param {number} part
 * @param {number} whole
 */
function row(label, part, whole) {
  if (whole === 0) return `${label.padEnd(34)}   -`;
  const counts = `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;
  const range = likelyRange(part, whole).join(" to ");
  return `${label.padEnd(34)}${percent(part / whole).padStart(4)}  (${counts}; likely ${range})`;
}

/** @param {Evaluation} evaluation */
function leftOut({ left_out: counts }) {
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `  ${counted(count, "duplicate")} ${REASONS[reason] ?? reason}`);
  return parts.length > 0 ? ["", "Left out:", ...parts] : [];
}

/** @param {Evaluation} evaluation */
function cautions({ asked, too_few, strong, by_words_alone, pending, undated, notice }) {
  const usedModel = by_words_alone < asked;
  return [
    too_few &&
      `These are too few links to tell: it takes at least ${FEWEST_TO_TELL}, and a few hundred are better.`,
    !too_few &&
      strong < FEWEST_TO_TELL &&
      '"strong" was said too seldom to tell how often it is right.',
    !usedModel && "The searches went by words alone, since the model is off or missing.",
    usedModel && by_words_alone > 0 && `${by_words_alone} of the searches went by words alone.`,
    usedModel &&
      pending > 0 &&
      `Vectors are still pending for ${counted(pending, "record")}, so the figures may change. Run casebook embed, or let the server finish, and evaluate again.`,
    undated > 0 &&
      `${counted(undated, "duplicate")} had no date, so the order of import stood in for time. Import the creation dates for a true replay.`,
    notice,
  ].filter((line) => typeof line === "string");
}

/** @param {Evaluation} evaluation */
function describeReports({ reports }) {
  if (reports.searches.length === 0) return [];
  return [
    "",
    `Replayed ${counted(reports.searches.length, "reported outcome")}, without what the reports have taught.`,
    "",
    row("A fix that worked came first", reports.worked_first, reports.worked),
    row('Another failure was "strong"', reports.not_the_same_strong, reports.not_the_same),
  ];
}

/** @param {Evaluation} evaluation */
export const describeEvaluation = (evaluation) => [
  ...describeLinks(evaluation),
  ...describeReports(evaluation),
];

/** @param {Evaluation} evaluation */
function describeLinks(evaluation) {
  const { records, askable, asked, first, in_ten, strong, strong_right } = evaluation;
  const among = `among ${counted(records, "record")}`;
  if (asked === 0) {
    return [
      `There are too few links to tell: ${among}, no duplicate can be replayed.`,
      "Import the tracker's duplicate links, or store duplicates with the verdict duplicate and related_tickets.",
      ...(evaluation.notice ? [evaluation.notice] : []),
      ...leftOut(evaluation),
    ];
  }
  const limited = asked + evaluation.left_out.no_text < askable;
  const which = limited
    ? `the latest ${asked.toLocaleString("en")} of ${counted(askable, "duplicate")}`
    : counted(asked, "duplicate");
  const notes = cautions(evaluation);
  return [
    `Replayed ${which} ${among}, each against the records before it.`,
    "",
    row("The original came first", first, asked),
    row("It was among the first ten", in_ten, asked),
    row('The match was "strong"', strong, asked),
    row("Of those, the first hit was right", strong_right, strong),
    row('"strong" without the original', evaluation.strong_withheld, asked),
    ...(notes.length > 0 ? ["", ...notes] : []),
    ...leftOut(evaluation),
  ];
}
