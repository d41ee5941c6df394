// `casebook check`, in a repository that `init` has read.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, before, test } from "node:test";
import { CACHE, cartRepository, cartSource, GUARD } from "../support/cart-repository.js";
import { CLI, cliEnvironment } from "../support/cli.js";
import { runProgram } from "../support/program.js";
import { scratchFolder } from "../support/scratch.js";

const { root, git, commit, fix } = cartRepository();
const env = cliEnvironment(scratchFolder());
const casebook = (...args) =>
  runProgram(process.execPath, [CLI, ...args], { cwd: path.join(root, "tests"), env });
const write = (file, text) => writeFileSync(path.join(root, file), text);
const SILENT = { status: 0, stdout: "", stderr: "" };

before(async () => {
  git("config", "diff.noprefix", "true");
  git("tag", "start");
  assert.equal((await casebook("import", "--git", root)).status, 0);
});
afterEach(() => {
  git("reset", "--hard", "start");
  git("clean", "--force");
});

test("it names the fix that an edit undoes, though its file was renamed, and fails only if asked", async () => {
  assert.deepEqual(await casebook("check", "--fail"), SILENT);
  write("basket.py", cartSource(""));
  const { status, stdout } = await casebook("check");
  assert.equal(status, 0);
  assert.match(stdout, /^basket.py:2 undoes the fix of\n.*IndexError on an empty cart.*v1\.2\.0/s);
  assert.equal((await casebook("check", "--fail")).status, 1);
  assert.deepEqual(await casebook("check", "--staged"), SILENT);
});

test("lines that move to a file that git does not track are not undone, and the index stays", async () => {
  write("basket.py", cartSource(""));
  write("guards.py", `def guard(cart):\n${GUARD}`);
  assert.deepEqual(await casebook("check"), SILENT);
  assert.equal(git("status", "--porcelain"), "M basket.py\n?? guards.py");
});

test("a range loses a fix's test, or brings back a reverted change", async () => {
  const dropped = commit("Tidy", { "tests/test_cart.py": "import cart\n" });
  commit("Speed up", { "basket.py": cartSource(GUARD, CACHE) });
  const { results } = JSON.parse((await casebook("check", "--json", `${dropped}^!`)).stdout);
  assert.partialDeepStrictEqual(results, [
    { undoes: "test", commit: fix, test: "test_total_of_empty_cart" },
  ]);
  const { stdout } = await casebook("check", "start..");
  assert.match(stdout, /removes the test test_total_of_empty_cart/);
  assert.match(stdout, /brings back the reverted change.*Cache the prices.*stale prices/s);
});

test("once a revert is reverted, its change is an ordinary one again", async () => {
  git("revert", "--no-edit", "HEAD^");
  const env = cliEnvironment(scratchFolder());
  const run = (...args) => runProgram(process.execPath, [CLI, ...args], { cwd: root, env });
  await run("import", "--git", root);
  write("basket.py", cartSource(GUARD));
  assert.deepEqual(await run("check"), SILENT);
});

test("a wrong range is an error, and a missing server a warning", async () => {
  for (const range of ["start", "nowhere..HEAD"])
    assert.equal((await casebook("check", range)).status, 2);
  write("basket.py", cartSource(""));
  const { status, stderr } = await runProgram(process.execPath, [CLI, "check"], {
    cwd: root,
    env: cliEnvironment(scratchFolder()),
  });
  assert.equal(status, 0);
  assert.match(stderr, /nothing was checked.*casebook init/);
});
