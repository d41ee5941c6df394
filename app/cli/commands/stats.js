// `casebook stats`
import { describeSync } from "../doctor/contents.js";
import { oneLine, seen } from "../../client/hits.js";
import { withTarget } from "../../client/target.js";
import { counted, show, showJson } from "../../terminal.js";
import { callTool } from "../../client/tool-call.js";
import { readWhole } from "../../client/whole-reply.js";

const SHOWN_VALUES = 15;

/** @param {[string, Record<string, number>]} tally */
function linesOf([key, counts]) {
  const rows = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  if (rows.length === 0) return [];
  const lines = rows
    .slice(0, SHOWN_VALUES)
    .map(([value, count]) => `${String(count).padStart(8)}  ${value}`);
  if (rows.length > SHOWN_VALUES) lines.push(`          and ${rows.length - SHOWN_VALUES} more`);
  return ["", `By ${key.slice("by_".length).replace("_", " ")}`, ...lines];
}

const COUNTERS = ["searches", "strong", "weak", "none", "worked", "did_not_work", "not_the_same"];

/** @param {Record<string, any>[]} weeks */
function usageLines(weeks) {
  const names = COUNTERS.map((name) => name.replaceAll("_", " "));
  const rows = weeks.map((week) => [
    week.week,
    ...COUNTERS.map((name) => String(week[name]).padStart(name.length)),
  ]);
  return weeks.length
    ? ["", ...[["Week of   ", ...names], ...rows].map((row) => row.join("  "))]
    : [];
}

/** @param {Record<string, any>[]} failures */
const unansweredLines = (failures) => [
  ...(failures.length ? ["", "Recurring with no usable answer"] : []),
  ...failures.map((one) => `  ${one.ticket_id}  ${oneLine(one.summary)}  (${seen(one)})`),
];

/** @param {{ json?: boolean, url?: string }} options */
export const run = ({ json, url }) =>
  withTarget({ url }, async (post) => {
    const stats = await readWhole((args) => callTool(post, "get_kb_stats", args));
    if (json) return showJson(stats);
    const hours = stats.avg_resolution_hours;
    show([
      `${counted(stats.total_records, "record")}, ${stats.pending.toLocaleString("en")} without a vector`,
      ...(hours ? [`Resolved in ${hours} hours on average`] : []),
      ...(stats.sources ?? []).map(describeSync),
      ...usageLines(stats.usage_by_week ?? []),
      ...unansweredLines(stats.unanswered_failures ?? []),
      ...Object.entries(stats)
        .filter(([key]) => key.startsWith("by_"))
        .flatMap(linesOf),
    ]);
  });
