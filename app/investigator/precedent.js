// A public case or a team's record, as a draft uses either.
import { vouchedFor } from "../../plugin/client/precedent.js";
import { seen } from "../client/hits.js";
import { inline, link } from "./markdown.js";

/** @import { Passage } from "../../plugin/client/precedent.js" */

/**
 * @typedef {object} Precedent
 * @property {string} id
 * @property {string} title
 * @property {string} source a link, or what kind of source it is
 * @property {string} caveat
 * @property {string[]} facts its status, its fix's link, and how often it was seen
 * @property {Passage[]} passages what it tells, word for word
 * @property {string[]} classes its tags, or its types of defect and error
 * @property {string[]} causes
 * @property {string[]} factors
 * @property {string[]} remedies
 * @property {string[]} unknowns
 */

// A postmortem's root cause ends with its contributing factors, or is only a list of them.
const FACTORS = /^[^\n]*factors[^\n]*:\n|^(?=[-*] )/im;

/** @param {string} text */
function causeAndFactors(text) {
  const at = FACTORS.exec(text);
  const isList = at && (at[0] !== "" || at.index === 0);
  if (!isList) return { cause: text, factors: [] };
  const items = text.slice(at.index + at[0].length).split(/^[-*] /m);
  return {
    cause: text.slice(0, at.index).trim(),
    factors: items.map((item) => item.trim()).filter(Boolean),
  };
}

/** @param {Passage} passage */
const attributed = ({ text, outsider }) =>
  outsider ? `From an outsider, and confirmed by a member: ${text}` : text;

/**
 * @param {Record<string, any>} record
 * @returns {Precedent}
 */
function ofRecord(record) {
  // A record that was only read whole has no `answer`.
  /** @type {Passage[]} */
  const answer =
    record.answer ??
    ["fix_description", "root_cause"]
      .filter((from) => record[from])
      .map((from) => ({ kind: from === "root_cause" ? "cause" : "fix", text: record[from], from }));
  const passages = vouchedFor({ answer }).answer;
  const fix = record.answer ? record.fix_link : record.pr_link;
  const ofKinds = (/** @type {string[]} */ ...kinds) =>
    passages.filter(({ kind = "" }) => kinds.includes(kind)).map(attributed);
  const causes = ofKinds("cause", "explanation").map(causeAndFactors);
  const leftOut = passages.length < answer.length;
  return {
    id: record.ticket_id,
    title:
      record.reporter_standing === "outsider" ? "An outsider's report" : (record.summary ?? ""),
    source: link(record.url) || "the team's records",
    caveat: "",
    facts: [
      record.status && `Status: ${inline(record.status)}`,
      fix && `Fix: ${link(fix) || inline(fix)}`,
      record.group?.count > 1 && seen(record.group),
      leftOut && "What outsiders suggest there is left out, as no member has confirmed it",
    ].filter(Boolean),
    passages: passages.map((passage) => ({ text: attributed(passage), from: passage.from })),
    classes: [record.defect_type, record.error_type].filter(Boolean),
    causes: causes.map(({ cause }) => cause).filter(Boolean),
    factors: causes.flatMap(({ factors }) => factors),
    remedies: ofKinds("workaround", "fix", "follow_up"),
    unknowns: [],
  };
}

/**
 * @param {Record<string, any>} item
 * @returns {Precedent}
 */
function ofCase(item) {
  const lessons = item.lessons ?? [];
  return {
    id: item.caseNumber,
    title: item.title ?? "",
    source: link(item.sourceUrl ?? ""),
    caveat: item.caveat ?? "",
    facts: [],
    passages: [
      { text: item.outcome ?? "", from: "outcome" },
      ...lessons.map((/** @type {string} */ text) => ({ text, from: "lesson" })),
    ].filter(({ text }) => text),
    classes: item.tags ?? [],
    causes: [],
    factors: item.verifiedFacts ?? [],
    remedies: lessons,
    unknowns: item.unknowns ?? [],
  };
}

/** @param {Record<string, any>} item a hit or a whole reply */
export const precedentOf = (item) => ("caseNumber" in item ? ofCase(item) : ofRecord(item));

/** @param {Precedent} precedent */
export const citation = ({ id, title, source, facts, caveat }) =>
  [
    `**[${inline(id)}]** ${inline(title)}`,
    source && `Source: ${source}`,
    ...facts,
    caveat && `_${inline(caveat)}_`,
  ]
    .filter(Boolean)
    .join(" — ");
