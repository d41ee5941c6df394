// A hit's answer, links and recurrences, as lines of text.
import { attemptText } from "../../plugin/client/precedent.js";
import { counted, shortened } from "../terminal.js";

/** @import { Passage, Precedent } from "../../plugin/client/precedent.js" */

const SHOWN_CHARACTERS = 900;

/** @param {string} text */
export const oneLine = (text) => shortened(text.replace(/\s+/g, " ").trim(), SHOWN_CHARACTERS);

/** @param {number | string} time in seconds, or as ISO 8601 */
const day = (time) =>
  new Date(typeof time === "number" ? time * 1000 : time).toISOString().slice(0, 10);

/** @param {Record<string, any>} group */
export function seen({ count, first_seen: first, last_seen: last }) {
  const days = [...new Set([first, last].filter(Boolean).map(day))];
  const when = ["", ` on ${days[0]}`, `, from ${days[0]} to ${days[1]}`][days.length];
  return `Seen ${counted(count, "time")}${when}`;
}

/**
 * A passage keeps its lines, so that its code can be run and its lists can be read.
 * @param {string} text
 * @param {string} margin of the further lines
 */
const quoted = (text, margin) => text.split(/\r\n|[\n\r\u2028\u2029]/).join(`\n${margin}`);

/**
 * An outsider's mark stands before each of their lines, which therefore cannot imitate it.
 * @param {Passage} passage
 */
function passageLine({ text, from, outsider, confirmed_by }) {
  if (!outsider) return `  > ${quoted(text, "  > ")} (${from})`;
  const support = confirmed_by ? `confirmed by a member in ${confirmed_by}` : "unconfirmed";
  return `  An outsider wrote (${from}, ${support}): ${quoted(text, "  outsider | ")}`;
}

/** @param {Parameters<typeof attemptText>[0]} attempt */
const attemptLine = (attempt) => `  Tried, and failed: ${oneLine(attemptText(attempt))}`;

/** @param {{ worked: number, did_not_work: number }} outcomes */
const outcomesLine = ({ worked, did_not_work: failed }) =>
  `  The fix has worked ${counted(worked, "time")}, and failed ${counted(failed, "time")}.`;

/** @param {Passage[]} answer */
const passageLines = (answer) => answer.flatMap((passage) => passageLine(passage).split("\n"));

/** @param {Record<string, any>} hit */
export const answerLines = ({ answer, answer_note: note, tried = [], outcomes }) => [
  ...passageLines(answer),
  ...(note || answer.length + tried.length === 0
    ? [`  ${note ?? "No fix or cause is recorded."}`]
    : []),
  ...tried.map(attemptLine),
  ...(outcomes?.worked ? [outcomesLine(outcomes)] : []),
];

/**
 * What is said of a hit unasked, below a line that says why.
 * @param {Precedent} hit
 */
export const precedentLines = (hit) => [
  `  ${hit.ticket_id}  ${oneLine(hit.summary ?? "")}`.trimEnd(),
  ...(hit.reason ? [`  ${oneLine(hit.reason)}`] : []),
  ...passageLines(hit.answer),
  ...hit.tried.map(attemptLine),
  ...linkLines(hit),
];

/** @param {Record<string, any>} hit */
const releasesOf = ({ fixed_in: releases, in_your_version: has }) =>
  has === undefined
    ? releases
    : `${releases || "no release yet"}; your version ${has ? "has" : "lacks"} the fix`;

/** @param {Record<string, any>} hit */
export const linkLines = (hit) =>
  Object.entries({
    Fix: hit.fix_link || hit.pr_link,
    "Fixed in": releasesOf(hit),
    "Reverted by": hit.reverted_by,
    Ticket: hit.url,
  })
    .filter(([, link]) => link)
    .map(([label, link]) => `  ${label}: ${oneLine(link)}`);
