// The web page's public screens, and how it loads, fails and remembers, in headless Chromium.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { needsBrowser } from "../support/browser.js";
import { ADMIN, hostFor, suiteHost } from "../support/hosts.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { whoIs } from "../support/oauth.js";
import {
  assertAccessible,
  button,
  follow,
  giveToken,
  heading,
  holds,
  newTab,
  press,
  search,
  sees,
  suiteBrowser,
  textOf,
} from "../support/page.js";
import { startRegistry } from "../support/registry-mock.js";
import { crowdedRegistry } from "../support/sample-registry.js";
import { POOL_TRACE, SHOP_HISTORY } from "../support/shop-history.js";

enterLoopbackNamespace();

describe("the page", needsBrowser, () => {
  const host = suiteHost("worker", { vars: { EMBED_BACKEND: "hashing" } });
  const open = suiteBrowser(host);

  async function withRegistry(t, mode, route) {
    const registry = await startRegistry(crowdedRegistry(28, { tags: ["hallucination"] }));
    t.after(registry.stop);
    if (mode) registry.setMode(mode, route);
    const vars = { CASEBOOK_REGISTRY_URL: registry.origin, EMBED_BACKEND: "hashing" };
    return { origin: (await hostFor(t, "worker", { vars })).origin };
  }

  test("a browser gets it under a strict policy, and a program gets JSON", async () => {
    const { headers } = await host.mcp.http({ path: "/", headers: { Accept: "text/html" } });
    assert.match(
      headers.get("Content-Security-Policy"),
      /default-src 'none'; script-src 'self';.*trusted-types/,
    );
    assert.equal((await host.mcp.http({ path: "/" })).json.endpoint, "/mcp");
  });

  test("by keyboard alone, an incident leads to a case, and both can be shared", async (t) => {
    const page = await open(t, "");
    await heading(page, "Has this happened before?");
    for (let stop = 0; stop < 9; stop++) await page.keyboard.press("Tab");
    await page.keyboard.type("prompt injection in a ticket made the support bot pay refunds");
    await page.keyboard.press("Control+Enter");
    await sees(page, /Strong match.*Confirm that the cause/);
    assert.ok(
      (await page.locator("article").first().locator("mark").allTextContents()).includes("refunds"),
    );
    await sees(await open(t, new URL(page.url()).hash), "Strong match");
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await heading(page, /Prompt injection in a ticket/);
    await sees(await open(t, new URL(page.url()).hash), "Require human approval");
    await page.goBack();
    await sees(page, "Strong match");
    await search(page, "banana bread");
    await sees(page, "No precedent among the public cases.");
  });

  test("a tag's cases come in pages, and Back returns to the place and the link", async (t) => {
    const page = await open(t, "#/tags", await withRegistry(t));
    await page.getByRole("link", { name: /^hallucination \d+$/ }).click();
    await sees(page, "1 to 20");
    const link = page.locator("article h2 a").nth(17);
    const title = await link.innerText();
    await link.scrollIntoViewIfNeeded();
    const top = await page.evaluate("scrollY");
    await link.click();
    await heading(page, title);
    assert.equal(await page.evaluate("scrollY"), 0);
    await page.goBack();
    await sees(page, "1 to 20");
    assert.deepEqual(await page.evaluate("[scrollY, document.activeElement.innerText]"), [
      top,
      title,
    ]);
    assert.ok(top > 1000);
    await follow(page, "Next");
    await sees(page, /^21 to 3\d$/);
    await page.reload();
    await sees(page, /^21 to 3\d$/);
    await page.goto(page.url().replace("=20", "=200"));
    await sees(page, "The list ends before this page.");
    assert.doesNotMatch(await textOf(page), /No case/);
  });

  test("an outage of the registry is named, and not taken for a missing case", async (t) => {
    const down = await withRegistry(t, "outage");
    for (const address of [
      "#/tags",
      "#/tags/silent-failure",
      "#/case/APM-0002",
      "#/?q=agent+retry+loop",
    ]) {
      const page = await open(t, address, down);
      await sees(page, /registry could not be loaded/);
      assert.doesNotMatch(await textOf(page), /No case|There is no case/);
    }
    const partly = await open(t, "#/case/APM-0002", await withRegistry(t, "outage", "search"));
    await sees(partly, /could not be loaded/);
    assert.doesNotMatch(await textOf(partly), /get_case/);
    await sees(await open(t, "#/case/CB-9999"), "There is no case CB-9999. Check the number");
  });

  test("it shows that it waits, and tells each failure in people's words", async (t) => {
    const page = await open(t, "", { token: ADMIN });
    await search(page, "  ");
    await sees(page, "Describe what happened first.");
    await search(page, "x ".repeat(55_500));
    await sees(page, "That text is too long. Paste up to 100 KB");
    let answer = Promise.withResolvers();
    await page.route("**/mcp", async (route) => route.fulfill(await answer.promise));
    await search(page, "pump stalled");
    await sees(page, "Loading…");
    answer.resolve({ status: 500, body: "<h1>Oops</h1>" });
    await sees(page, "The server failed (HTTP 500).");
    answer = Promise.withResolvers();
    await press(page, "Try again");
    await button(page, "Trying…").waitFor();
    answer.resolve({ status: 429, headers: { "Retry-After": "17" }, body: "{}" });
    await sees(page, "Try again in 17 seconds.");
    await assertAccessible(page);
    await page.unroute("**/mcp");
    await press(page, "Try again");
    await sees(page, "No precedent.");
  });

  test("a wrong token is refused, and a right one keeps a pasted trace out of the address", async (t) => {
    const page = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
    await search(page, POOL_TRACE);
    await sees(page, "Searched");
    assert.doesNotMatch(page.url(), /SQL/);
    await follow(page, "Sign in");
    await giveToken(page, "wrong");
    await sees(page, "does not know that token");
    await giveToken(page, ADMIN);
    await sees(page.locator("header"), "red-admin, team red (admin)");
    await sees(page, /Searched 0 team records/);
    assert.equal(await page.getByLabel("Describe the incident").inputValue(), POOL_TRACE);
    await follow(page, "Connect");
    await heading(page, "Connect");
    assert.deepEqual(
      (await page.locator("pre").allTextContents()).map((text) => [
        text.includes(host.url),
        text.includes(ADMIN),
      ]),
      Array(3).fill([true, false]),
    );
    await press(page, "Copy for Cursor");
    await button(page, "Copied").waitFor();
    assert.match(await page.evaluate("navigator.clipboard.readText()"), /Bearer red-admin/);
    await button(page, "Copy for Cursor").waitFor();
  });

  test("a pasted token holds in every tab, and lasts no longer than they do", async (t) => {
    const first = await open(t, "", { token: ADMIN });
    const context = first.context();
    const second = await newTab(first, "#/account");
    await sees(second, "You are red-admin");
    assert.doesNotMatch(JSON.stringify(await context.storageState()), new RegExp(ADMIN));
    await Promise.all([first.close(), second.close()]);
    const later = await newTab(first, "#/records");
    await sees(later, "Sign in to see");
  });

  test("signing out reaches every tab, even one that is away", async (t) => {
    const page = await open(t, "#/account", { token: ADMIN });
    const [other, away] = [await newTab(page, "#/account"), await newTab(page, "#/account")];
    for (const tab of [other, away]) await sees(tab, "You are red-admin");
    await away.goto(`${host.origin}/health`);
    await press(page, "Sign out");
    await heading(other, "Sign in");
    await away.goto(`${host.origin}/#/account`);
    await heading(away, "Sign in");
    await giveToken(other, "red-reader");
    for (const tab of [page, away]) await sees(tab, "You are red-reader");
  });

  test("a search is counted once, however often it is loaded", async (t) => {
    const local = await hostFor(t, "local");
    await local.store(SHOP_HISTORY[0]);
    const page = await open(t, "", { origin: local.origin });
    await search(page, POOL_TRACE);
    await press(page, "It worked");
    await press(page, "Report it");
    await sees(page, "Worked 1 time");
    await page.reload();
    await sees(page, "Strong match");
    await search(page, "banana bread");
    await sees(page, "No precedent.");
    const { usage_by_week } = await local.mcp.call("get_kb_stats", {});
    assert.partialDeepStrictEqual(usage_by_week, [{ searches: 2, strong: 1, none: 1, worked: 1 }]);
  });

  test("each address has its own search text, sent or not", async (t) => {
    const page = await open(t, "#/?q=first");
    const box = page.getByLabel("Describe the incident");
    await search(page, "second");
    await page.waitForURL(/second/);
    await box.fill("third");
    await page.goBack();
    await holds(box, "first");
    await page.goForward();
    await page.reload();
    await holds(box, "third");
  });

  test("an empty knowledge base says how to fill it", async (t) => {
    const page = await open(t, "", { token: ADMIN });
    for (const [screen, title] of [
      ["Precedents", /happened/],
      ["Recurring", /failing/],
      ["Records", /records/],
      ["Statistics", /Statistics/],
    ]) {
      await follow(page, screen);
      await heading(page, title);
      await sees(page, `casebook sync github OWNER/NAME --url ${host.origin}`);
    }
  });

  test("records that still lack a vector are mentioned", async (t) => {
    const page = await open(t, "", { token: ADMIN });
    await page.route("**/mcp", async (route) => {
      const message = await (await route.fetch()).json();
      const [content] = message.result.content;
      content.text = JSON.stringify({
        ...JSON.parse(content.text),
        ranking: "semantic",
        pending: 1200,
      });
      await route.fulfill({ json: message });
    });
    await search(page, "pump stalled");
    await sees(page, "still reading 1,200 records and cases");
  });

  test("on the local host the records need no token", async (t) => {
    const local = await hostFor(t, "local");
    await local.store(SHOP_HISTORY[0]);
    await sees(await open(t, "#/records", { origin: local.origin }), SHOP_HISTORY[0].summary);
  });

  test("whoever makes a local server's first token stays signed in, and others need one", async (t) => {
    const { origin } = await hostFor(t, "local");
    const page = await open(t, "#/team", { origin });
    const other = await newTab(page, "#/account");
    await sees(other, "This server has no tokens yet");
    await press(page, "Add a token");
    await page.getByLabel("Name").fill("ana");
    await press(page, "Make the token");
    const token = await page.getByRole("status").locator("pre").innerText();
    await page.getByRole("heading", { name: "ana" }).waitFor();
    await sees(page, "This is the data folder's first token");
    assert.equal(await page.getByRole("status").locator("pre").innerText(), token);
    assert.equal((await whoIs(origin, token)).json.name, "ana");
    assert.equal((await whoIs(origin)).status, 401);
    await sees(other, "Token: page");
    await page.reload();
    await sees(page, "Token: page");
  });
});
