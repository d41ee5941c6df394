// The pages of signing in. They run no script, and `html` escapes every value.
import { html } from "hono/html";

/** @import { ConsentDescription } from "@cloudflare/workers-oauth-provider" */
/** @import { TeamCaller } from "../../shim/common/core/abi.js" */

const CLIENT_NAME_MAX_CHARACTERS = 60;

/** @type {Record<string, string[]>} */
const RIGHTS = {
  read: ["Read", "Search and read the team's records."],
  write: ["Read and write", "Also store, change and delete records."],
  admin: ["Admin", "Also purge records, and add or remove members."],
};

/**
 * @param {string} title never a user's text, since a link's preview shows it
 * @param {ReturnType<typeof html>} content
 * @param {{ status?: number, headers?: Headers }} [options]
 */
async function page(title, content, { status = 200, headers = new Headers() } = {}) {
  const document = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Casebook</title>
        <link rel="icon" href="/web/icon.svg" />
        <link rel="stylesheet" href="/web/sign-in.css" />
      </head>
      <body>
        <header>
          <a href="/"><img src="/web/icon.svg" alt="" width="26" height="26" />Casebook</a>
        </header>
        <main>${content}</main>
      </body>
    </html>`;
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(String(document), { status, headers });
}

/** @param {Record<string, string>} fields those that a form sends back, with the nonce of repeats.js */
const hidden = (fields) =>
  Object.entries({ ...fields, nonce: crypto.randomUUID() }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`,
  );

/** @param {TeamCaller} caller */
const who = ({ name, team }) =>
  html`<strong><bdi>${name}</bdi></strong> of team <strong><bdi>${team}</bdi></strong>`;

/**
 * Anyone chooses it, so it may not reorder the page's text or push it out of sight.
 * @param {string} name
 */
function clientLabel(name) {
  const characters = [...name.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ")];
  const cut = characters.length > CLIENT_NAME_MAX_CHARACTERS ? "…" : "";
  return characters.slice(0, CLIENT_NAME_MAX_CHARACTERS).join("") + cut;
}

/**
 * @param {object} consent
 * @param {ConsentDescription} consent.client
 * @param {TeamCaller} [consent.caller] none if the company's provider is yet to say
 * @param {string[]} consent.choices
 * @param {string} [consent.chosen]
 * @param {string} consent.handle
 * @param {string} consent.again the address of this page
 * @param {Headers} headers
 */
export function consentPage({ client, caller, choices, chosen, handle, again }, headers) {
  const choice = (/** @type {string} */ rights) =>
    html`<label class="choice">
      <input type="radio" name="rights" value="${rights}" ${rights === chosen ? "checked" : ""} />
      <span>${RIGHTS[rights][0]}<small>${RIGHTS[rights][1]}</small></span>
    </label>`;
  const content = html`<h1>
      Allow <q><bdi>${clientLabel(client.clientName)}</bdi></q> to use Casebook?
    </h1>
    <p>
      ${caller ? html`It will act as ${who(caller)}.` : "It will act as you. Your company's sign-in comes next."}
    </p>
    <dl>
      <dt>Published by</dt>
      <dd>
        ${client.clientDomain ? html`<strong>${client.clientDomain}</strong>` : "Unknown. The app chose this name itself."}
      </dd>
      <dt>Access goes to</dt>
      <dd><strong>${client.redirectHost}</strong></dd>
    </dl>
    <p class="warning">
      ${client.redirectIsLoopback ? "That is a program on this computer." : ""} Allow it only if you
      have just started signing in from that app.
    </p>
    <form method="post" action="/oauth/authorize">
      ${hidden({ handle, again })}
      <fieldset>
        <legend>${caller ? "What it may do" : "What it may do, within your own rights"}</legend>
        ${choices.map(choice)}
      </fieldset>
      <button name="decision" value="allow">Allow</button>
      <button name="decision" value="deny" class="quiet">Deny</button>
    </form>`;
  return page("Allow an app", content, { headers });
}

/**
 * Stands in for a redirect. Browsers hold a form's redirects to `form-action`, and no policy could
 * list all that a client or a provider goes on to.
 * @param {string} address
 * @param {Headers} headers
 */
export function onwardPage(address, headers) {
  headers.set("Refresh", `0; url=${address}`);
  const content = html`<h1>One moment</h1>
    <p><a href="${address}">Continue to ${new URL(address).host}</a></p>`;
  return page("One moment", content, { headers });
}

/**
 * @param {string} reason
 * @param {string} another starts again with another account
 * @param {string} back tells the client, if there is one
 * @param {Headers} headers
 */
export function refusedPage(reason, another, back, headers) {
  const content = html`<h1>You have no access</h1>
    <p>${reason}</p>
    <p><a href="${another}">Use another account</a>, or ask your team's admin.</p>
    <p><a href="${back}">Return to ${URL.parse(back)?.host ?? "Casebook"}</a></p>`;
  return page("No access", content, { status: 403, headers });
}

/**
 * @param {number} status
 * @param {string} title
 * @param {string} cause
 * @param {string} [again] the address that starts this sign-in anew
 */
export function problemPage(status, title, cause, again) {
  const content = html`<h1>${title}</h1>
    <p>${cause}</p>
    <p>
      Nothing was shared.
      ${again ? html`<a href="${again}">Try again</a>.` : html`Start again from your app, or from <a href="/#/account">Casebook's page</a>.`}
    </p>`;
  return page(title, content, { status });
}

/** @param {string} next where to go afterwards */
export function signedOutPage(next, status = 200) {
  const content = html`<h1>Sign in with your invite</h1>
    <p>This browser is not signed in. Paste the link that your team's admin gave you.</p>
    <form method="post" action="/invite">
      ${hidden({ next })}
      <label>Invite link <input type="text" name="code" required autocomplete="off" /></label>
      <button>Sign in</button>
    </form>
    <p class="soft">
      If you have used yours in another browser, choose your name at the top of the page there, and
      then "Sign in another browser".
    </p>`;
  return page("Sign in", content, { status });
}

/**
 * @param {TeamCaller} invited
 * @param {string} code
 * @param {TeamCaller} [current]
 */
export function invitationPage(invited, code, current) {
  const content = html`<h1>You are invited</h1>
    <p>This link signs this browser in as ${who(invited)}, with ${invited.rights} rights.</p>
    <p>It works once, so use it in the browser where you will connect your apps.</p>
    ${current ? html`<p class="warning">This browser will no longer be ${who(current)}.</p>` : ""}
    <form method="post" action="/invite">
      ${hidden({ code })}
      <button>Join the team</button>
    </form>`;
  return page("Invitation", content);
}

/** @param {TeamCaller} [current] */
export function spentInvitePage(current) {
  const content = html`<h1>This link does not work</h1>
    <p>It has been used, has expired or was not copied whole.</p>
    <p>
      ${current ? html`This browser is <a href="/#/account">signed in</a> as ${who(current)}.` : html`Ask your team's admin for a new one, and then <a href="/sign-in">sign in</a>.`}
    </p>`;
  return page("Invitation", content, { status: 410 });
}
