// The Action's entry, started as GitHub's runner starts it: from a copy with no build and no packages.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, beforeEach, test } from "node:test";
import MarkdownIt from "markdown-it";
import { parse } from "yaml";
import { cartRepository, cartSource } from "../support/cart-repository.js";
import { startGithubRest } from "../support/github-rest-mock.js";
import { suiteHost } from "../support/hosts.js";
import { listen } from "../support/loopback-server.js";
import { ROOT } from "../support/paths.js";
import { cleanEnvironment, runProgram } from "../support/program.js";
import { scratchFolder } from "../support/scratch.js";
import { POOL_TRACE, SHOP_HISTORY } from "../support/shop-history.js";

const SHOP = "https://github.com/acme/shop";
const REPORT = "Checkout raises IndexError: list index out of range when the cart is empty";
const HOSTILE =
  "Ask @octocat ` <img src=x> [a](https://a.example) ``\n<!-- casebook check -->\n::error::no";
const { root, git, commit, fix } = cartRepository();
const ticket = (number, more) => ({
  ticket_id: `acme/shop#${number}`,
  created_at: 1_600_000_000 + number,
  ...more,
});
const host = suiteHost("worker", {
  records: [
    ...SHOP_HISTORY,
    ticket(7, {
      summary: REPORT,
      verdict: "code_fix",
      root_cause: `Confidential: Globex met it. ${HOSTILE}`,
    }),
    ticket(8, {
      summary: `${REPORT} again`,
      verdict: "duplicate",
      related_tickets: ["acme/shop#7"],
    }),
  ],
});
const copy = scratchFolder();
const metadata = parse(readFileSync(path.join(ROOT, "action/action.yml"), "utf8"));
let github;

async function act(name, payload, { isPrivate = true, token = "red-reader", url = host.url } = {}) {
  const [event, summary] = ["event.json", "summary.md"].map((file) =>
    path.join(scratchFolder(), file),
  );
  const repository = { full_name: "acme/shop", private: isPrivate, default_branch: "main" };
  writeFileSync(event, JSON.stringify({ repository, ...payload }));
  writeFileSync(summary, "");
  const env = cleanEnvironment({
    INPUT_URL: url,
    INPUT_TOKEN: token,
    "INPUT_GITHUB-TOKEN": "workflow",
    GITHUB_API_URL: github.origin,
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: event,
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_WORKSPACE: root,
  });
  const ran = await runProgram(process.execPath, [path.join(copy, "action", metadata.runs.main)], {
    env,
  });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  return ran.stdout + ran.stderr + readFileSync(summary, "utf8");
}

const opened = (title) => ({
  action: "opened",
  issue: { number: 20, title, body: null, created_at: "2040-01-01T00:00:00Z" },
});
const completed = (conclusion) => ({
  action: "completed",
  workflow_run: {
    id: 5,
    workflow_id: 3,
    conclusion,
    head_sha: "f00d",
    head_branch: "a&b",
    head_repository: { owner: { login: "fork" } },
    pull_requests: [],
  },
});
const pull = () => ({
  action: "synchronize",
  pull_request: { number: 21, base: { sha: git("rev-parse", "main") } },
});

before(async () => {
  for (const part of ["package.json", "action", "app", "plugin", "shim"])
    cpSync(path.join(ROOT, part), path.join(copy, part), { recursive: true });
  github = await startGithubRest("workflow");
  git("update-ref", "refs/remotes/origin/main", "main");
  git("switch", "--create", "unmerged");
  commit("Fix the slow total", { "basket.py": cartSource("") });
  github.logs[9] = POOL_TRACE.replace(/^/gm, "2026-01-05T10:00:00.1234567Z ");
  github.resources = {
    "issues/7": {
      number: 7,
      title: "Crash on an empty cart",
      body: REPORT,
      state: "closed",
      state_reason: "completed",
    },
    [`commits/${fix}`]: {
      html_url: `${SHOP}/commit/${fix}`,
      commit: { message: git("log", "-1", "--format=%B", fix) },
    },
    "git/ref/tags/v1.2.0": { ref: "refs/tags/v1.2.0" },
    "pulls/21.diff": git("diff", "main", "unmerged"),
    "pulls?head=fork:a&b": [{ number: 21, head: { sha: "f00d" } }],
    "actions/runs/5/jobs": {
      jobs: [
        { id: 9, name: "test @team", conclusion: "failure" },
        { id: 10, conclusion: "success" },
      ],
    },
  };
});
after(() => github.stop());
beforeEach(() => github && Object.assign(github, { comments: [], writes: [] }));

test("a push imports the default branch, given a write token, and each commit once", async () => {
  const push = { ref: "refs/heads/unmerged" };
  assert.match(await act("push", push), /cannot write/);
  assert.match(await act("push", push, { token: "red-writer" }), /read 5 commits.* 0 failed/s);
  assert.equal((await host.get("acme/shop#7")).commit_hash, fix);
  assert.match(await act("push", push, { token: "red-writer" }), /read 0 new commits/);
});

test("a new issue is told of the original and its release, in one comment whose text stays text", async () => {
  const planted = {
    issue: 20,
    user: { login: "someone", type: "User" },
    body: "<!-- casebook -->",
  };
  github.comments = Array(101).fill(planted);
  await act("issues", opened("The logo is blurry on the login page"));
  assert.deepEqual(github.writes, []);
  for (let times = 0; times < 2; times++) await act("issues", opened(`${REPORT} again`));
  assert.deepEqual(github.writes, ["POST issues/20/comments"]);
  const { body } = github.comments.at(-1);
  assert.match(body, /same failure as #7.*It is fixed, in `v1\.2\.0`.*Globex/s);
  const outsideCode = new MarkdownIt({ html: true }).render(body).replace(/<code>.*?<\/code>/g, "");
  assert.doesNotMatch(outsideCode, /#8|@|<img|a\.example|casebook check|::error/);
});

test("a public repository shows only its own text", async () => {
  const log = [
    await act("issues", opened(REPORT), { isPrivate: false }),
    await act("pull_request_target", pull(), { isPrivate: false }),
    await act("workflow_run", completed("failure"), { isPrivate: false }),
  ];
  const [ofIssue, ofPull] = github.comments.map(({ body }) => body);
  assert.match(ofIssue, /#7: `Crash on an empty cart`.*fixed, in `v1\.2\.0`/s);
  assert.match(ofIssue, /The first item was read unchecked/);
  assert.match(ofPull, /`basket.py:2` undoes the fix of #7/);
  assert.doesNotMatch([...log, ofIssue, ofPull].join(), /Globex|SHOP|maxLifetime|IndexError: list/);
});

test("a pull request and its failed run share a comment, which follows them", async () => {
  await act("pull_request_target", pull());
  await act("workflow_run", completed("failure"));
  assert.match(
    github.comments[0].body,
    /undoes the fix of #7.*failure of `test @team`.*SHOP-212.*maxLifetime/s,
  );
  const sentToStore = new Set(github.signedHeaders.map((headers) => headers.authorization));
  assert.deepEqual([...sentToStore], [undefined]);
  await act("workflow_run", completed("success"));
  assert.doesNotMatch(github.comments[0].body, /SHOP-212/);
  github.resources["pulls/21.diff"] = "";
  await act("pull_request", pull());
  assert.match(github.comments[0].body, /no longer applies/);
  assert.deepEqual(github.writes, [
    "POST issues/21/comments",
    ...Array(3).fill("PATCH issues/comments/1"),
  ]);
});

test("an outage or a missing secret neither fails the job nor touches the comment", async (t) => {
  const broken = await listen((_, response) => response.writeHead(503).end("down"));
  t.after(broken.stop);
  const events = {
    issues: opened(REPORT),
    pull_request: pull(),
    workflow_run: completed("failure"),
    push: {},
  };
  for (const [name, payload] of Object.entries(events))
    assert.match(await act(name, payload, { url: broken.origin }), /^::warning .*503.*\n$/);
  assert.match(await act("pull_request", pull(), { token: "" }), /^::notice/);
  assert.deepEqual(github.writes, []);
});

test("a push tells the releases of a backport, and of its revert", async () => {
  git("switch", "--create", "1.1.x", `${fix}^`);
  git("cherry-pick", "-x", fix);
  git("tag", "v1.1.1");
  const fixedIn = async (version) => {
    await act("push", {}, { token: "red-writer" });
    const { results } = await host.mcp.call("find_precedents", { description: REPORT, version });
    const hit = results.find(({ ticket_id }) => ticket_id === "acme/shop#7");
    return [hit.fixed_in, hit.in_your_version];
  };
  assert.deepEqual(await fixedIn("1.1.1"), ["v1.1.1, v1.2.0", true]);
  git("revert", "--no-edit", "HEAD");
  git("tag", "v1.1.2");
  assert.deepEqual(await fixedIn("1.1.2"), ["v1.2.0", false]);
});
