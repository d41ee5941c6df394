// Signing in as people do it: the official client and a real browser, through `wrangler dev`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import {
  Client,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { launchBrowser, needsBrowser } from "../support/browser.js";
import { workspace } from "../support/cli.js";
import { ADMIN, TEAM_VARS } from "../support/hosts.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { listen } from "../support/loopback-server.js";
import { dataOf } from "../support/mcp.js";
import { manage, registerClient } from "../support/oauth.js";
import { startProvider } from "../support/oidc.js";
import { packageProgram } from "../support/paths.js";
import { cleanEnvironment } from "../support/program.js";
import { startWranglerDev } from "../support/wrangler-dev.js";

enterLoopbackNamespace();

const HOSTILE_NAME = `<img src=x onerror="alert(1)"> & co`;

let browser, app;
before(async () => {
  if (needsBrowser.skip) return;
  browser = await launchBrowser();
  app = await listen((_, response) => response.end("Back in the app"));
});
after(() => Promise.all([browser?.close(), app?.stop()]));

/** A page of a new browser profile. It fails the test on any breach of a content security policy. */
async function newPage(t) {
  const context = await browser.newContext();
  // The provider's development pages ask for a font.
  await context.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  const page = await context.newPage();
  const breaches = [];
  page.on(
    "console",
    (line) => /Content.Security.Policy/i.test(line.text()) && breaches.push(line.text()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(breaches, []);
  });
  return page;
}

const press = (page, name) => page.getByRole("button", { name }).click();

/** Signs the official client in. `person` does what it takes in the browser. */
async function signIn(t, origin, page, client_name, person) {
  const kept = {};
  const redirectUrl = `${app.origin}/callback`;
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name,
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    redirectToAuthorization: (url) => void (kept.authorizeUrl = url.href),
    invalidateCredentials: () => void delete kept.tokens,
  };
  for (const name of ["clientInformation", "tokens", "codeVerifier", "discoveryState"]) {
    authProvider[name] = () => kept[name];
    authProvider[`save${name[0].toUpperCase()}${name.slice(1)}`] = (value) =>
      void (kept[name] = value);
  }
  const transport = () =>
    new StreamableHTTPClientTransport(new URL("/team/mcp", origin), { authProvider });
  const newClient = () => new Client({ name: "test", version: "1" });

  const first = transport();
  await assert.rejects(newClient().connect(first), UnauthorizedError);
  await page.goto(kept.authorizeUrl);
  assert.equal(
    await page.getByRole("heading").innerText(),
    `Allow ${client_name} to use Casebook?`,
  );
  await person();
  await page.waitForURL(`${redirectUrl}?*`);
  await first.finishAuth(new URL(page.url()).searchParams);

  const client = newClient();
  await client.connect(transport());
  t.after(() => client.close());
  const call = async (name, args) =>
    dataOf({ result: await client.callTool({ name, arguments: args }) });
  return { kept, call };
}

/** Writes as `name`, refreshes, and is refused once `name` is removed. So are the `others`. */
async function workUntilRemoved(cli, name, { kept, call }, ...others) {
  await call("store_analysis", { data: { ticket_id: "T-1", summary: "pump stalled" } });
  const earlier = kept.tokens;
  kept.tokens = { ...earlier, access_token: "stale" };
  const record = await call("get_analysis", { ticket_id: "T-1", revisions: true });
  assert.ok(JSON.stringify(record).includes(`"${name}"`), "the revision names the person");
  assert.notEqual(kept.tokens.refresh_token, earlier.refresh_token);

  await cli.ok("member", "revoke", name);
  for (const client of [{ call }, ...others])
    await assert.rejects(client.call("get_kb_stats", {}), UnauthorizedError);
}

const adminOf = ({ origin }) =>
  workspace({ vars: { CASEBOOK_TOKEN: ADMIN, CASEBOOK_MCP_URL: origin } });

describe("by invite", needsBrowser, () => {
  let server;
  before(async () => {
    server = await startWranglerDev({ vars: { ...TEAM_VARS, CASEBOOK_SIGN_IN: "invite" } });
  });
  after(() => server?.stop());

  test("a member joins, connects two clients, refreshes, and loses both on removal", async (t) => {
    const cli = adminOf(server);
    const page = await newPage(t);
    await page.goto(/http:\S+/.exec(await cli.ok("member", "invite", "Ana Ruiz"))[0]);
    await press(page, "Join the team");
    await page.getByText("You are Ana Ruiz of team red, with write rights.").waitFor();

    const writer = await signIn(t, server.origin, page, HOSTILE_NAME, () => press(page, "Allow"));
    const reader = await signIn(t, server.origin, page, "Reader", async () => {
      await page.getByLabel("Search and read").check();
      await press(page, "Allow");
    });
    await assert.rejects(reader.call("delete_analysis", { ticket_id: "T-1" }), /may only read/);
    assert.match(await cli.ok("member", "list"), /Ana Ruiz +read +client +Reader/);
    await workUntilRemoved(cli, "Ana Ruiz", writer, reader);
  });

  test("the conformance suite's authorization scenarios pass", async (t) => {
    const { origin } = server;
    const free = await listen();
    await free.stop();
    const { client_id } = await registerClient(origin, {
      redirect_uris: [`${free.origin}/callback`],
    });
    const suite = spawn(
      packageProgram("conformance"),
      [
        ...["authorization", "--url", origin, "--client-id", client_id],
        ...["--resource", `${origin}/team/mcp`, "--port", new URL(free.origin).port],
      ],
      { env: cleanEnvironment(), stdio: ["ignore", "pipe", "inherit"] },
    );
    t.after(() => suite.kill());
    const closed = once(suite, "close");
    let output = "";
    const authorizeUrl = await new Promise((resolve, reject) => {
      suite.stdout.on("data", (chunk) => {
        const found = /(http:\S+\/oauth\/authorize\?\S+)\n/.exec((output += chunk));
        if (found) resolve(found[1]);
      });
      closed.then(() => reject(new Error(output)));
    });

    // This person starts from the client, and pastes the link when asked for it.
    const page = await newPage(t);
    await page.goto(authorizeUrl);
    await page
      .getByLabel("Invite link")
      .fill((await manage(origin, "invite", { name: "bo" })).json.url);
    await press(page, "Sign in");
    await press(page, "Allow");
    assert.deepEqual(await closed, [0, null], output);
    for (const scenario of ["authorization-server-metadata-endpoint", "authorization-code-grant"])
      assert.match(output, new RegExp(`${scenario}: [1-9]\\d* passed, 0 failed`));
  });
});

test("through the company's provider, from sign-in to removal", needsBrowser, async (t) => {
  const provider = await startProvider();
  t.after(provider.stop);
  const server = await startWranglerDev({ vars: { ...TEAM_VARS, ...provider.vars } });
  t.after(server.stop);
  provider.serve(server.origin);
  const page = await newPage(t);
  const client = await signIn(t, server.origin, page, "Editor", async () => {
    await press(page, "Allow");
    await page.locator("[name=login]").fill("ana");
    await page.locator("[name=password]").fill("any");
    await press(page, "Sign-in");
    await press(page, "Continue");
  });
  await page.goto(`${server.origin}/account`);
  await press(page, "Sign in");
  await page.getByText("Client: Editor").waitFor();
  await workUntilRemoved(adminOf(server), "ana@example.com", client);
  await page.reload();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});
