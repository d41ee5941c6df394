// Who a request is from, and whether they are within their rate limit.
import { bearerToken, hashToken, isAccessToken, isMemberToken, sessionSecret } from "./tokens.js";

/** @import { Refusal, TeamCaller } from "../core/abi.js" */
/** @import { Incoming, Site } from "./http.js" */

/** @typedef {{ caller?: TeamCaller, refusal?: Refusal }} Admission */

const REQUESTS_A_SIGN_IN = 5;

/**
 * Counts a request.
 * @param {Site} site
 * @param {string} key
 * @param {number} limit
 * @returns {Refusal | undefined}
 */
function count({ limiter }, key, limit) {
  const waitSeconds = limiter.take(key, limit);
  return waitSeconds > 0 ? { reason: "rate", limit, waitSeconds } : undefined;
}

/**
 * Each look-up is a billed call to the directory. So a wrong token is remembered for a minute, and
 * an address that has sent too many different ones waits, but with a token that is in use.
 * @param {Site} site
 * @param {string} sha256
 * @param {string} address
 * @param {() => Promise<TeamCaller | undefined>} ask
 * @returns {Promise<Admission>}
 */
async function lookUp(site, sha256, address, ask) {
  const { limiter } = site;
  const { rateLimit } = site.core.settings;
  const [guesses, wrong] = [`guesses ${address}`, `wrong ${sha256}`];
  if (limiter.count(wrong) > 0) return {};
  if (rateLimit > 0 && limiter.count(guesses) >= rateLimit && !limiter.count(`token ${sha256}`))
    return { refusal: count(site, guesses, rateLimit) };
  const caller = await ask();
  if (!caller) for (const key of [guesses, wrong]) limiter.take(key, rateLimit);
  return { caller };
}

/**
 * @param {Site} site
 * @param {Incoming} request
 * @param {string} address
 * @param {string} [metadata] the route's, if it takes access tokens
 * @returns {Promise<Admission>}
 */
export async function admit(site, request, address, metadata) {
  const { core, grants, members, signIn, owner } = site;
  if (owner) return { caller: owner };
  const { rateLimit, tokenRateLimit } = core.settings;
  const bearer = bearerToken(request.headers.get("authorization"));
  // Only the server's own page may use a browser's session, and no page can forge this header.
  const ownPage = signIn && metadata && request.headers.get("sec-fetch-site") === "same-origin";
  const token = bearer || (ownPage ? sessionSecret(request.headers) : "");
  const ofMember = isMemberToken(token);
  const ofClient = signIn && metadata && (!bearer || isAccessToken(token));
  // A server with no list ignores the header, so that it serves the public tools to every client.
  if (!token || !(ofMember || ofClient || grants.length > 0))
    return { refusal: count(site, `ip ${address}`, rateLimit) };

  // Comparing hashes leaks nothing of a token through timing. An access token is right or wrong
  // for one of the server's addresses.
  const sha256 = await hashToken(ofClient ? `${metadata} ${token}` : token);
  /** @type {Admission} */
  let found = { caller: grants.find((grant) => grant.sha256.toLowerCase() === sha256) };
  if (ofClient) {
    found = await lookUp(site, sha256, address, () =>
      signIn.identify(new URL(request.url).origin, token),
    );
  } else if (ofMember && !found.caller) {
    found = await lookUp(site, sha256, address, () => members.identify(sha256));
  }
  if (found.caller) return { ...found, refusal: count(site, `token ${sha256}`, tokenRateLimit) };
  return {
    refusal: found.refusal ??
      count(site, `ip ${address}`, rateLimit) ?? { reason: "token", metadata },
  };
}

/**
 * One sign-in takes several requests, and a whole office may share an address.
 * @param {Site} site
 * @param {string} address
 */
export const admitToSignIn = (site, address) =>
  count(site, `sign-in ${address}`, site.core.settings.rateLimit * REQUESTS_A_SIGN_IN);
