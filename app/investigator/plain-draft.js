// A draft made of the report's and the precedents' own words.
import { counted, shortened } from "../terminal.js";
import { fenced, inline } from "./markdown.js";
import { citation } from "./precedent.js";
import { readReport } from "./report.js";

/** @import { Precedent } from "./precedent.js" */

const QUOTE_CHARACTERS = 900;
const STATEMENTS_AT_EACH_END = 8;

/** @param {string} text */
const quote = (text) => inline(shortened(text, QUOTE_CHARACTERS));

/** @param {Precedent} precedent */
function told(precedent) {
  const lines = precedent.passages.map(
    ({ text, from }) => `  - ${quote(text)} _(${inline(from)})_`,
  );
  if (lines.length === 0) lines.push("  - No fix or cause is recorded.");
  return [`- ${citation(precedent)}`, ...lines].join("\n");
}

/**
 * A pasted log has a time on every line, so a long list keeps only its two ends.
 * @param {string[]} statements
 */
function bullets(statements) {
  const lines = statements.map((statement) => `- ${quote(statement)}`);
  const between = lines.length - 2 * STATEMENTS_AT_EACH_END;
  if (between > 1)
    lines.splice(
      STATEMENTS_AT_EACH_END,
      between,
      `- _${counted(between, "more line")}, under Incident_`,
    );
  return lines;
}

/**
 * Each distinct statement once, with the precedents that make it.
 * @param {Precedent[]} precedents
 * @param {"classes" | "causes" | "factors" | "remedies" | "unknowns"} part
 */
function cited(precedents, part) {
  /** @type {Map<string, string>} */
  const ids = new Map();
  for (const precedent of precedents) {
    for (const text of precedent[part])
      ids.set(text, `${ids.get(text) ?? ""} [${inline(precedent.id)}]`);
  }
  return [...ids].map(([text, sources]) => `- ${inline(text)}${sources}`);
}

/**
 * @param {string} opening
 * @param {string[]} lines
 * @returns {string} empty without lines
 */
const listed = (opening, lines) => (lines.length > 0 ? `${opening}\n\n${lines.join("\n")}` : "");

/** @param {string[]} parts */
const joined = (parts) => parts.filter(Boolean).join("\n\n");

/**
 * @param {Precedent[]} fitting
 * @param {Precedent[]} others
 */
function conclusion(fitting, others) {
  if (fitting.length > 0) return "";
  return others.length > 0
    ? "No precedent fits."
    : "No precedent was found. Treat this as a new kind of failure.";
}

/**
 * @param {string} incident
 * @param {{ searched: string, fitting: Precedent[], others: Precedent[] }} evidence
 */
export function plainDraft(incident, { searched, fitting, others }) {
  const report = readReport(incident);
  const { timeline, impact, questions } = report;
  // A precedent's cause is only a guess, so it is not offered against the report's own.
  const isExplained = report.causes.length > 0 || (report.wasUndone && report.changes.length > 0);
  const modes = [
    listed("The report gives this cause:", bullets(report.causes)),
    listed(
      report.wasUndone
        ? "The report tells of this change, and of a rollback:"
        : "The report tells of this change:",
      bullets(report.changes),
    ),
    ...(isExplained
      ? []
      : [
          listed("The precedents give this cause:", cited(fitting, "causes")),
          listed("The precedents are classed as:", cited(fitting, "classes")),
        ]),
  ];
  const factors = [
    listed("The report names these:", bullets(report.factors)),
    listed(
      "These held in the closest precedent. Check whether the like holds here:",
      cited(fitting.slice(0, 1), "factors"),
    ),
  ];
  const remedies = [
    listed("The report says that this was done:", bullets(report.remedies)),
    listed(
      isExplained
        ? "From the precedents, whose cause may be another:"
        : "From the documented fixes and lessons:",
      cited(fitting, "remedies"),
    ),
  ];
  const parts = [
    "# Postmortem draft",
    "Assembled from the report and Casebook's precedents, without a model. What a precedent says is not yet confirmed for this incident.",
    "## Incident",
    fenced(incident),
    "## Impact",
    bullets(impact).join("\n") || "None was recognised in the report.",
    "## Timeline",
    listed("In the report's own words and order:", bullets(timeline)) ||
      "No time was recognised in the report.",
    "## Precedents",
    `Searched ${searched}. ${conclusion(fitting, others)}`.trim(),
    listed("Likely precedents. Confirm that the cause is the same:", fitting.map(told)),
    listed(
      "Only partly alike, illustrative or unsourced. Nothing below is drawn from these:",
      others.map((other, place) => (place === 0 ? told(other) : `- ${citation(other)}`)),
    ),
    "## Suspected failure mode",
    joined(modes) || "Not known: no precedent that fits gives one.",
    "## Contributing factors",
    joined(factors) || "None is documented.",
    "## Remediations",
    joined(remedies) || "No precedent that fits gives a fix or a lesson.",
    "## Open questions",
    bullets(questions).join("\n"),
    listed("Left open in the precedents:", cited(fitting, "unknowns")),
  ];
  return `${joined(parts)}\n`;
}
