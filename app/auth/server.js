// The OAuth server, inside the members' object. A library speaks the protocol, and the core decides
// who gets in. Each grant stands on one credential of a member, whose hash is the library's user id.
import {
  AuthorizationError,
  CimdFetchError,
  OAuthAuthorizationServer,
  OAuthError,
  OAuthResourceServer,
} from "@cloudflare/workers-oauth-provider";
import { hashToken, isMemberToken } from "../../shim/common/http/tokens.js";
import { log } from "../../shim/common/log.js";
import { authorize, callback, signIn } from "./authorize.js";
import { clientIdsOf, isPrivateAddress } from "./client-address.js";
import { invite } from "./invite.js";
import { problemPage } from "./pages.js";
import { ProviderError } from "./provider.js";
import { OAuthStorage } from "./storage.js";

/** @import { OAuthHelpers, TokenExchangeCallbackOptions } from "@cloudflare/workers-oauth-provider" */
/** @import { Members } from "../../shim/common/core/members.js" */

/**
 * One request to a page.
 * @typedef {object} Visit
 * @property {Request} request
 * @property {URL} url
 * @property {OAuthHelpers} oauth
 * @property {Members} members
 * @property {import("../../shim/common/core/abi.js").SignInSettings & { clientSecret?: string }} settings
 */

/** @type {Record<string, (visit: Visit) => Promise<Response>>} by their names in routes.c */
const PAGES = { authorize, callback, invite, signIn };

// Anyone may register a client, and each is rows of the quota that the teams write from.
const REGISTRATIONS_A_DAY = 2000;
const DAY_SECONDS = 86_400;

/** @param {string} origin */
const resourceAt = (origin) => `${origin}/team/mcp`;

/**
 * @param {unknown} error
 * @returns {Promise<Response> | Response} unless it is a fault of ours, which is thrown again
 */
function explain(error) {
  if (error instanceof AuthorizationError) {
    if (error.redirectTo) return Response.redirect(error.redirectTo, 302);
    const cause = `${error.description.replace(/; start again$/, "")}.`;
    return problemPage(400, "This sign-in cannot go on", cause);
  }
  if (error instanceof CimdFetchError) {
    log("warning", "A client's metadata document could not be used", { cause: error.reason });
    return problemPage(400, "This app could not be verified", "Its description could not be read.");
  }
  if (!(error instanceof ProviderError)) throw error;
  log("error", "The OIDC provider could not be used", { cause: error.message });
  return problemPage(502, "Your company's sign-in failed", error.advice, error.again);
}

export class SignInServer {
  #members;
  #env;
  /** @type {{ origin: string, server: OAuthAuthorizationServer } | undefined} */
  #last;

  /**
   * @param {Members} members
   * @param {SqlStorage} sql
   */
  constructor(members, sql) {
    this.#members = members;
    const storage = new OAuthStorage(sql, (key) => {
      // The library has no hook for a grant that it revokes, but its keys are a documented format.
      const [kind, sha256] = key.split(":");
      if (kind === "grant") members.signIn({ step: "disconnect", sha256 });
    });
    this.#env = { OAUTH_KV: storage };
  }

  /** @param {TokenExchangeCallbackOptions} exchange */
  #exchange({ grantType, userId }) {
    const step = grantType === "authorization_code" ? "redeem" : "refresh";
    const { caller, seconds } = this.#members.signIn({ step, sha256: userId });
    if (!caller) throw new OAuthError("invalid_grant", { description: "This sign-in has ended" });
    return { refreshTokenTTL: seconds, refreshTokenIdleTTL: seconds };
  }

  async #countRegistration() {
    const storage = this.#env.OAUTH_KV;
    const key = `registrations:${Math.floor(Date.now() / 1000 / DAY_SECONDS)}`;
    const count = Number(await storage.get(key));
    if (count < REGISTRATIONS_A_DAY)
      return storage.put(key, String(count + 1), { expirationTtl: DAY_SECONDS });
    const description = "Too many clients have registered today. Try again after 00:00 UTC.";
    return { code: "temporarily_unavailable", description, status: 429 };
  }

  /** @param {string} origin each of a Worker's addresses is its own issuer and audience */
  #serverAt(origin) {
    if (this.#last?.origin === origin) return this.#last.server;
    const server = new OAuthAuthorizationServer({
      issuer: origin,
      resources: [resourceAt(origin)],
      authorizeEndpoint: "/oauth/authorize",
      clientRegistrationEndpoint: "/oauth/register",
      scopesSupported: ["read", "write", "admin", "offline_access"],
      clientIdMetadataDocumentEnabled: true,
      clientRegistrationCallback: () => this.#countRegistration(),
      tokenExchangeCallback: (exchange) => this.#exchange(exchange),
      onError: ({ code, internal }) =>
        log("info", "An OAuth request was refused", { code, cause: internal?.reason ?? "" }),
    });
    this.#last = { origin, server };
    return server;
  }

  /**
   * @param {string} origin
   * @param {string} token an access token, or a session's secret
   */
  async identify(origin, token) {
    if (isMemberToken(token))
      return this.#members.signIn({ step: "cookie", sha256: await hashToken(token) }).caller;
    const valid = await this.#serverAt(origin).validateToken(resourceAt(origin), token, this.#env);
    if (!valid) return undefined;
    return this.#members.signIn({ step: "client", sha256: valid.userId, scope: valid.scope })
      .caller;
  }

  /**
   * @param {string} handler
   * @param {Request} request
   * @param {Visit["settings"]} settings
   */
  async fetch(handler, request, settings) {
    const url = new URL(request.url);
    if (settings.problem) {
      const cause = `${settings.problem} Whoever runs this server must mend that setting.`;
      return problemPage(503, "Nobody can sign in just now", cause);
    }
    if ((await clientIdsOf(request)).some(isPrivateAddress)) {
      const cause = "A client's metadata document must be at a public host name.";
      if (handler !== "protocol") return problemPage(400, "This app could not be verified", cause);
      return Response.json({ error: "invalid_client", error_description: cause }, { status: 401 });
    }
    const server = this.#serverAt(url.origin);
    // Neither of the library's servers uses it for these routes.
    const context = /** @type {ExecutionContext} */ ({});
    if (handler === "protocol") return server.fetch(request, this.#env, context);
    if (handler === "resource") return resourceMetadata(url.origin).fetch(request, {}, context);
    const oauth = server.getOAuthApi(this.#env);
    return PAGES[handler]({ request, url, oauth, members: this.#members, settings }).catch(explain);
  }
}

/** @param {string} origin */
const resourceMetadata = (origin) =>
  new OAuthResourceServer({
    resourceMetadata: {
      resource: resourceAt(origin),
      authorization_servers: [origin],
      resource_name: "Casebook",
    },
    requiredScopes: ["read", "write"],
    // The front Worker serves the resource itself, since it takes members' tokens too.
    validateToken: () => async () => null,
    handler: { fetch: () => new Response(null, { status: 404 }) },
  });
