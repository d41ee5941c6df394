// What the web page shows of a git history: releases, reverts, suspects and a change itself.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { needsBrowser } from "../support/browser.js";
import { cartRepository, GUARD } from "../support/cart-repository.js";
import { workspace } from "../support/cli.js";
import { suiteHost } from "../support/hosts.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import {
  assertAccessible,
  follow,
  heading,
  PHONE,
  press,
  search,
  sees,
  suiteBrowser,
  textOf,
} from "../support/page.js";

enterLoopbackNamespace();

const FIX = "Fix the IndexError on an empty cart";
const TRACE = `Traceback (most recent call last):
  File "/srv/shop/tax.py", line 2, in rate
ZeroDivisionError: division by zero`;

describe("a git history in the page", needsBrowser, () => {
  const host = suiteHost("local");
  const open = suiteBrowser(host);
  before(async () => {
    const { root, git, commit } = cartRepository();
    git("tag", "v1.1.0", "v1.2.0^");
    commit("Spread the levy over the items", { "tax.py": "def rate(n):\n    return LEVY / n\n" });
    await workspace().ok("import", "--git", root, "--url", host.origin);
  });

  test("a hit says whether your version has its fix, and opens on the change", async (t) => {
    const page = await open(t, "", PHONE);
    await page.getByText("Your version, and filters").click();
    for (const [version, words] of [
      ["1.1.0", "Your version lacks this fix"],
      ["1.2.0", "Your version has this fix"],
    ]) {
      await page.getByLabel("Your version").fill(version);
      await search(page, "IndexError on an empty cart");
      await sees(page.locator("article", { hasText: "Fixed in v1.2.0" }), words);
    }
    await page.reload();
    await sees(page, "Your version has this fix");
    await assertAccessible(page);
    await follow(page, FIX);
    await heading(page, FIX);
    await sees(page, "test_total_of_empty_cart");
    const added = await page.locator(".added").allTextContents();
    assert.ok(added.join("").includes(GUARD.replace(/^(?=.)/gm, "+")));
  });

  test("a reverted change is shown as tried, with the reason", async (t) => {
    const page = await open(t, "#/?q=Cache+the+prices");
    const hit = page.locator("article", { hasText: "Reverted by" });
    await sees(hit.locator(".tried"), "It served stale prices.");
  });

  test("a date lists the changes since then to a trace's files", async (t) => {
    const page = await open(t, "", PHONE);
    await page.getByText("Your version, and filters").click();
    await page.getByLabel("Only since").fill("2023-11-01");
    await search(page, TRACE);
    const suspects = page.locator("section", { hasText: "Recent changes" });
    assert.deepEqual(
      await suspects.locator("li").first().innerText(),
      "Spread the levy over the items 2023-11-14, in tax.py",
    );
    await assertAccessible(page);
    await follow(suspects, "Spread the levy over the items");
    await heading(page, "Spread the levy over the items");
  });

  test("a file narrows a list and a search, and an unknown one is named", async (t) => {
    const page = await open(t, "#/records");
    await page.getByText("Filters").click();
    await page.getByLabel("Changed file or folder").fill("tax.py");
    await press(page, "Search records");
    await sees(page, "1 record,");
    await page.goto(`${host.origin}/#/?q=IndexError+on+an+empty+cart&file=taxes.py`);
    await sees(page, "Nothing like it passes these filters.");
    assert.match(await textOf(page), /Nothing here has the file "taxes.py"/);
  });
});
