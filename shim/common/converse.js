// Takes one message to its answer, meeting the core's needs on the way.
import { NO_BYTES } from "./core.js";
import { fetchFor } from "./fetching.js";

/** @import { Answer, Caller, Database, Need, Transport } from "./abi.js" */
/** @import { Core } from "./core.js" */

/**
 * @param {Core} core
 * @param {Need} need
 */
function meet(core, need) {
  if ("fetch" in need) return fetchFor(core, need);
  return new Promise((resolve) => setTimeout(resolve, need.wait));
}

/**
 * The core counts a request's rounds and fetches, and answers with what it has when they run out.
 * @param {Core} core
 * @param {Transport} transport
 * @param {Uint8Array} message unparsed
 * @param {{ caller: Caller, database: Database, space: number }} [team] none for a stranger
 * @returns {Promise<Answer>}
 */
export async function converse(core, transport, message, team) {
  for (let resumed = NO_BYTES; ;) {
    const asked = { ...transport, now: Date.now(), caller: team?.caller, space: team?.space };
    const { head, body } = core.call("answer", asked, message, resumed, team?.database);
    if (!("needs" in head)) return { ...head, body };
    resumed = body;
    await Promise.all(head.needs.map((need) => meet(core, need)));
  }
}
