// `casebook sync github`, against a mock that runs GitHub's published schema.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { validate } from "@octokit/graphql-schema";
import { workspace } from "../support/cli.js";
import { skipWaitsFor } from "../support/clocks.js";
import { commit, githubIssue, pullRequest, startGithub } from "../support/github-mock.js";
import { FAULTS, madeUpToken } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);
const HOUR = 3_600_000;
const token = madeUpToken("github");
const withToken = () => workspace({ vars: { GITHUB_TOKEN: token } });

async function githubFor(t, issues = [githubIssue(1, START)]) {
  const github = await startGithub({ issues, token });
  t.after(github.stop);
  const args = ["sync", "github", "acme/shop", "--api", `${github.origin}/api/v3`];
  return Object.assign(github, { args });
}

describe("casebook sync github", { concurrency: 2 }, () => {
  test("a pasted secret is redacted, unless the setting is warn", async (t) => {
    const body = `Merged with Authorization: Bearer ${madeUpToken("pasted")}`;
    const issue = githubIssue(1, START, { closer: pullRequest(9, "Lock it", body, []) });
    const github = await githubFor(t, [issue]);
    for (const CASEBOOK_SECRETS of ["", "warn"]) {
      const cli = workspace({ vars: { GITHUB_TOKEN: token, CASEBOOK_SECRETS } });
      await cli.ok(...github.args);
      assert.equal((await cli.ok("export")).includes("[REDACTED:"), !CASEBOOK_SECRETS);
    }
  });

  test("an issue arrives with all its comments, its fix and its original", async (t) => {
    const body = "<!-- Say why. -->\nTwo tabs overwrote each other's cart.";
    const github = await githubFor(t, [
      githubIssue(1, START, {
        comments: 230,
        closer: pullRequest(9, "Lock it", body, ["cart.js"]),
      }),
      githubIssue(2, START, { closer: commit("b".repeat(40), "Keep the cookie\n\nIt expired.") }),
      githubIssue(3, START, { original: 1 }),
    ]);
    const cli = withToken();
    await cli.ok(...github.args);
    const [merged, committed, duplicate] = await cli.records();
    assert.partialDeepStrictEqual(merged, {
      ticket_id: "acme/shop#1",
      verdict: "code_fix",
      pr_link: "https://github.example/acme/shop/pull/9",
      fix_description: "Lock it\n\nTwo tabs overwrote each other's cart.",
      files_changed: ["cart.js"],
    });
    assert.equal(merged.custom_fields.comments.at(229).body, "Note 229");
    assert.partialDeepStrictEqual(committed, {
      commit_hash: "b".repeat(40),
      fix_description: "Keep the cookie\n\nIt expired.",
    });
    assert.partialDeepStrictEqual(duplicate, {
      verdict: "duplicate",
      custom_fields: { links: [{ type: "duplicates", ticket_id: "acme/shop#1" }] },
    });

    github.put(githubIssue(2, START + HOUR, { stateReason: "REOPENED" }));
    assert.match(await cli.ok("sync"), /0 created, 1 updated/);
    const reopened = (await cli.records())[1];
    assert.ok(!reopened.commit_hash && !reopened.fix_description && !reopened.verdict);
  });

  test("every query validates against the published schema, an older server's too", async (t) => {
    const github = await githubFor(t, [githubIssue(1, START, { comments: 101 })]);
    const message = "Field 'duplicateOf' doesn't exist on type 'Issue'";
    const errors = [{ message, extensions: { code: "undefinedField" } }];
    github.fault = ({ body }) => body.includes("duplicateOf") && { status: 200, body: { errors } };
    await withToken().ok(...github.args);
    const queries = github.requests.map(({ body }) => JSON.parse(body).query);
    assert.equal(new Set(queries).size, 3);
    assert.deepEqual(queries.flatMap(validate), []);
    assert.notDeepEqual(validate(queries[0].replace("stateReason", "reason")), []);
  });

  test("no issue is missed under rate limits, timeouts and changes", async (t) => {
    const numbers = Array.from({ length: 200 }, (_, i) => i + 1);
    const github = await githubFor(
      t,
      numbers.map((n) => githubIssue(n, START + Math.max(n - 150, 0) * HOUR)),
    );
    let resetAt = 0;
    github.fault = (_, count) => {
      if (count > 0 && count < 7)
        github.put(githubIssue(count, github.now(), { title: `Changed ${count}` }));
      if (count === 2) return FAULTS.gateway;
      if (count === 3) return { ...FAULTS.throttled, status: 403, body: { message: "rate limit" } };
      if (count !== 5) return undefined;
      resetAt = Math.floor(github.now() / 1000) + 50;
      const headers = { "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": resetAt };
      return {
        status: 200,
        headers,
        body: { errors: [{ type: "RATE_LIMITED", message: "Spent" }] },
      };
    };
    const cli = workspace({ vars: { GITHUB_TOKEN: token, ...skipWaitsFor(github) } });
    assert.match(await cli.ok(...github.args), /200 created/);
    assert.ok(github.requests[6].at >= resetAt * 1000);
    assert.equal(JSON.parse(github.requests[3].body).variables.first, 25);
    const changed = (await cli.records()).filter(({ summary }) => summary.startsWith("Changed"));
    assert.equal(changed.length, 6);
  });

  test("without GITHUB_TOKEN, it takes gh's login for that host", async (t) => {
    const github = await githubFor(t);
    const cli = workspace();
    const host = new URL(github.origin).host;
    const gh = (script) => chmodSync(path.join(cli.cwd, cli.write("gh", script)), 0o755);
    cli.env.PATH = cli.cwd + path.delimiter + cli.env.PATH;
    gh("#!/bin/sh\nexit 1");
    assert.match((await cli.run(github.args)).stderr, /Set GITHUB_TOKEN, or log in/);
    gh(`#!/bin/sh\n[ "$*" = "auth token --hostname ${host}" ] && echo ${token}`);
    assert.match(await cli.ok(...github.args), /1 created/);
  });

  test("an unknown repository or a wrong token fails with GitHub's words", async (t) => {
    const { args } = await githubFor(t);
    const unknown = await withToken().run(args.with(2, "acme/shoe"));
    assert.equal(unknown.status, 1);
    assert.match(unknown.stderr, /Could not resolve to a Repository/);
    const refused = await workspace({ vars: { GITHUB_TOKEN: madeUpToken("old") } }).run(args);
    assert.match(refused.stderr, /GitHub refused the token\. Bad credentials/);
  });
});
