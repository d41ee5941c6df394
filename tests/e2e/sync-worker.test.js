// A Worker that polls the trackers of CASEBOOK_SOURCES by itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Poller } from "../../app/ingest/sync/poller.js";
import { workspace } from "../support/cli.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { ADMIN, hostFor } from "../support/hosts.js";
import { jiraIssue, startChangingJira, startJira } from "../support/jira-mock.js";
import { openKb } from "../support/local-kb.js";
import { connect } from "../support/mcp.js";
import { assertSameRecords, byTicket, fireCron, statsWhen } from "../support/synced.js";
import { FAULTS, madeUpToken } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);
const HOUR = 3_600_000;
const login = { email: "ops@example.com", token: madeUpToken("jira") };
const githubToken = madeUpToken("github");
const history = (count, comments) =>
  Array.from({ length: count }, (_, i) => jiraIssue(i + 1, START + i * HOUR, { comments }));
const jiraEntry = ({ origin }) => ({ team: "red", tracker: "jira", address: origin, ...login });
const listing = (...entries) => ({ CASEBOOK_SOURCES: JSON.stringify(entries) });
const allAre = (state) => (stats) =>
  stats.sources.length > 0 && stats.sources.every((source) => source.state === state);

test("each team's sources arrive through a restart, and then stay fresh", async (t) => {
  const issues = history(130, 21);
  const jira = await startChangingJira({ cloud: true, issues, changes: 10, ...login });
  const github = await startGithub({ issues: [githubIssue(1, START)], token: githubToken });
  t.after(jira.stop);
  t.after(github.stop);
  const shop = {
    tracker: "github",
    address: github.origin,
    query: "acme/shop",
    token: githubToken,
  };
  const vars = listing(jiraEntry(jira), { team: "blue", ...shop });
  const first = await hostFor(t, "worker", { vars });
  const halfway = Promise.withResolvers();
  jira.fault = async (_, count) => {
    if (count === 120) halfway.resolve(await first.kill());
    return { 5: FAULTS.throttled, 50: FAULTS.dropped, 60: FAULTS.cutShort }[count];
  };
  await fireCron(first);
  await halfway.promise;

  const host = await hostFor(t, "worker", { vars, folder: first.folder });
  await statsWhen(host.mcp, allAre("synced"));
  const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
  await cli.ok("import", cli.write("all.json", JSON.stringify(issues)));
  assertSameRecords(
    byTicket(await cli.ok("export", "--url", host.url)),
    byTicket(await cli.ok("export")),
  );

  const blue = connect(host.url, { token: "blue-admin" });
  await statsWhen(blue, allAre("synced"));
  github.put(githubIssue(2, START + HOUR));
  jira.fault = () => ({ status: 400, body: { errorMessages: [`Who is ${login.token}?`] } });
  await fireCron(host);
  await statsWhen(blue, (stats) => stats.total_records === 2);
  await statsWhen(host.mcp, allAre("failed"));
  const { stdout } = await cli.run(["doctor", "--url", host.url]);
  assert.match(stdout, /PROBLEM jira .*last synced 20.*HTTP 400\. Who is \[token\]\?/);
  assert.match(host.logs.join(), /A sync failed/);
  assert.doesNotMatch([first.logs, host.logs].join(), /made-up/);
  const logins = ({ requests }) => new Set(requests.map(({ headers }) => headers.authorization));
  assert.deepEqual([logins(jira).size, logins(github).size], [1, 1]);
});

test("a typo in the secret shows in the stats, and a source that left it goes", async (t) => {
  const jira = await startJira({ cloud: false, issues: history(3, 1), ...login });
  t.after(jira.stop);
  const mistyped = { ...jiraEntry(jira), tracker: "jora" };
  const first = await hostFor(t, "worker", { vars: listing(jiraEntry(jira), mistyped) });
  const { sources } = await statsWhen(first.mcp, (stats) => stats.sources[1]?.state === "synced");
  assert.equal(sources[0].last_error.message, "Entry 2: The tracker must be github or jira.");
  await first.stop();

  const vars = listing({ ...jiraEntry(jira), query: "project = OPS" });
  const host = await hostFor(t, "worker", { vars, folder: first.folder });
  await fireCron(host);
  await statsWhen(host.mcp, (stats) => stats.sources.length === 1 && allAre("synced")(stats));
});

test("a slice stays within the free plan's 50 subrequests, however many sources", async (t) => {
  const jira = await startJira({ cloud: false, issues: history(60, 21), ...login });
  const kb = await openKb();
  t.after(jira.stop);
  t.after(kb.close);
  const list = [jiraEntry(jira), { ...jiraEntry(jira), query: "project = OPS" }];
  const poller = new Poller(kb.core, kb.team, list, () => true);
  const slices = [];
  for (let waitMs = 0; waitMs === 0; slices.push(jira.requests.splice(0).length))
    waitMs = await poller.runSlice();
  assert.ok(slices.length > 1 && Math.max(...slices) <= 40, slices.join());
});
