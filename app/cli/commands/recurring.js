// `casebook recurring`
import { answerLines, linkLines, oneLine, seen } from "../../client/hits.js";
import { withTarget } from "../../client/target.js";
import { counted, show, showJson, tell } from "../../terminal.js";
import { callTool } from "../../client/tool-call.js";

/** @param {Record<string, any>} group */
function linesOf(group) {
  const { count, total, came_back: cameBack } = group;
  const facts = [
    `${seen({ ...group, count: total })}.`,
    count < total && `${counted(count - 1, "recurrence")} fell in this period.`,
    cameBack && "It came back after its fix.",
  ];
  return [
    "",
    `${group.ticket_id}  ${oneLine(group.summary)}`,
    `  ${facts.filter(Boolean).join(" ")}`,
    ...answerLines(group),
    ...linkLines(group),
  ];
}

/** @param {Record<string, any>} group */
const likelyLines = (group) => [
  "",
  ...[group, ...group.others.toReversed()].map(
    ({ ticket_id: id, summary }) => `${id}  ${oneLine(summary)}`,
  ),
  `  ${seen(group)}.`,
];

/** @param {{ "error-type"?: string, json?: boolean, url?: string }} options */
export const run = ({ "error-type": errorType, json, url, ...others }) =>
  withTarget({ url }, async (post) => {
    const reply = await callTool(post, "recurring_failures", { error_type: errorType, ...others });
    if (json) return showJson(reply);
    const {
      message,
      total,
      from,
      to,
      groups,
      notice,
      next_offset: next,
      likely_groups: likely = [],
    } = reply;
    show([
      message ?? `${counted(total, "failure")} recurred from ${from} to ${to}.`,
      ...groups.flatMap(linesOf),
      ...(likely.length
        ? ["", "Likely groups, which nobody has linked. They may be different failures."]
        : []),
      ...likely.flatMap(likelyLines),
    ]);
    if (next) tell(`\nFor more, pass --offset ${next}.`);
    if (notice) tell(notice);
  });
