// A team at work in the web page. Its records are invented ones, beside a part of a real Jira's.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { needsBrowser } from "../support/browser.js";
import { workspace } from "../support/cli.js";
import { COMMANDS, mixtures } from "../support/commands.js";
import { ADMIN, startHost } from "../support/hosts.js";
import { jiraIssue, startJira } from "../support/jira-mock.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { manage, registerClient, whoIs } from "../support/oauth.js";
import {
  assertAccessible,
  button,
  follow,
  heading,
  loseNextReply,
  newTab,
  PHONE,
  press,
  returnTo,
  search,
  sees,
  suiteBrowser,
  textOf,
} from "../support/page.js";
import { startRegistry } from "../support/registry-mock.js";
import { SAMPLE_REGISTRY } from "../support/sample-registry.js";
import { needsShared, readShared } from "../support/shared-data.js";
import { POOL_TRACE, SHOP_HISTORY } from "../support/shop-history.js";
import { madeUpToken } from "../support/tracker-mock.js";

enterLoopbackNamespace();

const TITANIUM = "imports/titanium-jira.jsonl.gz";
const MARKUP = `<img src=x onerror="alert(1)"><script>alert(2)</script> [a](javascript:alert(3)) [b|javascript:alert(4)] ![c](http://evil.test/c.png) ${"w".repeat(200)}`;
const HOSTILE = {
  ticket_id: 'X/1?"><b>#%+&',
  summary: `pelican ${MARKUP}`,
  description: `h1. ${MARKUP}\n{code}${MARKUP}`,
  root_cause: MARKUP,
  component: MARKUP,
  pr_link: "javascript:alert(5)",
  custom_fields: {
    [MARKUP]: MARKUP,
    url: "javascript:alert(6)",
    links: [null, 1],
    comments: [null, MARKUP, { author: {}, created: [1], body: MARKUP }],
  },
};
const FILLERS = Array.from({ length: 25 }, (_, n) => ({ ticket_id: `F-${n}`, product: "Filler" }));
const admin = { token: ADMIN };

describe("a team's page", needsBrowser, () => {
  const host = {};
  let registry;
  const importAsFrom = (tracker, record) =>
    host.mcp.http({
      path: "/import",
      method: "POST",
      body: JSON.stringify({ ...record, _import: { source: "tracker", tracker } }),
    });
  before(async () => {
    registry = await startRegistry(SAMPLE_REGISTRY);
    const vars = {
      CASEBOOK_REGISTRY_URL: registry.origin,
      CASEBOOK_SIGN_IN: "invite",
      EMBED_BACKEND: "hashing",
    };
    Object.assign(host, await startHost("worker", { vars }));
    if (!needsShared(TITANIUM).skip) {
      const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
      const issues = readShared(TITANIUM).split("\n").slice(12_000, 14_000).join("\n");
      await cli.ok("import", cli.write("titanium.jsonl", issues), "--url", host.origin);
    }
    await importAsFrom("Jira", SHOP_HISTORY[0]);
    await importAsFrom("GitHub", SHOP_HISTORY[4]);
    for (const record of [
      ...SHOP_HISTORY.slice(1, 4),
      ...FILLERS,
      HOSTILE,
      { ...HOSTILE, summary: "pelican, revised" },
    ])
      await host.store(record);
  });
  after(() => Promise.all([host.stop?.(), registry?.stop()]));
  const open = suiteBrowser(host);
  const update = (ticket_id, updates) => host.mcp.call("update_analysis", { ticket_id, updates });

  test("a precedent leads with its answer, and its return can be recorded", async (t) => {
    const page = await open(t, "", { token: "red-writer" });
    await search(page, `Payments hang again\n${POOL_TRACE}`);
    await sees(page, /this has probably happened before.*Agrees: /);
    const hit = page.locator("article").first();
    assert.match(
      await hit.innerText(),
      /failover\s+Fix\s+Set `maxLifetime`[^]*Happened 4 times[^]*Team record SHOP-212/,
    );
    await press(hit, "This happened again");
    await loseNextReply(page);
    await press(hit, "Record it");
    await sees(hit, "cannot be reached");
    await page.reload();
    await press(hit, "Record it");
    await sees(hit, "Recorded as");
    await sees(hit, "Happened 5 times");
    const id = await hit.getByRole("status").getByRole("link").innerText();
    assert.partialDeepStrictEqual(await host.get(id), {
      summary: "Payments hang again",
      related_tickets: ["SHOP-212"],
    });
    await follow(hit, id);
    await sees(page, "From its original, SHOP-212");
    assert.match(await textOf(page), /Payments[^]*Set `maxLifetime`/);
    await press(page, "Delete");
    await press(page, "Delete it");
    await button(page, "Restore the record").waitFor();
    assert.match((await host.get(id)).error, /No analysis/);
  });

  test("a fix that failed is listed as tried, until that is undone", async (t) => {
    const summary = "Thumbnails vanish from the gallery";
    await host.store({ ticket_id: "O-1", summary, fix_description: "Restart the resizer." });
    const page = await open(t, `#/?q=${summary}`, { token: "red-writer" });
    const hit = page.locator("article", { hasText: "O-1" });
    await press(hit, "It did not work");
    await hit.getByLabel("What happened?").fill("Gone again at noon");
    await press(hit, "Report it");
    await sees(hit.locator(".tried"), "Gone again at noon");
    await assertAccessible(page);
    await press(page, "Undo");
    await press(hit, "It worked");
    await press(hit, "Report it");
    await sees(hit, "Worked 1 time");
    assert.doesNotMatch(await hit.innerText(), /Tried/);
    await follow(page, "Statistics");
    await sees(page, "Week of");
    const figures = await page.locator(".numbers tbody tr").first().locator("td").allTextContents();
    assert.deepEqual(figures.slice(4), ["1", "0", "0"]);
  });

  test("a record opens with its fix, and renders its markup, trace, thread and relatives", async (t) => {
    const page = await open(t, "#/records/SHOP-212", { token: "red-reader", ...PHONE });
    await sees(page, "The pool kept its sockets");
    assert.ok(
      (await page.getByText("The pool kept its sockets").boundingBox()).y < PHONE.viewport.height,
    );
    const text = await textOf(page);
    assert.doesNotMatch(text, /noformat|h3\.|\{\{|"body"|Delete/);
    assert.match(text, /on-call #1 2026-03-01 08:30 UTC\s+Restarting the pods/);
    assert.deepEqual(await page.locator(".stored a").allTextContents(), [
      "https://status.example.com/42",
      "the runbook",
    ]);
    assert.equal(await page.locator(".stored pre").innerText(), POOL_TRACE);
    await follow(page, "SHOP-340");
    await sees(page, "Duplicate of SHOP-212");
    await page.goto(`${host.origin}/#/records/SHOP-198`);
    await sees(page, "Open C:\\shop\\.cache or __init__.py");
    assert.equal(await page.locator(".stored strong").innerText(), "three");
  });

  test("plain text is shown and copied character for character", async (t) => {
    const [comments, fix_description] = [mixtures(150, 4), COMMANDS.join("\n")];
    await host.store({ ticket_id: "C-1", fix_description, custom_fields: { comments } });
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await open(t, "#/records/C-1", { ...admin, permissions });
    await press(page, "Copy the fix");
    await button(page, "Copied").waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), fix_description);
    assert.equal(await page.locator(".answer .stored").innerText(), fix_description);
    assert.deepEqual(await page.locator(".thread .stored").allTextContents(), comments);
  });

  test("an edit keeps all that was typed, and offers the verdicts that the server knows", async (t) => {
    const { warnings } = await host.store({ ticket_id: "E-2", verdict: "odd", summary: "a\nb" });
    const page = await open(t, "#/records/E-2", admin);
    await press(page, "Edit");
    await page.getByLabel("Root cause").fill("The cache is stale");
    await page.keyboard.press("Escape");
    await press(page, "Edit");
    await page.getByLabel("Fix description").fill("Flush it");
    await page.reload();
    const verdict = page.getByLabel("Verdict");
    await verdict.selectOption("Code fix");
    assert.deepEqual(
      await verdict.locator("option").evaluateAll((all) => all.map(({ value }) => value)),
      ["", ...warnings[0].split(": ")[1].split(" "), "odd"],
    );
    await press(page, "Save");
    await sees(page, "Revision 2");
    assert.partialDeepStrictEqual(await host.get("E-2"), {
      summary: "a\nb",
      root_cause: "The cache is stale",
      fix_description: "Flush it",
      verdict: "code_fix",
    });
  });

  test("an edit never overwrites another's, and a revision shows its change and is restored", async (t) => {
    await host.store({
      ticket_id: "E-1",
      summary: "Mail is late",
      root_cause: "The queue is slow",
    });
    const page = await open(t, "#/records/E-1", { token: "red-writer" });
    await press(page, "Edit");
    await page.getByLabel("Root cause").fill("The relay is slow");
    await update("E-1", { root_cause: "The disk is slow" });
    await returnTo(page);
    await sees(page, "The record has changed since you began");
    await press(page, "Save");
    await sees(page, "updated by red-admin in the meantime, so nothing was saved");
    assert.equal((await host.get("E-1")).root_cause, "The disk is slow");
    await assertAccessible(page);
    await press(page, "Save");
    await sees(page, "Revision 3");
    assert.equal((await host.get("E-1")).root_cause, "The relay is slow");
    await follow(page, "Revision 2");
    await sees(page, "This is revision 2, and not the latest");
    assert.deepEqual(await page.locator("del, ins").allTextContents(), ["queue", "disk"]);
    await press(page, "Restore this revision");
    await update("E-1", { component: "Mailer" });
    await press(page, "Restore it");
    await sees(page, "nothing was saved");
    await sees(page.locator(".change del"), "Mailer");
    await press(page, "Restore it");
    await sees(page, "Revision 5: restored by red-writer");
    assert.equal((await host.get("E-1")).root_cause, "The disk is slow");
  });

  test("a duplicate is marked and unmarked, and keeps its other relatives apart", async (t) => {
    await host.store({
      ticket_id: "D-1",
      summary: "Totals are off by a cent",
      verdict: "code_fix",
      related_tickets: ["SHOP-212"],
    });
    const before = await host.get("D-1");
    const page = await open(t, "#/records/D-1", admin);
    await press(page, "Mark as a duplicate");
    await page.getByLabel("The original's ticket id").fill("SHOP-999");
    await press(page, "Mark it");
    await sees(page, "There is no record SHOP-999.");
    await page.getByLabel("The original's ticket id").fill("shop-198");
    await press(page, "Mark it");
    await sees(page, "Duplicate of SHOP-198");
    await sees(page, "Related: SHOP-212");
    assert.deepEqual((await host.get("D-1", { outcome: true })).outcome.group.latest, [
      "D-1",
      "SHOP-198",
    ]);
    await press(page, "Not a duplicate");
    await press(page, "Unmark it");
    await button(page, "Mark as a duplicate").waitFor();
    assert.deepEqual({ ...(await host.get("D-1")), updated_at: 0 }, { ...before, updated_at: 0 });
  });

  test("what keeps failing has a timeline, marked where it came back", async (t) => {
    const page = await open(t, "#/recurring", admin);
    const group = page.locator("article", { hasText: "SHOP-212" });
    await sees(
      group,
      `Came back on ${new Date(SHOP_HISTORY[2].created_at * 1000).toJSON().slice(0, 10)}`,
    );
    const at = async (kind) => Number(await group.locator(`line.${kind}`).getAttribute("x1"));
    assert.ok((await at("fixed")) < (await at("returned")));
    assert.equal(await group.locator("rect:not([height='0'])").count(), 4);
  });

  test("a likely group is confirmed, and then listed as lacking an answer", async (t) => {
    const summary = "Nightly payout export stalls on the ledger";
    for (const [ticket_id, description] of [
      ["L-1", "Noted by finance"],
      ["L-2", "It stopped again at two"],
    ])
      await host.store({ ticket_id, summary, description });
    const page = await open(t, "#/recurring", admin);
    await press(page.locator("article", { hasText: summary }), "These are one failure");
    await assertAccessible(page);
    await press(page, "Link them");
    await sees(page.locator("article", { hasText: summary }), "Happened 2 times");
    await follow(page, "Statistics");
    await sees(page.locator("section", { hasText: "Recurring with no answer" }), summary);
  });

  test("filters offer real values, live in the address, and follow an agent's change", async (t) => {
    const page = await open(t, "#/records", admin);
    await page.getByText("Filters").click();
    await page.getByLabel("Product").selectOption("Filler (25)");
    await press(page, "Search records");
    await sees(page, "25 records");
    await follow(page, "Next");
    await page.reload();
    await sees(page, "21 to 25");
    await sees(page, "25 records");
    assert.equal(await page.getByLabel("Product").inputValue(), "Filler");
    await update("F-0", { product: "" });
    await returnTo(page);
    await sees(page, "21 to 24");
    await page.getByLabel("Created before").fill("2020-01-01");
    await press(page, "Search records");
    await sees(page, "No record passes these filters.");
    await page.getByLabel("Words, a ticket id").fill("database failover");
    await press(page, "Search records");
    await sees(page, "Nothing like it passes these filters.");
    await page.getByLabel("Created from").fill("2021-01-01");
    await press(page, "Search records");
    await sees(page, "The first date must come before the second.");
  });

  test("only a search's first hit stands under its verdict", async (t) => {
    const page = await open(t, "#/records?q=Checkout+times+out+after+a+database+failover", admin);
    await sees(page, "Strong match");
    assert.equal(await page.locator("main > article").count(), 1);
    await page.goto(`${page.url()}&offset=1`);
    await page.getByText("Strong match").waitFor({ state: "detached" });
    await sees(page, /only somewhat alike|The list ends/);
    assert.equal(await page.locator("main > article").count(), 0);
  });

  test("statistics add up, say what they rest on, and lead to the records", async (t) => {
    const page = await open(t, "#/stats", admin);
    const { total_records: total, avg_resolution_records: timed } = await host.mcp.call(
      "get_kb_stats",
      {},
    );
    await sees(
      page,
      `It rests on ${timed.toLocaleString("en")} of ${total.toLocaleString("en")} records`,
    );
    const verdicts = page.locator("section", { hasText: "By verdict" });
    const counts = await verdicts.locator("tbody td:last-child").allTextContents();
    assert.equal(
      counts.reduce((sum, count) => sum + Number(count.replace(",", "")), 0),
      total,
    );
    await sees(verdicts, "No verdict");
    await page.getByRole("img", { name: /by the month/ }).waitFor();
    await follow(verdicts, "Config change");
    await sees(page, "1 record,");
    assert.equal(await page.getByLabel("Verdict").inputValue(), "config_change");
    await page.getByLabel("Component").selectOption("payments (4)");
  });

  test("a browser has one session, from which its member ends a client or signs out", async (t) => {
    const page = await open(t, "");
    await page.goto((await manage(host.origin, "invite", { name: "bo" })).json.url);
    await press(page, "Join the team");
    await sees(page, "Browser (this one)");
    const client = await registerClient(host.origin, { redirect_uris: [`${host.origin}/health`] });
    const tab = await page.context().newPage();
    await tab.goto(client.authorizeUrl({ redirect_uri: `${host.origin}/health` }));
    await press(tab, "Allow");
    await tab.waitForURL(/health\?/);
    const { access_token } = await client.exchange({ leaves: new URL(tab.url()) });
    await tab.goto(`${host.origin}/#/records/SHOP-212`);
    await sees(tab, "The pool kept its sockets");

    await returnTo(page);
    await press(page.locator("li", { hasText: "Client: Test app" }), "Revoke");
    await press(page, "Revoke this client");
    await page.getByText("Client: Test app").waitFor({ state: "detached" });
    assert.equal((await whoIs(host.origin, access_token)).status, 401);
    await page.context().setOffline(true);
    await press(page, "Sign out");
    await sees(page, "You are still signed in. The server cannot be reached.");
    await page.context().setOffline(false);
    await press(page, "Sign out");
    await sees(tab, "Sign in to see your team's records.");
  });

  test("a double click joins the team and allows a client, far from the server", async (t) => {
    const page = await open(t, "");
    /** The first reply never arrives, as when the second click overtakes it. */
    async function pressTwice(name, path) {
      await page.route(
        path,
        (route) => route.fetch({ maxRedirects: 0 }).then(() => route.fulfill({ status: 204 })),
        { times: 1 },
      );
      await Promise.all([page.waitForResponse(path), press(page, name)]);
      await press(page, name);
    }
    await page.goto((await manage(host.origin, "invite", { name: "cy" })).json.url);
    await pressTwice("Join the team", "**/invite");
    await sees(page, "You are cy");
    const redirect_uri = `${host.origin}/health`;
    const client = await registerClient(host.origin, { redirect_uris: [redirect_uri] });
    await page.goto(client.authorizeUrl({ redirect_uri }));
    await pressTwice("Allow", "**/oauth/authorize");
    await page.waitForURL(/health\?/);
    const { access_token } = await client.exchange({ leaves: new URL(page.url()) });
    assert.equal((await whoIs(host.origin, access_token)).json.name, "cy");
  });

  test("a session takes the place of a pasted token, in every tab", async (t) => {
    const page = await open(t, "#/account", { token: "red-reader" });
    const { url } = (await manage(host.origin, "invite", { name: "di" })).json;
    const tab = await newTab(page, url.slice(host.origin.length + 1));
    await press(tab, "Join the team");
    await sees(tab, "You are di");
    await page.reload();
    await sees(page, "You are di");
    await press(page, "Sign out");
    await heading(tab, "Sign in");
  });

  test("a visitor is offered the public tools, and the team's after sign-in", async (t) => {
    const page = await open(t, "#/connect");
    await sees(page, `casebook ${host.origin}/team/mcp`);
    await follow(page, "Public cases alone");
    await sees(page, `casebook ${host.origin}/mcp`);
  });

  test("an admin is warned before lowering themselves, and then loses the screen", async (t) => {
    const { token } = (await manage(host.origin, "add", { name: "eli", rights: "admin" })).json;
    const page = await open(t, "#/team", { token });
    const member = page.locator("article", { hasText: /^eli/ });
    await press(member, "Change rights");
    await sees(member, "This is you.");
    await member.getByRole("combobox").selectOption("read");
    await press(member, "Save");
    await sees(page, "Only an admin");
    await sees(page.locator("header"), "eli, team red (read)");
  });

  test("an invited member signs in, and loses the team's records on removal", async (t) => {
    const lead = await open(t, "#/team", admin);
    await press(lead, "Invite someone");
    await lead.getByLabel("Name").fill("ana");
    await press(lead, "Make the link");
    const page = await open(t, "#/records/SHOP-212");
    await press(page, "Sign in");
    await page
      .getByLabel("Invite link")
      .fill(await lead.getByRole("status").locator("pre").innerText());
    await press(page, "Sign in");
    await sees(page, "The pool kept its sockets");
    await sees(page.locator("header"), "ana, team red (write)");

    await returnTo(lead);
    const member = lead.locator("article", { hasText: /^ana/ });
    await sees(member, "Browser");
    await press(member, "Remove");
    await press(member, "Remove ana");
    await sees(member, "Removed");
    await returnTo(page);
    await sees(page, "Your access has ended");
    await button(page, "Sign in").waitFor();
    assert.doesNotMatch(await textOf(page), /SHOP|Cart/);
  });

  test("an admin makes, lowers and revokes a token, and nobody else sees the team", async (t) => {
    const page = await open(t, "#/team", admin);
    await press(page, "Add a token");
    await page.getByLabel("Name").fill("ci");
    await press(page, "Make the token");
    const token = await page.getByRole("status").locator("pre").innerText();
    const member = page.locator("article", { hasText: /^ci/ });
    await press(page, "Add a token");
    await page.getByLabel("Name").fill("CI");
    await press(page, "Make the token");
    await sees(page, "ci is in the team already, with write rights.");
    await press(page, "Cancel");
    await press(member, "Change rights");
    await member.getByRole("combobox").selectOption("read");
    await press(member, "Save");
    await sees(member, "Read rights");
    const own = await open(t, "#/team", { token });
    await sees(own, "Only an admin");
    await press(member, "Revoke");
    await press(member, "Revoke this token");
    await button(member, "Revoke this token").waitFor({ state: "detached" });
    assert.ok(await member.evaluate((card) => card.matches(":focus-within")));
    assert.equal((await whoIs(host.origin, token)).status, 401);
    await follow(own, "Records");
    await sees(own, "Your access has ended");
  });

  test("removing an admin names the tokens that they made for others", async (t) => {
    const { token } = (await manage(host.origin, "add", { name: "boss", rights: "admin" })).json;
    const { id } = (await manage(host.origin, "add", { name: "deputy" }, token)).json;
    const member = (await open(t, "#/team", admin)).locator("article", { hasText: /^boss/ });
    await press(member, "Remove");
    await press(member, "Remove boss");
    await sees(member, "Removed");
    await sees(member, `they still work: deputy's token ${id}`);
  });

  test("an admin sees each source's last sync, and its last error", async (t) => {
    const token = madeUpToken("jira");
    const jira = await startJira({
      cloud: false,
      issues: [jiraIssue(1, Date.UTC(2025, 0, 1))],
      token,
    });
    t.after(jira.stop);
    const sync = ["sync", "jira", jira.origin, "--jql", "project = OPS", "--url", host.origin];
    await workspace({ vars: { CASEBOOK_TOKEN: ADMIN, JIRA_TOKEN: token } }).ok(...sync);
    await workspace({ vars: { CASEBOOK_TOKEN: ADMIN, JIRA_TOKEN: "lapsed" } }).run(sync);
    const source = (await open(t, "#/team", admin)).locator("article", { hasText: "jira" });
    await sees(source, /Last synced \d{4}-/);
    await sees(source, /Last error.*refused the login/);
  });

  test("hostile text stays text, on every screen that shows it", async (t) => {
    await manage(host.origin, "add", { name: "<script>alert(2)</script>" });
    const page = await open(t, "#/records?q=pelican+(", { ...admin, ...PHONE });
    async function assertHarmless() {
      await sees(page.locator("main :is(p, h1, h3, dd)"), "<script>alert(2)</script>");
      assert.equal(await page.locator("main :is(img, script, b), a[href^=javascript]").count(), 0);
      await assertAccessible(page);
    }
    await assertHarmless();
    await follow(page, "pelican, revised");
    await heading(page, "pelican, revised");
    await assertHarmless();
    await follow(page, "Revision 2");
    await sees(page, "What revision 2 changed");
    await assertHarmless();
    await follow(page, "Team");
    await heading(page, "Team red");
    await assertHarmless();
  });

  for (const [name, look] of Object.entries({ "a light desktop": {}, "a dark phone": PHONE })) {
    test(`every screen is accessible on ${name}`, async (t) => {
      const page = await open(t, "#/connect", { ...admin, ...look });
      const addresses = [
        "?q=checkout+times+out+after+failover",
        "recurring",
        "records",
        "records/SHOP-212",
        "records/SHOP-212?revision=1",
        "stats",
        "tags",
        "tags/deleted-data",
        "case/APM-0001",
        "team",
        "connect",
        "account",
      ];
      for (const address of addresses) {
        await page.goto(`${host.origin}/#/${address}`);
        await page.reload();
        await assertAccessible(page);
      }
    });
  }

  test(
    "real tickets show their answers, threads and duplicates",
    needsShared(TITANIUM),
    async (t) => {
      const page = await open(t, "#/recurring?days=36500", admin);
      const { groups } = await host.mcp.call("recurring_failures", { days: 36500 });
      const real = groups.filter((group) => group.ticket_id.startsWith("TI"));
      assert.notEqual(real.length, 0);
      for (const { ticket_id, summary, count } of real) {
        await page.goto(`${host.origin}/#/records/${ticket_id}`);
        await heading(page, summary);
        await sees(page, `Happened ${count} times`);
        const { custom_fields } = await host.get(ticket_id);
        assert.equal(
          await page.locator(".thread > li").count(),
          custom_fields.comments?.length ?? 0,
        );
        assert.doesNotMatch(await textOf(page), /\{(code|noformat|quote)|^h\d\. |"author"/m);
      }
      assert.equal(groups.length, 10);
      await assertAccessible(page);
    },
  );
});
