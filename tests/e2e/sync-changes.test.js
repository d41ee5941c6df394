// A sync follows tickets that move, vanish or are restricted, and keeps two sites apart.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DatabaseSync } from "node:sqlite";
import { databaseFile } from "../../shim/node/folder.js";
import { workspace } from "../support/cli.js";
import { SKIP_WAITS } from "../support/clocks.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { jiraIssue, startJira } from "../support/jira-mock.js";
import { openKb } from "../support/local-kb.js";
import { FAULTS, madeUpToken } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);
const HOUR = 3_600_000;
const TOKEN = madeUpToken("github");
const numbers = (count) => Array.from({ length: count }, (_, i) => i + 1);
const idsIn = async (cli) => (await cli.records()).map(({ ticket_id }) => ticket_id).sort();

async function jiraWith(t, issues) {
  const jira = await startJira({ cloud: false, issues });
  t.after(jira.stop);
  return Object.assign(jira, { args: ["sync", "jira", jira.origin] });
}

describe("casebook sync", { concurrency: 2 }, () => {
  test("two sites keep an OPS-1 each, and two queries of one share theirs", async (t) => {
    const one = await jiraWith(t, [jiraIssue(1, START)]);
    const other = await jiraWith(t, [jiraIssue(1, START + HOUR, { summary: "Printer jams" })]);
    const cli = workspace();
    await cli.ok(...one.args);
    await cli.ok(...other.args);
    assert.match(await cli.ok(...other.args, "--jql", "project = OPS"), /0 created, 0 updated/);
    assert.deepEqual(
      (await cli.records()).map(({ ticket_id, summary }) => [ticket_id, summary]),
      [
        ["OPS-1", "Worker w1x stalls"],
        [`OPS-1@${new URL(other.origin).host}`, "Printer jams"],
      ],
    );
  });

  test("--full deletes what Jira has deleted, but not what left the query, nor most", async (t) => {
    const jira = await jiraWith(
      t,
      numbers(6).map((n) => jiraIssue(n, START + n * HOUR)),
    );
    const cli = workspace();
    const args = [...jira.args, "--jql", "project = OPS", "--full"];
    await cli.ok(...args);
    jira.remove("OPS-1");
    jira.fault = async ({ url }) =>
      url.pathname.endsWith("OPS-2/comment") && { status: 200, body: { total: 0, comments: [] } };
    jira.remove("OPS-2");
    assert.match((await cli.run(args)).stderr, /OPS-1: its tracker has removed it/);
    assert.deepEqual(await idsIn(cli), ["OPS-2", "OPS-3", "OPS-4", "OPS-5", "OPS-6"]);
    for (const key of ["OPS-3", "OPS-4", "OPS-5"]) jira.remove(key);
    assert.match((await cli.run(args)).stderr, /lacks most of this source's tickets/);
    assert.equal((await idsIn(cli)).length, 5);
  });

  test("--full deletes only once it has asked about each, and a deletion can be undone", async (t) => {
    const issues = numbers(9).map((n) => jiraIssue(n, START + n * HOUR));
    const jira = await jiraWith(t, issues);
    const cli = workspace({ vars: SKIP_WAITS });
    await cli.ok(...jira.args);
    for (const key of ["OPS-1", "OPS-2", "OPS-3", "OPS-4"]) jira.remove(key);
    jira.fault = ({ url }) => url.pathname.endsWith("OPS-2/comment") && { status: 401 };
    assert.equal((await cli.run(["sync", "--full"])).status, 1);
    assert.equal((await idsIn(cli)).length, 9);

    const faults = {
      "OPS-1": [FAULTS.throttled, FAULTS.dropped],
      "OPS-2": Array(20).fill(FAULTS.broken),
      "OPS-3": [FAULTS.gateway, FAULTS.unavailable],
    };
    jira.fault = ({ url }) => faults[url.pathname.split("/").at(-2)]?.pop();
    await cli.ok("sync", "--full");
    assert.deepEqual(await idsIn(cli), ["OPS-2", "OPS-5", "OPS-6", "OPS-7", "OPS-8", "OPS-9"]);
    const kb = await openKb({ folder: cli.folder });
    t.after(kb.close);
    await kb.call("restore_analysis", { ticket_id: "OPS-3" });
    assert.equal((await cli.json("get", "OPS-3")).summary, issues[2].fields.summary);
  });

  test("a source of 0.3.0 is read again once, which hides what is restricted", async (t) => {
    const issues = numbers(3).map((n) => jiraIssue(n, START + n * 100 * HOUR, { comments: 2 }));
    const jira = await jiraWith(t, issues);
    const cli = workspace();
    await cli.ok(...jira.args);
    issues[0].fields.security = { id: "1", name: "Internal" };
    issues[1].fields.comment.comments[1].visibility = { type: "group", value: "security" };
    const database = new DatabaseSync(databaseFile(cli.folder));
    database.exec("UPDATE sources SET state = json_remove(state, '$.progress.reader')");
    database.close();

    const { stderr } = await cli.run(["sync"]);
    assert.match(stderr, /left out 1 ticket \(OPS-1\)[^]*left out 1 comment \(OPS-2\)/);
    assert.doesNotMatch(await cli.ok("export"), /OPS-1|Note 1 on worker 2/);
    assert.match(await cli.ok("export", "--history"), /worker 1 grows[^]*Note 1 on worker 2/);
    assert.doesNotMatch((await cli.run(["sync"])).stderr, /left out/);

    await cli.ok(...jira.args, "--include-restricted");
    await cli.ok("sync", "--full");
    assert.match(await cli.ok("export"), /OPS-1[^]*Note 1 on worker 2/);
  });

  test("a renamed repository's issues stay one record each, and a deleted one goes", async (t) => {
    const issues = numbers(4).map((n) => githubIssue(n, START + n * 100 * HOUR));
    const github = await startGithub({ issues, token: TOKEN });
    t.after(github.stop);
    const cli = workspace({ vars: { GITHUB_TOKEN: TOKEN } });
    await cli.ok("sync", "github", "acme/shop", "--api", `${github.origin}/api`);
    for (const issue of issues) issue.url = issue.url.replace("shop", "store");
    await cli.ok("sync");
    assert.equal((await cli.json("get", "acme/shop#1")).ticket_id, "acme/store#1");
    github.remove(2);
    await cli.ok("sync", "--full");
    assert.deepEqual(await idsIn(cli), ["acme/store#1", "acme/store#3", "acme/store#4"]);
  });
});
