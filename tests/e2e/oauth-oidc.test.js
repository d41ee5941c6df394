// Who the company's provider lets in, and what happens when it fails.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { workspace } from "../support/cli.js";
import { ADMIN, TEAM_VARS } from "../support/hosts.js";
import { bareBrowser, manage, registerClient, whoIs } from "../support/oauth.js";
import { RULES, startProvider } from "../support/oidc.js";
import { startWorker } from "../support/worker.js";

let provider, worker, client;
before(async () => {
  provider = await startProvider();
  // As [vars] in wrangler.toml can give them: not as text.
  const vars = { ...TEAM_VARS, ...provider.vars, CASEBOOK_OIDC_RULES: RULES };
  worker = await startWorker({ vars, clock: true });
  provider.serve(worker.origin);
  client = await registerClient(worker.origin);
});
after(() => Promise.all([worker?.stop(), provider?.stop()]));

/** Goes as far as the provider's redirect to the Worker's callback. */
async function untilCallback(login, rights = "admin") {
  const [here, there] = [bareBrowser(worker.origin), bareBrowser(provider.origin)];
  const allowed = await here.submit(await here.open(client.authorizeUrl()), {
    decision: "allow",
    rights,
  });
  const loggedIn = await there.submit(await there.open(allowed.leaves), { login, password: "any" });
  return { browser: here, callback: (await there.submit(loggedIn)).leaves };
}

async function signIn(login, rights) {
  const { browser, callback } = await untilCallback(login, rights);
  return browser.open(callback);
}

const callerOf = async ({ access_token }) => (await whoIs(worker.origin, access_token)).json;

test("a domain or a group gives a team and rights", async () => {
  for (const [login, chosen, name, rights] of [
    ["ana", "admin", "ana@example.com", "write"],
    ["lead", "admin", "lead@example.com", "admin"],
    ["lead", "read", "lead@example.com", "read"],
  ]) {
    const tokens = await client.exchange(await signIn(login, chosen));
    assert.deepEqual(await callerOf(tokens), { team: "red", name, rights, sign_in: "oidc" });
  }
});

test("everyone else is refused, and told why", async () => {
  for (const [login, reason] of [
    ["unverified", /no verified e-mail address/],
    ["outsider", /lets eve@notexample.com into a team/],
  ]) {
    const page = await signIn(login);
    assert.deepEqual([page.status, page.leaves], [403, undefined]);
    assert.match(page.text, reason);
    assert.match(page.text, /error=access_denied/);
  }
  assert.equal((await manage(worker.origin, "invite", { name: "eve" })).status, 409);
  assert.equal((await bareBrowser().open(`${worker.origin}/invite`)).status, 404);
});

test("the page signs in with no consent, and whoever is refused may use another account", async () => {
  const [here, there] = [bareBrowser(worker.origin), bareBrowser(provider.origin)];
  async function arrive(address, login) {
    const form = await there.open((await here.open(worker.origin + address)).leaves);
    const page = await there.submit(form, { login, password: "any" });
    // The provider asks before it signs out the account that it has.
    const asked = /name="logout"/.test(page.text) ? await there.submit(page) : page;
    return here.open((await there.submit(asked)).leaves);
  }
  const refused = await arrive("/sign-in?next=/%23/stats", "outsider");
  const another = /href="([^"]*)">Use another account/.exec(refused.text)[1];
  assert.equal((await arrive(another.replace("&amp;", "&"), "ana")).url.hash, "#/stats");
  const headers = { "Sec-Fetch-Site": "same-origin" };
  assert.match((await here.open(`${worker.origin}/team/me`, { headers })).text, /ana@example.com/);
});

test("a removed member stays out until an admin restores them", async () => {
  const cli = workspace({
    vars: { CASEBOOK_TOKEN: ADMIN, CASEBOOK_MCP_URL: `${worker.origin}/team/mcp` },
  });
  const tokens = await client.exchange(await signIn("ana"));
  await manage(worker.origin, "revoke", { name: "ana@example.com" });
  assert.match((await signIn("ana")).text, /An admin removed ana@example.com/);
  assert.match(await cli.ok("member", "list"), /ana@example.com +write +removed/);
  await cli.ok("member", "restore", "ana@example.com");
  assert.equal((await callerOf(await client.exchange(await signIn("ana")))).team, "red");
  assert.equal((await whoIs(worker.origin, tokens.access_token)).status, 401);
});

test("the provider's answer counts once, and only in the browser that asked", async () => {
  const { browser, callback } = await untilCallback("ana");
  assert.equal((await bareBrowser().open(callback)).status, 400);
  assert.ok((await browser.open(callback)).leaves.searchParams.get("code"));
  assert.equal((await browser.open(callback)).status, 400);
});

test("another sign-in's code, another issuer and the provider's errors give no access", async () => {
  const stolen = (await untilCallback("lead")).callback.searchParams.get("code");
  for (const [name, value, outcome] of [
    ["code", stolen, /invalid_grant/],
    ["iss", "https://other.example", /sign-in failed/],
    ["error", "server_error", /server_error/],
    ["error", "access_denied", /another account[^]*callback\?error=access_denied/],
  ]) {
    const { browser, callback } = await untilCallback("ana");
    callback.searchParams.set(name, value);
    const page = await browser.open(callback);
    assert.match(page.text, outcome);
    assert.ok(!page.leaves?.searchParams.has("code"));
  }
  assert.ok(!worker.logs.join().includes(provider.vars.CASEBOOK_OIDC_CLIENT_SECRET));
});

test("a sign-in ends after 30 days however often it is refreshed, and outlasts an outage", async () => {
  let tokens = await client.exchange(await signIn("ana"));
  await provider.stop();
  provider = undefined;
  await worker.advanceClock(29 * 86400);
  tokens = await client.refresh(tokens);
  assert.equal((await callerOf(tokens)).team, "red");
  await worker.advanceClock(86400);
  assert.equal((await client.refresh(tokens)).error, "invalid_grant");

  const browser = bareBrowser();
  const page = await browser.submit(await browser.open(client.authorizeUrl()), {
    decision: "allow",
  });
  assert.equal(page.status, 502);
  assert.match(page.text, /provider did not answer[^]*href="\/oauth\/authorize\?[^"]*">Try again/);
});

test("a bad rule is named on a page", async (t) => {
  const vars = { CASEBOOK_SIGN_IN: "oidc", CASEBOOK_OIDC_ISSUER: "http://127.0.0.1:9" };
  const broken = await startWorker({
    vars: { ...vars, CASEBOOK_OIDC_CLIENT_ID: "c", CASEBOOK_OIDC_RULES: [{ group: "x" }] },
  });
  t.after(broken.stop);
  const { status, text } = await bareBrowser().open(`${broken.origin}/sign-in`);
  assert.equal(status, 503);
  assert.match(text, /<p>[^<]*rule 1 of CASEBOOK_OIDC_RULES needs a team. Whoever runs this/);
});
