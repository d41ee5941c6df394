// One GET from the hub: through the environment's proxy, past redirects, and with its token.
import { agentFor, send } from "../../plugin/client/proxy.js";
import { retryAfter } from "../retry-after.js";

/** @import http from "node:http" */

const MOST_REDIRECTS = 10;

/**
 * HF_TOKEN goes to the origin of `start` alone, and never to the store that the hub redirects to.
 * @param {string} start
 * @param {Record<string, string | undefined>} env
 * @param {AbortSignal} signal
 * @returns {Promise<http.IncomingMessage>}
 */
export async function hubGet(start, env, signal) {
  const token = env.HF_TOKEN?.trim();
  let url = new URL(start);
  const hub = url.origin;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const headers = {
      "User-Agent": "casebook",
      ...(token && url.origin === hub && { Authorization: `Bearer ${token}` }),
    };
    const response = await send(url, { agent: agentFor(url, env), headers, signal });
    const { statusCode = 0, headers: answered } = response;
    if (statusCode < 300 || statusCode > 399 || !answered.location) return response;
    response.destroy();
    url = new URL(answered.location, url);
  }
  throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
}

/**
 * How long a 429 asks its client to wait.
 * @param {http.IncomingHttpHeaders} headers
 * @returns {number | undefined} seconds
 */
export function askedWait(headers) {
  // The hub's own header reads `"resolvers";r=0;t=55`, where t is the rest of the window.
  const window = /;\s*t=(\d+)/.exec(`${headers.ratelimit}`)?.[1];
  return retryAfter(headers["retry-after"] ?? window);
}
