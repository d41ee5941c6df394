// Speaks to the server like any other client, with the browser's session or a pasted token.
import { readWhole } from "../client/whole-reply.js";
import { httpProblem, Problem, toolProblem } from "./problems.js";
import { forgetToken, pastedToken } from "./token.js";

/** @typedef {Record<string, any>} Item a part of a reply, as docs/tools.md describes it */
/** @typedef {{ team: string, name: string, rights: string, sign_in: string }} Caller */

const TIMEOUT_MS = 60_000;

/** Fires `joined`, `left`, and `ended` when the server stops accepting this browser. */
export const access = new EventTarget();
let isSignedIn = false;
access.addEventListener("left", () => (isSignedIn = false));

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {string} token
 */
export const send = (path, body, token) =>
  fetch(path, {
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(({ name }) => {
    const cause = name === "TimeoutError" ? "did not answer within a minute" : "cannot be reached";
    throw new Problem(`The server ${cause}. Check your connection, and try again.`, {
      retry: true,
    });
  });

/**
 * @param {string} path
 * @param {object} [body]
 */
async function sendSigned(path, body) {
  const token = pastedToken();
  const response = await send(path, body, token);
  if (response.status === 401 && (isSignedIn || token) && token === pastedToken()) {
    isSignedIn = false;
    if (token) forgetToken();
    access.dispatchEvent(new Event("ended"));
  }
  return response;
}

/**
 * @param {Response} response
 * @returns {Promise<Item>}
 */
export async function read(response) {
  const json = await response.json().catch(() => undefined);
  if (response.ok && json) return json;
  throw httpProblem(response, json?.error?.message ?? json?.error);
}

/**
 * @param {string} path
 * @param {object} [body] makes it a POST
 */
export const request = async (path, body) => read(await sendSigned(path, body));

/**
 * @param {string} name
 * @param {object} [args]
 * @param {object} [_meta]
 * @returns {Promise<any>}
 */
export async function call(name, args = {}, _meta) {
  const message = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args, _meta },
  };
  const { result, error } = await request(isSignedIn ? "/team/mcp" : "/mcp", message);
  if (error) throw toolProblem(error.message);
  const [{ text }] = result.content;
  const data = result.isError ? { error: text } : JSON.parse(text);
  if (data.error) throw toolProblem(data.error);
  return data;
}

/**
 * A reply that may come in parts.
 * @param {string} name
 * @param {object} [args]
 */
export const callWhole = (name, args) => readWhole((part) => call(name, part), args);

export const loadStatistics = () => callWhole("get_kb_stats");

/** @type {(ticket_id: string, revision?: number | string) => Promise<Item>} */
export const readRecord = (ticket_id, revision) =>
  callWhole("get_analysis", { ticket_id, revision, revisions: true, outcome: true });

/**
 * On the local host, a caller needs no token.
 * @returns {Promise<{ caller?: Caller, canSignIn?: boolean }>}
 */
export async function whoAmI() {
  const response = await sendSigned("/team/me");
  if (response.status === 401)
    return { canSignIn: response.headers.get("WWW-Authenticate")?.includes("resource_metadata") };
  const caller = /** @type {Caller} */ (await read(response));
  isSignedIn = true;
  return { caller, canSignIn: caller.sign_in !== "off" };
}
