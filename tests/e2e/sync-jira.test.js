// `casebook sync jira`, and what the command does for any tracker.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { CLI, workspace } from "../support/cli.js";
import { skipWaitsFor } from "../support/clocks.js";
import { ADMIN, hostFor } from "../support/hosts.js";
import { jiraIssue, jiraTime, startChangingJira, startJira } from "../support/jira-mock.js";
import { assertSameRecords, byTicket } from "../support/synced.js";
import { FAULTS, madeUpToken, startTracker } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);
const HOUR = 3_600_000;
const LOGIN = { email: "ops@example.com", token: madeUpToken("jira") };
const VARS = { JIRA_EMAIL: LOGIN.email, JIRA_TOKEN: LOGIN.token };
const fixedAt = (ms) => ({
  status: { name: "Done" },
  resolution: { name: "Fixed" },
  resolutiondate: jiraTime(ms),
});

/** Tickets an hour apart, but for a bulk edit of 250 in one second. */
const history = (count) =>
  Array.from({ length: count }, (_, i) => {
    const time = START + (i < 100 ? i : Math.max(i - 250, 100)) * HOUR;
    return jiraIssue(i + 1, time, {
      comments: i % 90 === 7 ? 130 : 2,
      ...(i % 3 && fixedAt(time)),
    });
  });

async function jiraFor(t, options, start = startJira) {
  const jira = await start({ cloud: false, issues: history(5), ...LOGIN, ...options });
  t.after(jira.stop);
  return Object.assign(jira, { args: ["sync", "jira", jira.origin, "--jql", "project = OPS"] });
}

async function imported(issues) {
  const cli = workspace();
  await cli.ok("import", cli.write("all.jsonl", issues.map((i) => JSON.stringify(i)).join("\n")));
  return byTicket(await cli.ok("export"));
}

async function failure(cli, ...args) {
  const { status, stdout, stderr } = await cli.run(args);
  assert.notEqual(status, 0, stdout);
  return stdout + stderr;
}

function assertKeptNowhere(token, { folder }, ...outputs) {
  const files = readdirSync(folder).map((name) => readFileSync(path.join(folder, name), "latin1"));
  for (const text of [...files, ...outputs]) assert.ok(!text.includes(token));
}

describe("casebook sync jira", { concurrency: 2 }, () => {
  for (const cloud of [true, false]) {
    const name = cloud ? "Cloud" : "Data Center";

    test(`${name} gives an import's records, though it fails and changes meanwhile`, async (t) => {
      const issues = history(450);
      const jira = await jiraFor(t, { cloud, issues, changes: 30 }, startChangingJira);
      const faults = Object.values(FAULTS);
      jira.fault = (_, count) => count % 4 === 3 && faults.shift();
      const cli = workspace({ vars: VARS });
      assert.match(
        await cli.ok(...jira.args),
        /450 created, [1-9]\d* updated, 0 skipped, 0 failed/,
      );
      assert.deepEqual([faults, jira.pending], [[], []]);
      assertSameRecords(byTicket(await cli.ok("export")), await imported(issues));

      jira.requests.length = 0;
      jira.put(jiraIssue(3, jira.now() + HOUR, { summary: "Renamed" }));
      assert.match(await cli.ok("sync"), /0 created, 1 updated/);
      assert.equal(jira.requests.length, 1);
      assertKeptNowhere(LOGIN.token, cli);
    });

    test(`${name} refusing the login is a failure, and saves no source`, async (t) => {
      const jira = await jiraFor(t, { cloud, token: madeUpToken("other") });
      const cli = workspace({ vars: VARS });
      assert.match(await failure(cli, ...jira.args), /Jira refused the login/);
      assert.match(await failure(cli, "sync"), /You have saved no source/);
    });
  }

  test("a killed sync resumes where it was", async (t) => {
    const issues = history(450);
    const jira = await jiraFor(t, { issues });
    const cli = workspace({ vars: VARS });
    const child = spawn(process.execPath, [CLI, ...jira.args], { ...cli, stdio: "ignore" });
    jira.fault = ({ url }) => url.searchParams.get("startAt") === "200" && !child.kill("SIGKILL");
    await once(child, "exit");
    const before = await cli.json("stats");
    assert.deepEqual(
      [before.sources[0].state, before.sources[0].last_success],
      ["unfinished", null],
    );
    jira.fault = undefined;
    jira.requests.length = 0;
    assert.match(await cli.ok("sync"), RegExp(` ${450 - before.total_records} created`));
    assert.match(jira.requests[0].url.searchParams.get("jql"), /updated >= /);
    assertSameRecords(byTicket(await cli.ok("export")), await imported(issues));
  });

  test("huge tickets are cut as an import cuts them, and hold up no others", async (t) => {
    const issues = history(6);
    issues[1].fields.description = "A long log.\n".repeat(400_000);
    for (const place of [3, 4]) {
      issues[place] = jiraIssue(place + 1, START + place * HOUR, { comments: 150 });
      for (const comment of issues[place].fields.comment.comments)
        comment.body += " again".repeat(5000);
    }
    const jira = await jiraFor(t, { issues });
    const cli = workspace({ vars: VARS });
    assert.match(await cli.ok(...jira.args), /6 created, 0 updated/);
    assertSameRecords(byTicket(await cli.ok("export")), await imported(issues));
  });

  test("no request comes before Retry-After has passed", async (t) => {
    const jira = await jiraFor(t);
    jira.fault = (_, count) => count === 1 && { status: 429, headers: { "Retry-After": "50" } };
    const cli = workspace({ vars: { ...VARS, ...skipWaitsFor(jira) } });
    const { status, stderr } = await cli.run(jira.args);
    assert.equal(status, 0);
    assert.match(stderr, /Waiting \d+ s\. HTTP 429/);
    assert.ok(jira.requests[2].at - jira.requests[1].at >= 49_999);
  });

  test("stats and doctor tell the last success and error, without a quoted token", async (t) => {
    const jira = await jiraFor(t);
    const cli = workspace({ vars: VARS });
    await cli.ok(...jira.args);
    assert.match(await cli.ok("doctor"), /ok +jira http.* project = OPS: last synced 20/);
    jira.fault = ({ headers }) => ({
      status: 403,
      body: { message: `No ${headers.authorization}` },
    });
    const told = await failure(cli, "sync");
    const doctor = await failure(cli, "doctor");
    assert.match(
      doctor,
      /PROBLEM jira .*last synced 20.* Last error, 20.*403\. No Bearer \[token\]/,
    );
    assertKeptNowhere(LOGIN.token, cli, told, doctor);
    jira.fault = undefined;
    await cli.ok("sync");
    assert.equal((await cli.json("stats")).sources[0].state, "synced");
    await cli.ok(...jira.args, "--forget");
    const { sources, total_records } = await cli.json("stats");
    assert.deepEqual([sources, total_records], [undefined, 5]);
  });

  test("a redirect is told of, and not followed", async (t) => {
    const jira = await jiraFor(t);
    const elsewhere = await startTracker(() => ({}));
    t.after(elsewhere.stop);
    jira.fault = () => ({ status: 307, headers: { Location: `${elsewhere.origin}/login?next=1` } });
    assert.match(await failure(workspace({ vars: VARS }), ...jira.args), /redirects to .*\/login,/);
    assert.deepEqual(elsewhere.requests, []);
  });

  test("a repeat sends a token to no other site, and does not go on without one", async (t) => {
    const token = madeUpToken("second");
    const sites = [await jiraFor(t), await jiraFor(t, { token }), await jiraFor(t, { token: "" })];
    const first = workspace({ vars: VARS });
    const anonymous = workspace({ folder: first.folder });
    await first.ok(...sites[0].args);
    await workspace({ folder: first.folder, vars: { JIRA_TOKEN: token } }).ok(...sites[1].args);
    await anonymous.ok(...sites[2].args);
    for (const site of sites) site.requests.length = 0;
    assert.match(await failure(first, "sync"), /JIRA_TOKEN may be another site's/);
    assert.deepEqual(
      sites.map(({ requests }) => requests.map(({ headers }) => headers.authorization)),
      [[`Bearer ${LOGIN.token}`], [], [undefined]],
    );
    assert.match(await failure(anonymous, ...sites[0].args), /Set JIRA_TOKEN/);
  });

  test("a wrong command line names its fault, and quotes no secret", async (t) => {
    const jira = await jiraFor(t);
    const cli = workspace({ vars: VARS });
    const rows = [
      [["jira"], /Give github OWNER\/NAME/],
      [["linear", "x"], /must be github or jira/],
      [["jira", jira.origin.replace("//", "//me:hunter2@")], /must not hold a login\.\n/],
      [["jira", jira.origin, "--jql", "projct == OPS"], /HTTP 400\. Error in the JQL/],
    ];
    for (const [args, cause] of rows) assert.match(await failure(cli, "sync", ...args), cause);
    const split = workspace({ vars: { JIRA_TOKEN: "top\nsecret" } });
    assert.match(await failure(split, ...jira.args), /^(?!.*secret).*line break/s);
  });

  test("with --url, an agent's work and deletions outlast the tracker's changes", async (t) => {
    const now = Date.now();
    const jira = await jiraFor(t);
    const host = await hostFor(t, "worker");
    const cli = workspace({ vars: { ...VARS, CASEBOOK_TOKEN: ADMIN } });
    const url = ["--url", host.url];
    await cli.ok(...jira.args, ...url);
    await host.store({ ticket_id: "OPS-1", verdict: "infra", root_cause: "A stale pool" });
    await host.mcp.call("delete_analysis", { ticket_id: "OPS-2" });
    jira.put(
      jiraIssue(1, now + HOUR, { summary: "Logins hang", description: "", ...fixedAt(now + HOUR) }),
    );
    jira.put(jiraIssue(2, now + HOUR));

    const colleague = workspace({ vars: { ...VARS, CASEBOOK_TOKEN: "red-writer" } });
    assert.match(await failure(colleague, "sync", ...url), /Leaving jira .* to red-admin/);
    assert.match(await cli.ok("sync", "--full", ...url), /0 created, 1 updated, 1 skipped/);
    const [hit] = (await host.search("pool", { detail: "brief" })).results;
    assert.deepEqual(
      hit.findings.map(({ by, verdict, root_cause }) => [by, verdict, root_cause]),
      [
        ["tracker", "code_fix", undefined],
        ["analysis", "infra", "A stale pool"],
      ],
    );
    assert.match(
      await cli.ok("search", "pool", ...url),
      /Latest, by the tracker on .*: Fixed, code_fix\n +Earlier, by the analysis on .*: infra/,
    );
    assert.equal((await host.mcp.call("get_kb_stats")).total_records, 4);
    const reader = workspace({ vars: { ...VARS, CASEBOOK_TOKEN: "red-reader" } });
    assert.match(await failure(reader, ...jira.args, ...url), /write rights/);
  });
});
