// Signing a person in at the company's OpenID Connect provider.
import * as oauth from "oauth4webapi";

/** @import { Visit } from "./server.js" */
/** @typedef {ReturnType<typeof newAttempt>} Attempt */

const TIMEOUT_MS = 10_000;

/** The provider is down, refused us, or answered what the standard forbids. */
export class ProviderError extends Error {
  /**
   * @param {any} cause of a failed step at the provider
   * @param {string} again the address that starts the sign-in anew
   */
  constructor(cause, again) {
    // Only a standard error code is repeated, since a visitor can put any text in the address.
    const code = /^[a-z_]{1,40}$/.test(cause?.error ?? "") ? ` (${cause.error})` : "";
    super(`${cause?.message}${code}`, { cause });
    const isDown = !String(cause?.code).startsWith("OAUTH_") || cause.cause?.status >= 500;
    const fault = code
      ? `refused this sign-in${code}`
      : isDown
        ? "did not answer"
        : "gave an answer that this server cannot accept";
    this.advice = `Your company's provider ${fault}. If it goes on, tell whoever runs this server, whose log has the details.`;
    this.again = again;
  }
}

/** @type {(again: string) => (cause: unknown) => Promise<never>} */
export const blameProvider = (again) => (cause) => Promise.reject(new ProviderError(cause, again));

/** The secrets that tie the provider's answer to this one sign-in. */
export const newAttempt = () => ({
  verifier: oauth.generateRandomCodeVerifier(),
  nonce: oauth.generateRandomNonce(),
});

/** @param {Visit} visit */
async function discover({ settings, url }) {
  const issuer = new URL(settings.issuer);
  const options = {
    signal: () => AbortSignal.timeout(TIMEOUT_MS),
    [oauth.allowInsecureRequests]: ["localhost", "127.0.0.1", "[::1]"].includes(issuer.hostname),
  };
  return {
    provider: await oauth.processDiscoveryResponse(
      issuer,
      await oauth.discoveryRequest(issuer, options),
    ),
    client: { client_id: settings.clientId },
    redirectUri: `${url.origin}/oauth/callback`,
    options,
  };
}

/**
 * The address of the provider's sign-in page.
 * @param {Visit} visit
 * @param {Attempt} attempt
 * @param {string} state
 * @param {boolean} switching whether the provider must let the person choose another account
 */
export async function addressFor(visit, { verifier, nonce }, state, switching) {
  const { provider, client, redirectUri } = await discover(visit);
  const address = new URL(provider.authorization_endpoint ?? "");
  const parameters = {
    ...client,
    response_type: "code",
    redirect_uri: redirectUri,
    scope: visit.settings.scopes,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    nonce,
    state,
    ...(switching && { prompt: visit.settings.switchPrompt }),
  };
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  return address.href;
}

/**
 * Providers disagree on how a secret is escaped in the Basic header, so the body is preferred.
 * @param {oauth.AuthorizationServer} provider
 * @param {string} [secret]
 */
function authentication(provider, secret) {
  if (!secret) return oauth.None();
  return provider.token_endpoint_auth_methods_supported?.includes("client_secret_post")
    ? oauth.ClientSecretPost(secret)
    : oauth.ClientSecretBasic(secret);
}

/**
 * What the provider says of the person who came back from there.
 * @param {Visit} visit
 * @param {Attempt} attempt
 */
export async function claimsFor(visit, { verifier, nonce }) {
  const { provider, client, redirectUri, options } = await discover(visit);
  // The OAuth server's library has matched the state to this browser already.
  const answer = oauth.validateAuthResponse(provider, client, visit.url, oauth.skipStateCheck);
  const secret = authentication(provider, visit.settings.clientSecret);
  const tokens = await oauth.processAuthorizationCodeResponse(
    provider,
    client,
    await oauth.authorizationCodeGrantRequest(
      provider,
      client,
      secret,
      answer,
      redirectUri,
      verifier,
      options,
    ),
    { expectedNonce: nonce, requireIdToken: true },
  );
  const identity = /** @type {oauth.IDToken} */ (oauth.getValidatedIdTokenClaims(tokens));
  if (!provider.userinfo_endpoint) return identity;
  const profile = await oauth.processUserInfoResponse(
    provider,
    client,
    identity.sub,
    await oauth.userInfoRequest(provider, client, tokens.access_token, options),
  );
  // An address and its flag must come from the same place.
  const { email, email_verified } =
    identity.email && "email_verified" in identity ? identity : profile;
  return { ...profile, ...identity, email, email_verified };
}
