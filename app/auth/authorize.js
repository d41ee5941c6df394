// Signing in a client, which needs consent, or the page, which needs none.
import { authorizationErrorRedirect } from "@cloudflare/workers-oauth-provider";
import { newSecret } from "../../shim/common/http/tokens.js";
import { browserHash, destination, formOf, startSession } from "./browser.js";
import { consentPage, onwardPage, refusedPage, signedOutPage } from "./pages.js";
import { addressFor, blameProvider, claimsFor, newAttempt } from "./provider.js";

/** @import { AuthRequest } from "@cloudflare/workers-oauth-provider" */
/** @import { Visit } from "./server.js" */

// It is in every token, so it is kept short. It is no secret.
const GRANT_ID_DIGITS = 32;

const SWITCH = "another-account";

/** @param {string} again an address with a query, which starts a sign-in */
const switched = (again) => (again.endsWith(SWITCH) ? again : `${again}&${SWITCH}`);

/**
 * @param {Visit} visit
 * @param {{ request: AuthRequest, headers?: Headers }} begun
 * @param {{ again: string, rights?: string, next?: string }} kept `next` is for the page's session
 */
async function askProvider(visit, { request, headers }, kept) {
  const attempt = newAttempt();
  const upstream = await visit.oauth.beginUpstream(request, {
    data: { attempt, ...kept },
    headers,
  });
  const address = await addressFor(
    visit,
    attempt,
    upstream.state,
    kept.again.endsWith(SWITCH),
  ).catch(blameProvider(kept.again));
  return onwardPage(address, upstream.headers);
}

/**
 * Where the page sends someone to sign in.
 * @param {Visit} visit
 */
export async function signIn(visit) {
  const { searchParams } = visit.url;
  const next = destination(searchParams.get("next"));
  if (visit.settings.mode === "invite") return signedOutPage(next);
  const plain = `/sign-in?${new URLSearchParams({ next })}`;
  const again = searchParams.has(SWITCH) ? switched(plain) : plain;
  // There is no client, and the library only keeps this for the callback.
  return askProvider(visit, { request: /** @type {AuthRequest} */ ({}) }, { again, next });
}

/** @param {Visit} visit */
async function askConsent({ request, url, oauth, members }) {
  const asked = await oauth.parseAuthRequest(request);
  const {
    caller,
    choices = [],
    chosen,
  } = members.signIn({
    step: "offer",
    sha256: await browserHash(request),
    scope: asked.scope,
  });
  const again = url.pathname + url.search;
  if (choices.length === 0) return signedOutPage(again);
  const client = await oauth.describeConsent(asked);
  const { handle, headers } = await oauth.beginConsent(asked);
  return consentPage({ client, caller, choices, chosen, handle, again }, headers);
}

/**
 * @param {Visit} visit
 * @param {{ request: AuthRequest, headers: Headers }} approved
 * @param {{ rights: string, sha256?: string, claims?: object }} person
 * @param {string} again
 */
async function grant({ oauth, members }, { request, headers }, person, again) {
  const { clientName: client } = await oauth.describeConsent(request);
  const fresh = (await newSecret()).sha256.slice(0, GRANT_ID_DIGITS);
  const { scope, refusal } = members.signIn({ step: "consent", ...person, client, fresh });
  if (!scope) {
    const back = authorizationErrorRedirect(request, "access_denied");
    return refusal
      ? refusedPage(refusal, switched(again), back, headers)
      : signedOutPage(again, 403);
  }
  const { redirectTo } = await oauth.completeAuthorization({
    request,
    userId: fresh,
    scope: [...scope, ...request.scope.filter((name) => name === "offline_access")],
    metadata: {},
    props: {},
  });
  return onwardPage(redirectTo, headers);
}

/** @param {Visit} visit */
export async function authorize(visit) {
  const { request, oauth, settings } = visit;
  if (request.method !== "POST") return askConsent(visit);
  const form = await formOf(request);
  const handle = form.get("handle") ?? "";
  if (form.get("decision") !== "allow") {
    const { redirectTo, headers } = await oauth.denyConsent(request, handle);
    headers.delete("Location");
    return onwardPage(redirectTo, headers);
  }
  const approved = await oauth.approveConsent(request, handle);
  const rights = form.get("rights") ?? "";
  const again = destination(form.get("again"));
  if (settings.mode === "oidc") return askProvider(visit, approved, { again, rights });
  return grant(visit, approved, { rights, sha256: await browserHash(request) }, again);
}

/**
 * Where the company's provider sends the person back.
 * @param {Visit} visit
 */
export async function callback(visit) {
  const returned = await visit.oauth.finishUpstream(visit.request);
  const { request, headers } = returned;
  const { attempt, again, rights, next } = Object(returned.data);
  if (visit.url.searchParams.get("error") === "access_denied") {
    const back = next ? "/" : authorizationErrorRedirect(request, "access_denied");
    const reason = "Your company's provider did not sign you in, or you cancelled there.";
    return refusedPage(reason, switched(again), back, headers);
  }
  const claims = await claimsFor(visit, attempt).catch(blameProvider(again));
  if (!next) return grant(visit, returned, { rights, claims }, again);
  const { response, refusal = "" } = await startSession(
    visit,
    { step: "session", claims },
    next,
    headers,
  );
  return response ?? refusedPage(refusal, switched(again), "/", headers);
}
