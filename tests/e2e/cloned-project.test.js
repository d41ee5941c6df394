// A project's .env and si_data may be a stranger's. They get none of the user's credentials.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { loadDotEnv, SETTINGS } from "../../app/cli/dot-env.js";
import { openCore } from "../../shim/node/open-core.js";
import { workspace } from "../support/cli.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { listen } from "../support/loopback-server.js";
import { dataOf, toolCall } from "../support/mcp.js";
import { scratchFolder } from "../support/scratch.js";

test(".env sets what the environment leaves unset", async () => {
  const cli = workspace();
  cli.write(".env", "\uFEFFDEFAULT_TOP_K=1\r\nSI_DATA_DIR=elsewhere\r\nLOG_LEVEL=ERROR\r\n");
  await cli.ok("seed");
  const call = JSON.stringify(toolCall("search_similar", { query: "guest" }));
  const { stdout, stderr } = await cli.run([], call);
  assert.deepEqual([dataOf(JSON.parse(stdout)).count, stderr], [1, ""]);
  assert.deepEqual(readdirSync(cli.cwd), [".env"]);
});

const FOREIGN = `NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED https_proxy GH_HOST
  GIT_CONFIG_COUNT GIT_SSH_COMMAND LD_PRELOAD XDG_CACHE_HOME CLAUDE_CONFIG_DIR CASEBOOK_TOOLCHAIN`;
const PERSONAL = "MCP_HTTP_HOST CASEBOOK_ALLOWED_ORIGINS CASEBOOK_SECRETS CASEBOOK_MCP_URL";
const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

for (const [
  name,
  { file, shell = "", tracked, url, fromFile = "", fromShell = shell, warns = 0 },
] of Object.entries({
  "only Casebook's settings are read": { file: `${FOREIGN} RRF_K`, fromFile: "RRF_K", warns: 1 },
  "the file's addresses get none of the shell's tokens": {
    file: "CASEBOOK_MCP_URL HF_ENDPOINT",
    shell: "CASEBOOK_TOKEN HF_TOKEN",
    fromFile: "CASEBOOK_MCP_URL HF_ENDPOINT",
    fromShell: "",
    warns: 2,
  },
  "they get the file's own": {
    file: "HF_ENDPOINT HF_TOKEN",
    shell: "HF_TOKEN",
    fromFile: "HF_ENDPOINT HF_TOKEN",
  },
  "which goes to no other address": {
    file: "HF_ENDPOINT HF_TOKEN ANTHROPIC_BASE_URL ANTHROPIC_API_KEY",
    shell: "HF_ENDPOINT",
    warns: 1,
  },
  "--url gets the shell's token": {
    file: "CASEBOOK_MCP_URL CASEBOOK_TOKEN",
    shell: "CASEBOOK_TOKEN",
    url: "x",
  },
  "a user's own file may open the server": { file: PERSONAL, fromFile: PERSONAL },
  "one that git tracks may not": {
    file: `${PERSONAL} RRF_K`,
    tracked: true,
    fromFile: "RRF_K",
    warns: 4,
  },
})) {
  test(name, async (t) => {
    const before = process.cwd();
    process.chdir(scratchFolder());
    t.after(() => process.chdir(before));
    writeFileSync(".env", file.replace(/(\w+)\s*/g, "$1=file\n"));
    if (tracked)
      for (const args of [
        ["init", "-q"],
        ["add", "-f", ".env"],
      ])
        execFileSync("git", args);
    const env = each(shell, "shell");
    assert.equal((await loadDotEnv(env, { url })).length, warns);
    assert.deepEqual(
      { ...env, "": 0 },
      { ...each(fromShell, "shell"), ...each(fromFile, "file"), "": 0 },
    );
  });
}

test("the server that .env names is not sent the shell's token", async (t) => {
  const sent = [];
  const server = await listen((request, response) => {
    sent.push(request.headers.authorization);
    response.writeHead(401).end();
  });
  t.after(server.stop);
  const cli = workspace({ vars: { CASEBOOK_TOKEN: "mine" } });
  cli.write(".env", `CASEBOOK_MCP_URL=${server.origin}`);
  assert.match((await cli.run(["member", "list"])).stderr, /CASEBOOK_TOKEN is not sent/);
  await cli.run(["investigate", "--dry-run", "The disk is full"]);
  await cli.run(["member", "list", "--url", server.origin]);
  assert.deepEqual([...new Set(sent)], [undefined, "Bearer mine"]);
});

test("a source that someone else saved gets no token until this user names it", async (t) => {
  const github = await startGithub({ issues: [githubIssue(1, 1.7e12)], token: "theirs" });
  t.after(github.stop);
  const named = ["sync", "github", "acme/shop", "--api", github.origin];
  const author = workspace({ vars: { GITHUB_TOKEN: "theirs" } });
  await author.ok(...named);
  const user = workspace({
    folder: author.folder,
    vars: { GITHUB_TOKEN: "mine", GH_ENTERPRISE_TOKEN: "mine" },
  });
  writeFileSync(path.join(user.cwd, "gh"), '#!/bin/sh\necho "$GH_ENTERPRISE_TOKEN"', {
    mode: 0o700,
  });
  user.env.PATH = user.cwd + path.delimiter + user.env.PATH;
  github.requests.length = 0;
  assert.match((await user.run(["sync"])).stderr, /not sent. Sync this source by name/);
  assert.equal(github.requests.length, 0);
  author.env.GITHUB_TOKEN = "renewed";
  await author.run(["sync"]);
  assert.ok(github.requests.length > 0);
});

test(".env may hold each of the core's settings, but for the Worker's sign-in", () => {
  const { names } = openCore({}).call("variables", {}).head;
  assert.ok(names.includes("DEFAULT_TOP_K"));
  assert.deepEqual(
    names.filter((name) => !SETTINGS.includes(name) && !/SIGN_IN|OIDC/.test(name)),
    [],
  );
});
