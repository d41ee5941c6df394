// Reaching a server over HTTP, with retries.
import { sleep } from "../../shim/common/time.js";
import { proxiedFetch } from "../../plugin/client/proxy.js";
import { retryAfter } from "../retry-after.js";
import { tell, UsageError } from "../terminal.js";

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const TIMEOUT_MS = 120_000;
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

/** @param {unknown} error as a request throws it */
export function reasonOf(error) {
  const { code, message } = Object(Object(error).cause ?? error);
  return typeof code === "string" && !code.startsWith("ERR_PROXY") ? code : message;
}

/**
 * Whatever is sent through this may safely be sent twice.
 * @param {string} root
 * @param {Record<string, string>} headers
 * @returns {import("../../shim/common/core/abi.js").Post}
 */
export const remotePost = (root, headers) => async (path, query, body) => {
  for (let attempt = 1; ; attempt++) {
    let waitMs = FIRST_WAIT_MS * 2 ** (attempt - 1);
    try {
      const response = await proxiedFetch(root + path + query, {
        method: "POST",
        headers: { "Content-Type": "application/json", ...headers },
        body,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const reply = { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
      if (attempt === ATTEMPTS || !PASSING_STATUSES.includes(reply.status)) return reply;
      const askedMs = (retryAfter(response.headers.get("retry-after")) ?? 0) * 1000;
      waitMs = Math.min(Math.max(askedMs, waitMs), TIMEOUT_MS);
      tell(`The server answered HTTP ${reply.status}. Trying again in ${waitMs / 1000} s.`);
    } catch (cause) {
      if (attempt === ATTEMPTS) {
        throw new Error(`${root} cannot be reached (${reasonOf(cause)}). Is the server running?`, {
          cause,
        });
      }
    }
    await sleep(waitMs);
  }
};
