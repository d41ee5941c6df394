// A sync among what real trackers do: failed logins, rate limits, and tickets that they cannot send.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { workspace } from "../support/cli.js";
import { SKIP_WAITS } from "../support/clocks.js";
import { comment, githubIssue, startGithub } from "../support/github-mock.js";
import { GATEWAY_PATH, jiraIssue, startJira } from "../support/jira-mock.js";
import { FAULTS, madeUpToken } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);
const HOUR = 3_600_000;
const email = "ops@example.com";
const token = madeUpToken("first");
const cliWith = (vars, folder) =>
  workspace({
    folder,
    vars: { ...SKIP_WAITS, JIRA_EMAIL: email, JIRA_TOKEN: token, GITHUB_TOKEN: token, ...vars },
  });
const waitsIn = (told) => [...told.matchAll(/Waiting (\d+) s/g)].map((match) => Number(match[1]));
/** Five tickets, of which the third has `odd` fields. */
const five = (make, odd) =>
  [1, 2, 3, 4, 5].map((n) => make(n, START + n * HOUR, n === 3 ? odd : {}));

async function jiraFor(t, { odd, ...options }) {
  const jira = await startJira({ issues: five(jiraIssue, odd), email, token, ...options });
  t.after(jira.stop);
  return Object.assign(jira, { args: ["sync", "jira", jira.origin] });
}

async function githubFor(t, { odd, ...options }) {
  const github = await startGithub({ issues: five(githubIssue, odd), token, ...options });
  t.after(github.stop);
  return Object.assign(github, { args: ["sync", "github", "acme/shop", "--api", github.origin] });
}

describe("a login to Jira", { concurrency: 2 }, () => {
  for (const site of [
    { cloud: true },
    { cloud: false },
    { cloud: true, namesUser: false },
    { cloud: false, namesUser: false },
  ]) {
    test(`fails once it has expired, and works when renewed: ${JSON.stringify(site)}`, async (t) => {
      const jira = await jiraFor(t, site);
      const cli = cliWith();
      await cli.ok(...jira.args);
      jira.token = madeUpToken("second");
      jira.put(jiraIssue(6, START + 6 * HOUR));
      for (const run of ["first", "second"]) {
        const { status, stderr } = await cli.run(["sync"]);
        assert.deepEqual([status, /Jira refused the login/.test(stderr)], [1, true], run);
      }
      assert.match(
        await cliWith({ JIRA_TOKEN: jira.token }, cli.folder).ok(...jira.args),
        /1 created/,
      );
    });
  }

  test("may be a name and password on Data Center", async (t) => {
    const jira = await jiraFor(t, { password: token, token: madeUpToken("personal") });
    assert.match(await cliWith().ok(...jira.args), /5 created/);
  });

  test("may be a scoped token, whose tickets are those of its site", async (t) => {
    const site = await jiraFor(t, { cloud: true });
    const self = `https://api.atlassian.com${GATEWAY_PATH}/rest/api/2/issue/1`;
    const issues = five(jiraIssue).map((issue) => ({ ...issue, self }));
    const gateway = await jiraFor(t, { cloud: true, baseUrl: site.origin, issues });
    const cli = cliWith();
    const args = ["sync", "jira", gateway.origin + GATEWAY_PATH, "--full"];
    await cli.ok(...args);
    const [{ custom_fields, _origin }] = await cli.records();
    assert.equal(custom_fields.url, `${site.origin}/browse/OPS-1`);
    assert.equal(_origin.source.site, new URL(site.origin).host);
    assert.match(await cli.ok(...site.args), /0 created/);
    await cli.ok(...args);
    gateway.remove("OPS-2");
    await cli.ok(...args);
    assert.equal((await cli.records()).length, 4);
  });
});

describe("a sync", { concurrency: 2 }, () => {
  test("names a mistyped query, which Cloud's search would answer with nothing", async (t) => {
    const { args } = await jiraFor(t, { cloud: true });
    const { status, stderr } = await cliWith().run([...args, "--jql", "projct = OPS"]);
    assert.deepEqual([status, /Error in the JQL/.test(stderr)], [1, true]);
  });

  test("backs off from Retry-After: 0", async (t) => {
    const jira = await jiraFor(t, {});
    jira.fault = (_, count) => count < 4 && FAULTS.throttled;
    const { status, stderr } = await cliWith().run(jira.args);
    assert.deepEqual([status, waitsIn(stderr).length], [0, 4]);
  });

  test("waits out GitHub's secondary limit, whatever its status", async (t) => {
    const github = await githubFor(t, {});
    const message = "You have exceeded a secondary rate limit.";
    const refusals = [{ message }, { errors: [{ message }] }];
    github.fault = (_, count) => count < 2 && { status: 200, body: refusals[count] };
    const { status, stderr } = await cliWith().run(github.args);
    assert.deepEqual([status, waitsIn(stderr).filter((s) => s > 30).length], [0, 2]);
  });

  test("learns of duplicates from Enterprise Server 3.17", async (t) => {
    const github = await githubFor(t, { isOlder: true, odd: { original: 1 } });
    const cli = cliWith();
    await cli.ok(...github.args);
    assert.equal((await cli.records())[2].verdict, "duplicate");
  });

  test("blames no ticket for an outage", async (t) => {
    const jira = await jiraFor(t, { odd: { comments: 30 } });
    const cli = cliWith();
    let isDown = false;
    jira.fault = ({ url }) => (isDown ||= url.pathname.endsWith("/comment")) && FAULTS.broken;
    assert.equal((await cli.run(jira.args)).status, 1);
    jira.fault = undefined;
    assert.match(await cli.ok(...jira.args), /5 created/);
    assert.equal((await cli.records())[2].custom_fields.comments.length, 30);
  });

  test("tells one total of what is restricted, though pages overlap", async (t) => {
    const security = { id: "1", name: "Internal" };
    const issues = Array.from({ length: 250 }, (_, i) =>
      jiraIssue(i + 1, START + i * HOUR, { security }),
    );
    const { stderr } = await cliWith().run((await jiraFor(t, { issues })).args);
    assert.deepEqual(stderr.match(/left out \d+ tickets/g), ["left out 250 tickets"]);
  });
});

describe("one ticket holds up no other, and is named", { concurrency: 2 }, () => {
  const fail = () => {
    throw new Error("Something went wrong while executing your query.");
  };
  const broken = { toJSON: fail };
  const talk = Array.from({ length: 50 }, () => comment("kim", "MEMBER", "障".repeat(64_000)));
  const notes = (body) => ({
    total: 21,
    comments: Array.from({ length: 21 }, (_, i) => ({ body: i ? "Seen" : body })),
  });
  // What is odd about it, and whether it is stored all the same.
  const rows = [
    ["an issue that cannot be rendered", githubFor, { odd: { body: fail } }, false],
    ["a timeline that cannot be", githubFor, { odd: { timelineItems: fail } }, true],
    ["a null node", githubFor, { odd: { url: fail } }, false, /A ticket that changed after 2025/],
    ["50 comments of 64,000 characters", githubFor, { odd: { comments: talk } }, true],
    ["a description of 9 MB", jiraFor, { odd: { description: "x".repeat(9e6) } }, false],
    ["a 500 for its text", jiraFor, { cloud: true, odd: { description: broken } }, false],
    ["a 500 for a custom field", jiraFor, { odd: { customfield_1: broken, comments: 30 } }, true],
    ["a 500 for its comments", jiraFor, { odd: { comment: notes(broken) } }, true],
    ["a record that is refused", jiraFor, { odd: { created: "03/04/2024 10:00" } }, false],
    ["no date", jiraFor, { odd: { updated: undefined } }, true],
  ];
  for (const [name, start, options, isStored, named = /(OPS-|#)3\b/] of rows) {
    test(name, async (t) => {
      const tracker = await start(t, options);
      const cli = cliWith();
      const { status, stderr } = await cli.run(tracker.args);
      const stored = (await cli.records()).map(({ ticket_id }) => ticket_id.at(-1)).sort();
      assert.deepEqual([status, stored.join("")], isStored ? [0, "12345"] : [1, "1245"], stderr);
      assert.match(stderr, named);
      const [{ state, last_error }] = (await cli.json("stats")).sources;
      assert.deepEqual([state, named.test(last_error?.message)], ["synced", !isStored]);
      await cli.ok("sync");
    });
  }
});
