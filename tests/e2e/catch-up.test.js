// A local server catches up by itself, and commands find the knowledge base from a subfolder.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { CLI, cliEnvironment, startLocalHost, workspace } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { connect } from "../support/mcp.js";
import { runProgram } from "../support/program.js";
import { scratchFolder } from "../support/scratch.js";
import { statsWhen } from "../support/synced.js";
import { madeUpToken } from "../support/tracker-mock.js";

const START = Date.UTC(2025, 0, 1);

/** The summaries that a server holds, once they are `count`. */
async function summariesServed(t, { folder, vars }, count) {
  const host = await startLocalHost({ folder, vars: { ...vars, CASEBOOK_CATCH_UP: "" } });
  t.after(host.stop);
  const mcp = connect(host.url);
  await statsWhen(mcp, ({ total_records }) => total_records >= count);
  const { records } = await mcp.call("list_analyses");
  return records.map(({ summary }) => summary).sort();
}

/** Runs the command in a folder, with no SI_DATA_DIR. */
async function runIn(cwd, ...args) {
  mkdirSync(cwd, { recursive: true });
  const ran = await runProgram(process.execPath, [CLI, ...args], { cwd, env: cliEnvironment("") });
  assert.equal(ran.status, 0, ran.stderr);
  return ran.stdout;
}

describe("staying fresh", { concurrency: 2 }, () => {
  test("a server follows the imported branches of a moved project, and no other", async (t) => {
    const top = scratchFolder();
    const [before, after] = ["before", "after"].map((name) => path.join(top, name, "shop"));
    mkdirSync(before, { recursive: true });
    const { git, commit } = makeRepository(before);
    commit("Fix the crash in the cart");
    git("branch", "stable");
    git("branch", "gone");
    git("branch", "tried");
    for (const branch of ["gone", "stable"])
      await runIn(before, "import", "--git", ".", "--branch", branch);
    await runIn(before, "import", "--git", ".", "--branch", "tried", "--dry-run");
    await runIn(before, "import", "--git", ".");
    git("branch", "--delete", "gone");
    commit("Fix the leak in the pool");
    git("switch", "stable");
    commit("Fix the race in the cache");
    git("switch", "tried");
    commit("Fix the deadlock in the queue");
    renameSync(path.dirname(before), path.dirname(after));
    assert.deepEqual(await summariesServed(t, { folder: path.join(after, "si_data") }, 3), [
      "Fix the crash in the cart",
      "Fix the leak in the pool",
      "Fix the race in the cache",
    ]);
  });

  test("a server syncs its saved sources, before the commits that name their tickets", async (t) => {
    const vars = { GITHUB_TOKEN: madeUpToken("github") };
    const github = await startGithub({ issues: [githubIssue(1, START)], token: vars.GITHUB_TOKEN });
    t.after(github.stop);
    const cli = workspace({ vars });
    await cli.ok("sync", "github", "acme/shop", "--api", `${github.origin}/api/v3`);
    const { commit } = makeRepository(cli.cwd, "https://github.com/acme/shop.git");
    commit("Fix the crash in the till");
    await cli.ok("import", "--git", ".");
    github.put(githubIssue(2, START + 60_000));
    const hash = commit("Fix the lost cookie\n\nFixes #2");
    assert.deepEqual(await summariesServed(t, { folder: cli.folder, vars }, 4), [
      "Cart w1x is emptied",
      "Cart w2x is emptied",
      "Fix the crash in the till",
      "Fix the lost cookie",
    ]);
    assert.equal((await cli.json("get", "acme/shop#2")).commit_hash, hash);
  });

  test("it does not when told so, or when the knowledge base came with a clone", async (t) => {
    const [told, cloned] = [scratchFolder(), scratchFolder()];
    const { git, commit } = makeRepository(cloned);
    commit("Add the knowledge base");
    const runs = [
      [told, { CASEBOOK_CATCH_UP: "off" }],
      [cloned, { CASEBOOK_CATCH_UP: "" }],
    ];
    await workspace({ folder: cloned }).ok("seed");
    git("add", "--force", "casebook.sqlite");
    for (const [folder, vars] of runs) {
      const host = await startLocalHost({ folder, vars });
      t.after(host.stop);
      assert.match(host.logs.join(""), /Not catching up/);
    }
  });

  test("a subfolder has its project's knowledge base, but a repository inside does not", async () => {
    const top = scratchFolder();
    const [plain, named] = ["plain", "named"].map((name) => path.join(top, name));
    mkdirSync(named);
    writeFileSync(path.join(named, ".env"), "SI_DATA_DIR=var/kb\n");
    const count = async (cwd) => JSON.parse(await runIn(cwd, "stats", "--json")).total_records;
    for (const project of [plain, named]) {
      await runIn(project, "seed");
      const deep = path.join(project, "src", "deep");
      await runIn(deep, "seed");
      assert.ok(!existsSync(path.join(deep, "si_data")) && !existsSync(path.join(deep, "var")));
      assert.equal(await count(deep), 10);
    }
    makeRepository(path.join(plain, "src"));
    assert.equal(await count(path.join(plain, "src", "deep")), 0);
  });
});

test("looking at a branch fails with its cause, and ends no server, where git is missing", async () => {
  const module = new URL("../../app/client/followed-branches.js", import.meta.url);
  const script = `const { stateOf } = await import("${module}");
    await stateOf({ root: ".", ref: "HEAD" }).catch(({ message }) => console.log(message));`;
  const env = cliEnvironment("", { PATH: scratchFolder() });
  const { status, stdout } = await runProgram(process.execPath, ["--eval", script], { env });
  assert.deepEqual([status, stdout], [0, "git cannot be run (ENOENT). Is it installed?\n"]);
});
