// A precedent as Markdown, in which a record's text stays text.
import { oneLine } from "../app/client/hits.js";
import { attemptText } from "../plugin/client/precedent.js";

/** @import { Shown } from "./shown.js" */

/**
 * In a code span GitHub sees no mention, link, image or HTML.
 * @param {string} text
 */
export function quoted(text) {
  const line = oneLine(text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, " "));
  const runs = line.match(/`+/g) ?? [];
  const fence = "`".repeat(Math.max(0, ...runs.map(({ length }) => length)) + 1);
  return runs.length > 0 || !line ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** @param {string} address */
const link = (address) =>
  /^https?:\/\/[\w.:-]+\/[\w./#?=&%+~-]*$/.test(address) ? `<${address}>` : quoted(address);

/** @param {Shown} hit */
function stateOf({ state, fixed_in }) {
  if (state === "fixed") return fixed_in ? `It is fixed, in ${quoted(fixed_in)}.` : "It is fixed.";
  return state && `It is ${state}.`;
}

/**
 * @param {string} opening a sentence of our own, which the hit's name completes
 * @param {Shown} hit
 */
export function precedentBlock(opening, hit) {
  const { number, url, ticket_id, summary, reason, answer, tried, fix_link } = hit;
  const name = number ? `#${number}` : url ? link(url) : quoted(ticket_id);
  const items = [
    stateOf(hit),
    reason && `Why: ${quoted(reason)}`,
    ...answer.map(({ kind, text, outsider }) => {
      const label = /^[a-z]+$/.test(kind ?? "") ? kind : "answer";
      return `${outsider ? "A member confirmed an outsider's" : "The"} ${label}: ${quoted(text)}`;
    }),
    ...tried.map((attempt) => `Tried, and failed: ${quoted(attemptText(attempt))}`),
    fix_link && fix_link !== url && `The change: ${link(fix_link)}`,
  ];
  return [
    `${opening} ${name}${summary ? `: ${quoted(summary)}` : "."}`,
    ...items.flatMap((item) => (item ? `- ${item}` : [])),
  ].join("\n");
}
