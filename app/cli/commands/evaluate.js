// `casebook evaluate`
import { describeEvaluation, tally } from "../evaluation.js";
import { ask } from "../../reply.js";
import { withTarget } from "../../client/target.js";
import { counted, progressBar, show, showJson, tell } from "../../terminal.js";

const SEARCHES_A_LINE = 100;

/**
 * @param {import("../../../shim/common/core/abi.js").Post} post
 * @param {string[]} queries
 */
async function replay(post, queries) {
  const bar = progressBar("Replaying");
  const outcomes = [];
  for (const query of queries) {
    outcomes.push(await ask(post, `/evaluate?${query}`));
    bar.show(outcomes.length / queries.length);
    if (!process.stderr.isTTY && outcomes.length % SEARCHES_A_LINE === 0)
      tell(`Replayed ${outcomes.length} of ${queries.length}`);
  }
  bar.end();
  return outcomes;
}

/** @param {{ limit?: string, json?: boolean, url?: string }} options */
export const run = ({ limit, json, url }) =>
  withTarget({ url, encodes: true }, async (post) => {
    const query = new URLSearchParams(limit === undefined ? {} : { limit });
    const { keys, reports = [], ...plan } = await ask(post, `/evaluate?${query}`);
    if (keys.length > 0) tell(`Replaying ${counted(keys.length, "duplicate")}`);
    const ofLinks = await replay(
      post,
      keys.map((/** @type {number} */ key) => `key=${key}`),
    );
    if (reports.length > 0) tell(`Replaying ${counted(reports.length, "reported outcome")}`);
    const ofReports = await replay(
      post,
      reports.map((/** @type {number[]} */ [key, number]) => `key=${key}&report=${number}`),
    );
    const evaluation = tally(plan, ofLinks, ofReports);
    if (json) showJson(evaluation);
    else show(describeEvaluation(evaluation));
  });
