// Reaching a server over HTTP.
import { sleep } from "../../shim/common/time.js";
import { proxiedFetch } from "../../plugin/client/proxy.js";
import { retryAfter } from "../retry-after.js";
import { tell, UsageError } from "../terminal.js";

/** @import { Post } from "../../shim/common/core/abi.js" */

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const TIMEOUT_MS = 120_000;
const ONCE_TIMEOUT_MS = 30_000;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

/**
 * @param {string} address a server's origin or its /mcp endpoint
 * @returns {string} what its routes hang from, with no closing slash
 */
export function serverRoot(address) {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.password || url.username) {
    throw new UsageError(
      "The server's address must be a URL such as https://casebook.example.com.",
    );
  }
  return url.origin + url.pathname.replace(/((\/team)?\/mcp)?\/*$/, "");
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {Record<string, string>}
 */
export function tokenHeaders(env) {
  const token = env.CASEBOOK_TOKEN?.trim();
  if (token && !/^[ -~]+$/.test(token))
    throw new Error("CASEBOOK_TOKEN holds a line break or a character that no token has.");
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/**
 * @param {string} root
 * @param {string} route
 * @param {{ method: string, headers?: Record<string, string>, body: Uint8Array }} init
 * @param {number} timeoutMs
 */
async function request(root, route, { method, headers, body }, timeoutMs) {
  try {
    const response = await proxiedFetch(root + route, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      ...(body.length > 0 && { body }),
      signal: AbortSignal.timeout(timeoutMs),
    });
    const askedMs = (retryAfter(response.headers.get("retry-after")) ?? 0) * 1000;
    return { status: response.status, body: await response.bytes(), askedMs };
  } catch (cause) {
    const { code, message } = Object(Object(cause).cause ?? cause);
    const reason = typeof code === "string" && !code.startsWith("ERR_PROXY") ? code : message;
    throw new Error(`${root} cannot be reached (${reason}). Is the server running?`, { cause });
  }
}

/**
 * Without a retry: for a probe, or a change that must not be made twice.
 * @param {string} root
 * @param {Record<string, string>} [headers]
 * @param {string} [method] of a request that has no body
 * @returns {Post}
 */
export const sendOnce =
  (root, headers, method = "GET") =>
  (path, query, body) => {
    const init = { method: body.length > 0 ? "POST" : method, headers, body };
    return request(root, path + query, init, ONCE_TIMEOUT_MS);
  };

/**
 * Whatever is sent through this may safely be sent twice.
 * @param {string} root
 * @param {Record<string, string>} headers
 * @returns {Post}
 */
export const remotePost = (root, headers) => async (path, query, body) => {
  const send = () => request(root, path + query, { method: "POST", headers, body }, TIMEOUT_MS);
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const reply = await send().catch(() => undefined);
    if (reply && !PASSING_STATUSES.includes(reply.status)) return reply;
    const backOffMs = FIRST_WAIT_MS * 2 ** (attempt - 1);
    const waitMs = Math.min(Math.max(reply?.askedMs ?? 0, backOffMs), TIMEOUT_MS);
    if (reply)
      tell(`The server answered HTTP ${reply.status}. Trying again in ${waitMs / 1000} s.`);
    await sleep(waitMs);
  }
  return send();
};
