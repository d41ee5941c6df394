// `casebook import --git`
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { hostFor } from "../support/hosts.js";
import { ROOT } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";

const LEAK = "Close the socket after a timeout\n\nThe pool leaked one for each slow request.";

test("takes each change, with their explanation, files and link, and then only new ones", async () => {
  const { cwd, ok, records } = workspace();
  const { git, commit } = makeRepository(cwd, "https://dev:hunter2@github.com/example/shop.git");
  commit("Add the pool");
  commit("", {});
  git("switch", "--create", "topic");
  const hash = commit(LEAK, { "src/pool é.c": "", "src/net.c": "" });
  git("switch", "main");
  git("merge", "--no-ff", "topic");
  commit("Fix a typo");
  assert.match(await ok("import", "--dry-run", "--git", "."), /3 created/);
  assert.match(await ok("import", "--git", "src"), /read 5 commits.*3 created/s);
  const [record, ...others] = (await records()).filter(({ verdict }) => verdict === "code_fix");
  assert.deepEqual(others, []);
  assert.equal(record.fix_description, LEAK);
  assert.deepEqual(record.files_changed, ["src/net.c", "src/pool é.c"]);
  assert.equal(record.pr_link, `https://github.com/example/shop/commit/${hash}`);
  assert.doesNotMatch(JSON.stringify(record), /hunter2/);

  commit("Fix the crash on an empty cart");
  assert.match(await ok("import", "--git", "."), /read 1 new commit\..*1 created/s);
  git("commit", "--amend", "--no-edit");
  git("reflog", "expire", "--expire=now", "--all");
  git("gc", "--prune=now");
  assert.match(await ok("import", "--git", "."), /read 1 new commit\..*0 created, 1 updated/s);
});

test("on a Worker, a commit becomes the fix of the ticket that it names", async (t) => {
  const host = await hostFor(t, "worker");
  const { cwd, ok, json, write } = workspace({ vars: { CASEBOOK_TOKEN: "red-writer" } });
  const hash = makeRepository(cwd).commit(`${LEAK}\n\nFixes OPS-7`);
  const tickets = write(
    "jira.csv",
    "Issue key,Summary,Description\nOPS-7,Checkout hangs,At noon\n",
  );
  await ok("import", tickets, "--git", ".", "--url", host.url);
  const ticket = await json("get", "OPS-7", "--url", host.url);
  assert.deepEqual([ticket.summary, ticket.commit_hash], ["Checkout hangs", hash]);
  const { results } = await json("search", "the pool leaked a socket", "--url", host.url);
  assert.deepEqual(
    results.map((hit) => [hit.ticket_id, hit.group]),
    [["OPS-7", undefined]],
  );
  assert.match(await ok("import", "--git", ".", "--url", host.url), /read 0 new commits/);
  assert.match(
    await ok("import", "--git", ".", "--all", "--url", host.url),
    /0 updated, 2 unchanged/,
  );
});

test("a shallow clone is told of, and hides no commit once it is whole", async () => {
  const origin = scratchFolder();
  const { git, commit } = makeRepository(origin);
  commit(LEAK);
  commit("Add a cart");
  const { cwd, run, ok } = workspace();
  git("clone", "--depth=1", `file://${origin}`, path.join(cwd, "shop"));
  assert.match((await run(["import", "--git", "shop"])).stderr, /shallow clone/);
  git("-C", path.join(cwd, "shop"), "fetch", "--unshallow");
  assert.match(await ok("import", "--git", "shop"), /1 created/);
});

test("a folder that is no repository is an error, and one without commits a warning", async () => {
  const { cwd, run } = workspace();
  const refused = await run(["import", "--git", "."]);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /git cannot read \.: not a git repository/);
  makeRepository(cwd);
  assert.match((await run(["import", "--git", "."])).stderr, /no commits yet/);
});

const FIX = "Keep a purged secret out of the runtime's alarm table";
const { stdout: log } = spawnSync("git", ["-C", ROOT, "log", "--format=%H %s"]);
// The history is read up to the fix, since a later commit may answer the question better.
const fixHash = RegExp(`^(\\w+) ${FIX}$`, "m").exec(log)?.[1];
const skip = !fixHash && "this checkout lacks the project's history";

test("Casebook's own history tells what fixed one of its bugs", { skip }, async () => {
  const { ok, json } = workspace();
  await ok("import", "--git", ROOT, "--branch", fixHash);
  const { results } = await json("search", "bytes of a secret are still on disk after a purge");
  assert.equal(results[0].summary, FIX);
  assert.match(results[0].fix_description, /freed page/);
});
