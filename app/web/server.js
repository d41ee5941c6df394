// Speaks to the server like any other client, with the browser's session or a pasted token.
import { httpProblem, Problem, toolProblem } from "./problems.js";

/** @typedef {Record<string, any>} Item a part of a reply, as docs/tools.md describes it */
/** @typedef {{ team: string, name: string, rights: string, sign_in: string }} Caller */

const TIMEOUT_MS = 60_000;
const TOKEN = "casebook-token";

/** Fires `joined`, `left`, and `ended` when the server stops accepting this browser. */
export const access = new EventTarget();
let isSignedIn = false;
access.addEventListener("left", () => (isSignedIn = false));

/** All tabs share it, as they share a session's cookie. */
export const pastedToken = () => localStorage.getItem(TOKEN) ?? "";

/** @param {string} token an empty one forgets it */
export const keepToken = (token) =>
  token ? localStorage.setItem(TOKEN, token) : localStorage.removeItem(TOKEN);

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
    keepToken("");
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
 * @returns {Promise<any>}
 */
export async function call(name, args = {}) {
  const message = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args },
  };
  const { result, error } = await request(isSignedIn ? "/team/mcp" : "/mcp", message);
  if (error) throw toolProblem(error.message);
  const [{ text }] = result.content;
  const data = result.isError ? { error: text } : JSON.parse(text);
  if (data.error) throw toolProblem(data.error);
  return data;
}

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
