// Opens the web page in a browser, as a person would.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import axe from "axe-core";
import { launchBrowser } from "./browser.js";

export const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };

/**
 * Gives `open(t, address, options)` for the enclosing suite. With `token` the page is signed in
 * first. The test fails on any dialog, script error, breach of the policy or foreign request.
 */
export function suiteBrowser(host) {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());
  return async function open(t, address, { origin = host.origin, token, ...options } = {}) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults = [];
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    page.on(
      "request",
      (sent) => sent.url().startsWith("http://127.0.0.1:") || faults.push(sent.url()),
    );
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (token) {
      await page.goto(`${origin}/#/account`);
      await giveToken(page, token);
      await button(page, "Sign out").waitFor();
    }
    await page.goto(`${origin}/${address}`);
    return page;
  };
}

/** Another tab of the same browser. */
export async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(`/${address}`, page.url()).href);
  return tab;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const press = (within, name) => button(within, name).click();
export const follow = (within, name) =>
  within.getByRole("link", { name, exact: true }).first().click();
export const sees = (within, text) => within.getByText(text).first().waitFor();
export const heading = (page, name) => page.getByRole("heading", { name, level: 1 }).waitFor();
export const holds = async (field, text) =>
  field
    .page()
    .waitForFunction(([one, value]) => one.value === value, [await field.elementHandle(), text]);
export const textOf = (page) => page.locator("main").innerText();

/** As when someone comes back from another window. */
export const returnTo = (page) => page.evaluate("dispatchEvent(new Event('focus'))");

/** The server gets the page's next call, and the page no reply. */
export const loseNextReply = (page) =>
  page.route("**/mcp", (route) => route.fetch().then(() => route.abort()), { times: 1 });

export async function giveToken(page, token) {
  await page.getByLabel("team's token").fill(token);
  await page.keyboard.press("Enter");
}

export async function search(page, text) {
  await page.getByLabel("Describe the incident").fill(text);
  await press(page, "Find precedents");
}

/** Waits for the screen to load. It must then pass axe's rules, and fit its window. */
export async function assertAccessible(page) {
  await page.waitForFunction(() =>
    globalThis.document.querySelector("main:has(h1):not(:has(.loading))"),
  );
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`),
    [],
  );
  assert.equal(
    await page.evaluate("document.documentElement.scrollWidth"),
    page.viewportSize().width,
    page.url(),
  );
}
