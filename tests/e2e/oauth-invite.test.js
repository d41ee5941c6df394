// The OAuth server and invites, against what a careless or hostile caller sends.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { isPrivateAddress } from "../../app/auth/client-address.js";
import { ADMIN, TEAM_VARS } from "../support/hosts.js";
import { connect, request } from "../support/mcp.js";
import {
  bareBrowser,
  clientWithId,
  manage,
  REDIRECT,
  registerClient,
  whoIs,
} from "../support/oauth.js";
import { stackFor, suiteStack } from "../support/stack.js";

const vars = { ...TEAM_VARS, CASEBOOK_SIGN_IN: "invite" };
const DOCUMENT = "https://app.example/client.json";

// Every fetch of the Worker ends here, and none leaves the machine.
const outbound = ({ url }) =>
  url === DOCUMENT
    ? Response.json({
        client_id: DOCUMENT,
        client_name: "Published app",
        redirect_uris: ["http://127.0.0.1/callback"],
        token_endpoint_auth_method: "none",
      })
    : new Response(null, { status: 404 });

const stack = suiteStack({ vars, outbound });
const http = (init) => connect(stack.worker.url).http(init);

/** A browser that has used an invite, and a client. */
async function member(name, { origin } = stack.worker, rights = undefined) {
  const browser = bareBrowser(origin);
  const { url } = (await manage(origin, "invite", { name, rights })).json;
  await browser.submit(await browser.open(url));
  const client = await registerClient(origin);
  const ask = (query) => browser.open(client.authorizeUrl(query));
  const allow = async (fields, query) =>
    browser.submit(await ask(query), { decision: "allow", ...fields });
  const connected = async (fields, query) => client.exchange(await allow(fields, query));
  const status = async ({ access_token }) => (await whoIs(origin, access_token)).status;
  return { origin, browser, client, ask, allow, connected, status };
}

test("/team/mcp asks for sign-in and leads to the metadata, and /mcp does not", async () => {
  const { origin } = stack.worker;
  const metadata = `${origin}/.well-known/oauth-protected-resource/team/mcp`;
  for (const method of ["POST", "GET"]) {
    const { status, headers } = await http({ path: "/team/mcp", method });
    assert.equal(status, 401);
    assert.ok(headers.get("WWW-Authenticate").includes(`resource_metadata="${metadata}"`));
  }
  assert.partialDeepStrictEqual((await http({ path: metadata })).json, {
    resource: `${origin}/team/mcp`,
    authorization_servers: [origin],
  });
  assert.partialDeepStrictEqual(
    (await http({ path: "/.well-known/oauth-authorization-server" })).json,
    {
      issuer: origin,
      code_challenge_methods_supported: ["S256"],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
      token_endpoint_auth_methods_supported: ["none"],
      scopes_supported: ["offline_access"],
    },
  );
  assert.equal((await stack.mcp.send(request("ping"))).status, 200);
  assert.equal(
    (await connect(`${origin}/team/mcp`, { token: ADMIN }).call("get_kb_stats")).total_records,
    0,
  );
});

test("an invite survives previews, and then works once", async () => {
  const { origin } = stack.worker;
  const { url } = (await manage(origin, "invite", { name: "<b>ana</b>" })).json;
  for (const method of ["HEAD", "GET", "GET"]) {
    const preview = await bareBrowser(origin).open(url, { method });
    assert.deepEqual([preview.status, preview.headers.get("Set-Cookie")], [200, null]);
  }
  const page = await bareBrowser(origin).open(url);
  assert.match(page.text, /&lt;b&gt;ana/);
  const foreign = await bareBrowser(origin).submit(page, {}, { Origin: "https://other.example" });
  assert.equal(foreign.status, 403);

  const pages = await Promise.all([1, 2, 3].map(() => bareBrowser().open(url)));
  const joins = await Promise.all(pages.map((own) => bareBrowser().submit(own)));
  assert.deepEqual(joins.map(({ status }) => status).sort(), [303, 410, 410]);
  const cookie = joins.find(({ status }) => status === 303).headers.get("Set-Cookie");
  assert.match(cookie, /^__Host-.*HttpOnly; Secure; SameSite=Lax/);
  for (const secret of [url, cookie])
    assert.equal(
      (await whoIs(origin, /cbm_\w+/.exec(secret)[0])).status,
      401,
      "neither is a token",
    );
});

test("a session serves the server's own page alone, until it is revoked", async () => {
  const { origin, browser, ask } = await member("session");
  const statusFrom = async (site, path = "/team/me", method = "GET") =>
    (await browser.open(origin + path, { method, headers: site && { "Sec-Fetch-Site": site } }))
      .status;
  assert.equal(await statusFrom("same-origin"), 200);
  for (const site of ["same-site", "cross-site", "none", undefined])
    assert.equal(await statusFrom(site), 401, site);
  assert.equal(await statusFrom("same-origin", "/export", "POST"), 401);

  const consent = await ask();
  await manage(origin, "revoke", { name: "session", credential: "browser" });
  assert.equal(await statusFrom("same-origin"), 401);
  assert.match((await ask()).text, /not signed in/);
  assert.equal((await browser.submit(consent, { decision: "allow" })).status, 403);
});

test("signing in leads on to a screen of the page, and never to another site", async () => {
  const { origin } = stack.worker;
  for (const [next, to] of [
    ["/#/records/A-1", "/#/records/A-1"],
    ["//other.example/#", "/#/account"],
    ["https://other.example/oauth/authorize?", "/#/account"],
  ]) {
    const browser = bareBrowser();
    const code = (await manage(origin, "invite", { name: "onward" })).json.url;
    const page = await browser.open(`${origin}/sign-in?${new URLSearchParams({ next })}`);
    assert.equal((await browser.submit(page, { code })).leaves.href, origin + to);
  }
});

test("the consent page cannot be framed, forged, or answered twice", async () => {
  const { origin, browser, ask } = await member("consent");
  const page = await ask();
  assert.match(
    page.headers.get("Content-Security-Policy"),
    /default-src 'none'.*form-action 'self'; frame-ancestors 'none'/,
  );
  assert.match(page.text, /Test app.*chose this name itself.*127\.0\.0\.1/s);
  const allow = { decision: "allow" };
  for (const Origin of ["https://other.example", "http://127.0.0.1:1", "null", ""])
    assert.equal((await browser.submit(page, allow, { Origin })).status, 403, Origin);
  assert.equal((await (await member("other")).browser.submit(page, allow)).status, 400);

  const { leaves } = await browser.submit(page, { decision: "deny" });
  assert.partialDeepStrictEqual(Object.fromEntries(leaves.searchParams), {
    error: "access_denied",
    state: "mine",
    iss: origin,
  });
  assert.equal((await browser.submit(page, allow)).status, 400);
});

test("a form that is sent twice gets the same reply, but only for a moment", async (t) => {
  const { worker } = await stackFor(t, { vars, clock: true });
  const { origin, browser, client, ask, status } = await member("ana", worker);
  const invitation = await browser.open((await manage(origin, "invite", { name: "bo" })).json.url);
  const join = () => bareBrowser().submit(invitation);
  const joins = [...(await Promise.all([join(), join()])), await join()];
  const [cookie, ...others] = new Set(joins.map(({ headers }) => headers.get("Set-Cookie")));
  assert.deepEqual([cookie.startsWith("__Host-casebook=cbm_"), others], [true, []]);

  const consent = await ask();
  await browser.submit(consent, { decision: "allow" });
  const second = await browser.submit(consent, { decision: "allow" });
  assert.equal(await status(await client.exchange(second)), 200);
  await worker.advanceClock(16);
  assert.equal((await join()).status, 410);
});

test("a foreign redirect is never followed", async () => {
  const { origin, client, ask, allow } = await member("redirect");
  for (const redirect_uri of [
    "https://other.example/callback",
    `${REDIRECT}/more`,
    "javascript:1",
  ]) {
    const page = await ask({ redirect_uri });
    assert.deepEqual([page.status, page.leaves], [400, undefined], redirect_uri);
  }
  const refused = await client.exchange(await allow(), {
    redirect_uri: "https://other.example/callback",
  });
  assert.equal(refused.error, "invalid_grant");
  await registerClient(origin, { redirect_uris: ["cursor://editor/callback", REDIRECT] });
});

test("a token has one audience", async () => {
  const { origin, client, ask, allow, connected, status } = await member("audience");
  const resource = "https://other.example/team/mcp";
  assert.equal((await ask({ resource })).leaves.searchParams.get("error"), "invalid_target");
  assert.equal((await client.exchange(await allow(), { resource })).error, "invalid_target");

  const tokens = await connected();
  const elsewhere = origin.replace("127.0.0.1", "localhost");
  for (const url of [`${elsewhere}/team/mcp`, `${origin}/mcp`, `${origin}/export`])
    assert.equal(
      (await connect(url, { token: tokens.access_token }).send(request("ping"))).status,
      401,
      url,
    );
  assert.equal(await status(tokens), 200);
});

test("a code needs its verifier, works once, and when reused ends its grant", async () => {
  const { client, ask, allow, status } = await member("code");
  assert.equal(
    (await ask({ code_challenge: "" })).leaves.searchParams.get("error"),
    "invalid_request",
  );
  const page = await allow();
  assert.equal(
    (await client.exchange(page, { code_verifier: "x".repeat(43) })).error,
    "invalid_grant",
  );
  const tokens = await client.exchange(page);
  assert.equal(await status(tokens), 200);
  assert.equal((await client.exchange(page)).error, "invalid_grant");
  assert.equal(await status(tokens), 401);

  const raced = await allow();
  const replies = await Promise.all([1, 2, 3, 4].map(() => client.exchange(raced)));
  assert.ok(replies.filter((reply) => reply.access_token).length <= 1);
});

test("a client gets what the member chose, and no more than the member has", async () => {
  const rightsOf = async ({ access_token }) =>
    (await whoIs(stack.worker.origin, access_token)).json.rights;
  const reader = await member("reader", stack.worker, "read");
  assert.equal(
    await rightsOf(await reader.connected({ rights: "admin" }, { scope: "admin" })),
    "read",
  );

  const { origin, client, connected } = await member("boss", stack.worker, "admin");
  const usual = await connected({}, { scope: "read write admin offline_access" });
  assert.equal((await manage(origin, "add", { name: "x" }, usual.access_token)).status, 403);
  const admin = await connected({ rights: "admin" });
  assert.equal((await manage(origin, "add", { name: "x" }, admin.access_token)).status, 200);
  assert.equal(await rightsOf(await client.refresh(admin, { scope: "read" })), "read");
  await manage(origin, "set", { name: "boss", rights: "write" });
  assert.equal(await rightsOf(admin), "write");
});

test("one client can be revoked, by the team's own admin or by itself", async () => {
  const { origin, client, connected, status } = await member("revoked");
  const [first, second] = [await connected(), await connected()];
  const change = { name: "revoked", credential: first.access_token.slice(0, 12) };
  assert.equal((await manage(origin, "revoke", change, "blue-admin")).status, 404);
  assert.equal(await status(first), 200);
  await manage(origin, "revoke", change);
  assert.deepEqual([await status(first), await status(second)], [401, 200]);
  assert.equal((await client.refresh(first)).error, "invalid_grant");

  await client.token({ token: second.refresh_token });
  assert.equal(await status(second), 401);
  const { credentials } = (await manage(origin, "set", { name: "revoked", rights: "read" })).json
    .member;
  assert.deepEqual(
    credentials.map(({ kind }) => kind),
    ["browser"],
  );
});

test("a client may be known by its metadata document", async () => {
  const { origin, browser, status } = await member("documents");
  const client = clientWithId(origin, DOCUMENT);
  const page = await browser.open(client.authorizeUrl());
  assert.match(page.text, /Published app.*<strong>app\.example</s);
  assert.equal(
    await status(await client.exchange(await browser.submit(page, { decision: "allow" }))),
    200,
  );
  const missing = await browser.open(
    clientWithId(origin, "https://app.example/none").authorizeUrl(),
  );
  assert.deepEqual([missing.status, missing.leaves], [400, undefined]);
});

test("no metadata document is fetched from a private address", async (t) => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  const id = `https://127.0.0.1:${server.address().port}/client.json`;
  const { origin, browser } = await member("private");
  assert.match(
    (await browser.open(clientWithId(origin, id).authorizeUrl())).text,
    /public host name/,
  );
  const assertion = `e30.${Buffer.from(JSON.stringify({ iss: id })).toString("base64url")}.x`;
  for (const [fields, headers] of [
    [{ client_id: id }],
    [{ client_assertion: assertion, client_assertion_type: "jwt" }],
    [{}, { Authorization: `Basic ${btoa(`${encodeURIComponent(id)}:x`)}` }],
  ]) {
    const body = new URLSearchParams({ grant_type: "refresh_token", ...fields });
    const response = await fetch(`${origin}/oauth/token`, { method: "POST", body, headers });
    assert.match((await response.json()).error_description, /public host name/);
  }
  assert.equal(connections, 0);
  const isPrivate = (host) => isPrivateAddress(`https://${host}/client.json`);
  const hosts = ["10.0.0.1", "0x7f.1", "[::1]", "wiki", "LOCALHOST.", "a.localhost", "db.internal"];
  assert.deepEqual([...hosts, "app.example", "local.example"].filter(isPrivate), hosts);
});

test("invites, codes and tokens expire, and a client in use stays signed in", async (t) => {
  const { worker } = await stackFor(t, { vars, clock: true });
  const { origin, browser, client, allow, connected, status } = await member("ana", worker);
  const { url } = (await manage(origin, "invite", { name: "late", expires: "1h" })).json;
  const [invitation, code] = [await browser.open(url), await allow()];
  let tokens = await connected();
  await worker.advanceClock(3601);
  assert.equal((await browser.submit(invitation)).status, 410);
  assert.equal((await client.exchange(code)).error, "invalid_grant");
  assert.equal(await status(tokens), 401);
  for (const days of [29, 29]) {
    await worker.advanceClock(days * 86400);
    assert.equal(await status((tokens = await client.refresh(tokens))), 200);
  }
  await worker.advanceClock(31 * 86400);
  assert.equal((await client.refresh(tokens)).error, "invalid_grant");
});

test("what an anonymous caller may send is bounded", async (t) => {
  const { worker, mcp } = await stackFor(t, { vars: { ...vars, RATE_LIMIT_PER_MINUTE: "1" } });
  await assert.rejects(
    registerClient(worker.origin, { client_name: "x".repeat(20_000) }),
    /too large/,
  );
  const statuses = [];
  for (const body of ["", "{", "[]", "null", "{}"])
    statuses.push((await mcp.http({ path: "/oauth/register", method: "POST", body })).status);
  assert.deepEqual(statuses, [400, 400, 400, 400, 429]);
});
