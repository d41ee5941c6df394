// `casebook init`, with the real Claude Code and a mock of GitHub.
import assert from "node:assert/strict";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { parseJsonc } from "../../app/cli/init/jsonc.js";
import { CLI, cliEnvironment, startLocalHost } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { toolCall } from "../support/mcp.js";
import { packageProgram } from "../support/paths.js";
import { runProgram } from "../support/program.js";
import { scratchFolder } from "../support/scratch.js";
import { madeUpToken } from "../support/tracker-mock.js";

enterLoopbackNamespace();

const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
const POSTMORTEM = "# Disk full\nDate: 2024-03-05\n## Root cause\nLogs grew\n## Fix\nPurged\n";

/** A project, and a PATH that has git and no `gh`. It has `claude` only if asked. */
function project({ remote, vars, withClaude } = {}) {
  const root = realpathSync(scratchFolder());
  const { git, commit } = makeRepository(root, remote);
  commit("Add the docs", {
    "docs/incidents/disk.md": POSTMORTEM,
    "docs/incidents/template.md": "## Root cause\nTBD",
    "docs/setup.md": "# Setup\n## Cause of common errors\nA missing key\n## Fix\nSet it",
  });
  const hash = commit("Lock the cart\n\nTwo tabs overwrote each other. Fixes #1");
  const bin = scratchFolder();
  symlinkSync(GIT, path.join(bin, "git"));
  symlinkSync(process.execPath, path.join(bin, "node"));
  if (withClaude) symlinkSync(packageProgram("claude"), path.join(bin, "claude"));
  const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", ANTHROPIC_API_KEY: "dummy" };
  const env = cliEnvironment("", { PATH: bin, ...quiet, ...vars });
  const run = (args, { input, cwd = root } = {}) =>
    runProgram(process.execPath, [CLI, ...args], { cwd, env, input });
  const json = async (...args) => JSON.parse((await run([...args, "--json"])).stdout);
  return { root, env, git, hash, run, json };
}

test("it shows what it will do, and changes nothing without a yes", async () => {
  const { root, run } = project({ remote: "git@github.com:acme/shop.git" });
  const { status, stdout } = await run(["init"], { input: "n\n" });
  assert.equal(status, 0);
  assert.match(stdout, /2 commits.*1 postmortem from docs\/incidents.*issues of acme\/shop/s);
  const unanswered = await run(["init"]);
  assert.equal(unanswered.status, 1);
  assert.match(unanswered.stderr, /--yes/);
  assert.ok(!existsSync(path.join(root, "si_data")) && !existsSync(path.join(root, ".mcp.json")));
});

test("it imports, keeps the knowledge base out of git and connects Claude Code, without a token", async () => {
  const { root, env, git, run, json } = project({
    remote: "https://github.com/acme/shop",
    withClaude: true,
  });
  const first = await run(["init"], { input: "y\n", cwd: path.join(root, "docs") });
  assert.equal(first.status, 0, first.stderr);
  assert.match(first.stdout, /2 created.*Connected Claude Code/s);
  assert.match(first.stderr, /Set GITHUB_TOKEN.*run casebook init again/s);
  assert.equal(git("status", "--porcelain"), "");
  assert.equal((await json("search", "logs filled the disk")).results[0].root_cause, "Logs grew");
  const server = await runProgram(packageProgram("claude"), ["mcp", "get", "casebook"], {
    cwd: root,
    env,
  });
  assert.match(server.stdout, /Status: .*Connected/);
  assert.ok(server.stdout.includes(`SI_DATA_DIR=${path.join(root, "si_data")}`), server.stdout);
  assert.match((await run(["init", "--yes"])).stdout, /0 created.*left as it is/s);
  assert.match((await run(["init", "--undo"])).stdout, /Disconnected Claude Code/);
  const { projects } = JSON.parse(readFileSync(path.join(env.HOME, ".claude.json"), "utf8"));
  assert.deepEqual(projects[root].mcpServers, {});
});

// As Codex does, it has no `get` for an unknown server, and its `add` replaces a known one.
const CODEX = `#!/bin/sh
case $2 in get) test -s ~/codex;; add) printf '%s\\n' "$@" > ~/codex;; remove) : > ~/codex;; esac`;
const THEIRS = {
  ".vscode/mcp.json":
    '\uFEFF{\r\n\t// "servers": {}\r\n\t"servers": { // mine\r\n\t\t"a": {"url":"http://a//b"},\r\n\t},\r\n}',
  ".gemini/settings.json": '{ "ui": { "mcpServers": {}, "theme": "$THEME" } /* é */ }\n',
};

test("it connects each agent that it finds, and its undo leaves every byte as it was", async () => {
  const { root, env, git, run } = project();
  const read = (file) => readFileSync(path.resolve(root, file), "utf8");
  writeFileSync(path.join(env.PATH, "codex"), CODEX, { mode: 0o755 });
  for (const program of ["code", "gemini"]) writeFileSync(path.join(env.PATH, program), "");
  mkdirSync(path.join(env.HOME, ".cursor"));
  for (const [file, text] of Object.entries(THEIRS)) {
    mkdirSync(path.join(root, path.dirname(file)));
    writeFileSync(path.join(root, file), text);
  }
  const before = [git("status", "--porcelain"), read(".git/info/exclude")];
  assert.match((await run(["init", "--yes"])).stdout, /Codex, Cursor, VS Code and Gemini CLI/);
  assert.equal(git("status", "--porcelain"), before[0]);
  const { casebook, a } = parseJsonc(read(".vscode/mcp.json")).servers;
  assert.deepEqual([casebook.env.SI_DATA_DIR, a.url], [path.join(root, "si_data"), "http://a//b"]);
  for (const file of [".cursor/mcp.json", ".gemini/settings.json"])
    assert.deepEqual(parseJsonc(read(file)).mcpServers, { casebook });
  assert.equal((await run(["init", "--yes"])).stdout.match(/left as it is/g).length, 4);

  // Codex starts its one server in every project.
  const [program, ...args] = read(path.join(env.HOME, "codex")).trim().split("\n").slice(4);
  const input = JSON.stringify(
    toolCall("find_precedents", { description: "logs filled the disk" }),
  );
  const elsewhere = scratchFolder();
  const ask = async (cwd) => (await runProgram(program, args, { cwd, env, input })).stdout;
  assert.match(await ask(path.join(root, "docs")), /Logs grew/);
  assert.match(await ask(elsewhere), /No team records/);
  assert.deepEqual(readdirSync(elsewhere), []);

  assert.equal((await run(["init", "--undo"])).status, 0);
  for (const [file, text] of Object.entries(THEIRS)) assert.equal(read(file), text);
  assert.deepEqual([git("status", "--porcelain"), read(".git/info/exclude")], before);
  assert.ok(!existsSync(path.join(root, ".cursor")) && !read(path.join(env.HOME, "codex")));
});

test("it leaves a file that is tracked or broken, and its undo leaves what came later", async () => {
  const { root, env, git, run } = project();
  for (const program of ["code", "cursor", "gemini"])
    writeFileSync(path.join(env.PATH, program), "");
  for (const folder of [".vscode", ".gemini"]) mkdirSync(path.join(root, folder));
  writeFileSync(path.join(root, ".vscode/mcp.json"), "{}");
  writeFileSync(path.join(root, ".gemini/settings.json"), '{ "ui": ');
  git("add", ".vscode", ".gemini");
  const { stdout } = await run(["init", "--yes"]);
  assert.match(stdout, /shared through git.*"casebook": .*cannot be read.*"casebook": /s);
  assert.equal(git("diff"), "");
  const file = path.join(root, ".cursor/mcp.json");
  const { casebook } = JSON.parse(readFileSync(file, "utf8")).mcpServers;
  writeFileSync(file, JSON.stringify({ mcpServers: { later: {}, casebook } }));
  await run(["init", "--undo"]);
  assert.equal(readFileSync(file, "utf8"), '{"mcpServers":{"later":{}}}');
});

test("on a server, GitHub's issues get the commits that name them", async (t) => {
  const token = madeUpToken("github");
  const github = await startGithub({ issues: [githubIssue(1, Date.UTC(2025, 0, 1))], token });
  const host = await startLocalHost();
  t.after(github.stop);
  t.after(host.stop);
  const { root, git, hash, run, json } = project({
    remote: "git@github.example:acme/shop.git",
    vars: { GITHUB_TOKEN: token },
  });
  assert.match((await run(["init"], { input: "n\n" })).stdout, /give --api/);
  const args = ["init", "--yes", "--api", `${github.origin}/api/v3`, "--url", host.url];
  const { status, stderr } = await run(args);
  assert.equal(status, 0, stderr);
  assert.equal((await json("get", "acme/shop#1", "--url", host.url)).commit_hash, hash);
  const { results } = await json("search", "two tabs overwrite the cart", "--url", host.url);
  assert.deepEqual(
    results.map(({ ticket_id }) => ticket_id),
    ["acme/shop#1"],
  );
  const { mcpServers } = JSON.parse(readFileSync(path.join(root, ".mcp.json"), "utf8"));
  assert.equal(mcpServers.casebook.url, host.url);
  assert.equal(git("status", "--porcelain"), "");
});
