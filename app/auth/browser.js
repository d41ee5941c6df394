// What a browser sends to a page, and the cookie that names its session.
import { hashToken, newSecret, sessionSecret } from "../../shim/common/http/tokens.js";

/** @import { Visit } from "./server.js" */

/**
 * @param {Request} request
 * @returns {Promise<string>} by which the core knows the browser
 */
export const browserHash = (request) => hashToken(sessionSecret(request.headers));

/** @param {Request} request */
export const formOf = async (request) => new URLSearchParams(await request.text());

/**
 * Signs the browser in, if the core agrees, and sends it to `next`.
 * @param {Visit} visit
 * @param {{ step: "join", sha256: string } | { step: "session", claims: object }} proof
 * @param {string} next
 * @returns {Promise<{ response?: Response, refusal?: string }>}
 */
export async function startSession({ request, members }, proof, next, headers = new Headers()) {
  const [secret, replaces] = await Promise.all([newSecret(), browserHash(request)]);
  const { caller, seconds, refusal } = members.signIn({ ...proof, fresh: secret.sha256, replaces });
  if (!caller) return { refusal };
  // It is Lax, because a client sends its user here from another site.
  headers.append(
    "Set-Cookie",
    `__Host-casebook=${secret.text}; Max-Age=${seconds}; Path=/; HttpOnly; Secure; SameSite=Lax`,
  );
  headers.set("Location", next);
  return { response: new Response(null, { status: 303, headers }) };
}

/**
 * Where to go after signing in. It is a screen of the page or a client's consent, and nowhere else.
 * @param {string | null} asked
 */
export const destination = (asked) =>
  asked && /^\/(#|oauth\/authorize\?)[!-~]*$/.test(asked) ? asked : "/#/account";
