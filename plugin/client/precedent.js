// Which reply is worth telling unasked, and what of it. Silence is the default.

/** @typedef {{ text: string, from: string, kind?: string, outsider?: boolean, confirmed_by?: string }} Passage */
/** @typedef {{ text: string, date?: string, why?: string }} Attempt */
/** @typedef {Record<string, any> & { answer: Passage[], tried: Attempt[] }} Precedent */

/**
 * A hit, less what nobody on the team vouches for: an outsider's passage that no member confirmed,
 * and an outsider's title, which they can make say anything even after the fix.
 * @param {Record<string, any>} hit
 * @returns {Precedent}
 */
export const vouchedFor = ({ summary, answer = [], tried = [], ...hit }) => ({
  ...hit,
  summary: hit.reporter_standing === "outsider" ? undefined : summary,
  answer: answer.filter(
    (/** @type {Passage} */ { outsider, confirmed_by }) => !outsider || confirmed_by,
  ),
  tried,
});

/**
 * The first hit, if it is a strong match and tells what to do, or what not to.
 * @param {Record<string, any>} reply of search_similar
 * @returns {Precedent | undefined}
 */
export function precedentIn({ match, results: [first] }) {
  const hit = match === "strong" ? vouchedFor(first) : undefined;
  return hit?.answer.length || hit?.tried.length ? hit : undefined;
}

/** @param {Attempt} attempt */
export const attemptText = ({ text, date, why }) =>
  [text, date && ` (${date})`, why && `: ${why}`].filter(Boolean).join("");
