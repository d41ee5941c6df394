// `casebook search TEXT`
import { findingLines } from "../../client/findings.js";
import { answerLines, linkLines, oneLine, seen } from "../../client/hits.js";
import { withTarget } from "../../client/target.js";
import { counted, show, showJson, tell } from "../../terminal.js";
import { asQuery, readText } from "../text-input.js";
import { callTool } from "../../client/tool-call.js";

/** @param {Record<string, any>} hit */
function linesOf(hit) {
  const marks = [
    `score ${hit.score.toFixed(2)}`,
    hit.repository,
    hit.created_date,
    hit.status,
    hit.verdict,
    hit.same_signature && "same stack trace",
    hit.not_the_same && "reported as another failure",
  ];
  const { group } = hit;
  const matched =
    group?.matched && group.matched !== hit.ticket_id ? `; ${group.matched} matched` : "";
  return [
    "",
    `${hit.ticket_id}  ${oneLine(hit.summary)}  (${marks.filter(Boolean).join(", ")})`,
    ...(group?.count > 1 ? [`  ${seen(group)}${matched}.`] : []),
    ...(hit.reason ? [`  ${oneLine(hit.reason)}`] : []),
    ...findingLines(hit).map((line) => `  ${oneLine(line)}`),
    ...answerLines(hit),
    ...linkLines(hit),
  ];
}

/** @param {Record<string, any>} suspect */
const suspectLines = ({ ticket_id, summary, date, files, link }) => [
  "",
  `Suspect: ${ticket_id}  ${oneLine(summary)}  (${date})`,
  `  Changed ${oneLine(files.join(", "))}: ${oneLine(link)}`,
];

/**
 * @param {{ limit?: string, "error-type"?: string, json?: boolean, url?: string, ranking?: string, encoding?: string, "no-collapse"?: boolean }} options
 * @param {string[]} words
 */
export async function run(
  { limit, "error-type": errorType, json, url, encoding, "no-collapse": separate, ...others },
  words,
) {
  const query = asQuery(await readText(words, "a text to search for", { encoding }));
  const encodes = (others.ranking ?? "semantic") === "semantic";
  return withTarget({ url, encodes }, async (post) => {
    const reply = await callTool(post, "search_similar", {
      query,
      top_k: limit,
      error_type: errorType,
      collapse: separate ? false : undefined,
      ...others,
    });
    if (json) return showJson(reply);
    show([
      `Match: ${reply.match}. ${reply.message}`,
      ...reply.results.flatMap(linesOf),
      ...(reply.suspects ?? []).flatMap(suspectLines),
    ]);
    if (reply.ranking === "semantic" && reply.pending > 0) {
      tell(`\n${counted(reply.pending, "record")} still without a vector ranked by words alone.`);
    }
  });
}
