// One record for each change, from whole and from incomplete clones.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { changeItems } from "../../app/ingest/sources/git-changes.js";
import { OWN_CORE } from "../../app/ingest/sources/finder.js";
import { openRepository } from "../../app/ingest/sources/repository.js";
import { PIECE_BYTES } from "../../app/ingest/unpacking.js";
import { workspace } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { parseLines } from "../support/json-lines.js";
import { scratchFolder } from "../support/scratch.js";

const ENTRY = "Sockets no longer leak after a timeout.";
const MERGE = "Merge pull request #7 from dev/leak\n\nFix the pool's leak";

/** Leaves the branch `leak` checked out, with a fix in two commits. */
function startFix(folder) {
  const repository = makeRepository(folder);
  const { git, commit } = repository;
  commit("Add the pool", { "pool.py": "def take():\n    wait()\n", CHANGES: "" });
  git("branch", "1.x");
  git("switch", "--create", "leak");
  const hashes = [
    commit("Fix 12", { "pool.py": "def take():\n    wait()\n    close_socket()\n" }),
    commit("Review", { "test_pool.py": "def test_closes_once():\n", CHANGES: `* ${ENTRY}\n` }),
  ];
  function merge() {
    git("switch", "main");
    git("merge", "--no-ff", "--message", MERGE, "leak");
    hashes.push(git("rev-parse", "HEAD"));
  }
  return { ...repository, hashes, merge };
}

test("a pull request and its backport are one record, which its changelog explains", async () => {
  const { cwd, ok, json, records } = workspace();
  const { git, hashes, merge } = startFix(cwd);
  merge();
  await ok("import", "--git", ".");
  git("switch", "1.x");
  git("cherry-pick", "-x", hashes[0]);
  assert.match(await ok("import", "--git", "."), /0 created, 1 updated/);
  await ok("import", "--git", ".", "--all");
  const [fix, ...others] = (await records()).filter(({ verdict }) => verdict === "code_fix");
  assert.deepEqual(others, []);
  assert.equal(fix.summary, "Fix the pool's leak");
  assert.deepEqual(fix.custom_fields.git.commits, [...hashes, git("rev-parse", "HEAD")]);
  assert.match(fix.custom_fields.git.diff, /^\+ {4}close_socket\(\)$/m);
  const found = await json("search", "FAILED test_pool.py::test_closes_once - assert 2 == 1");
  assert.deepEqual([found.match, found.results[0].ticket_id], ["strong", fix.ticket_id]);
  assert.ok(found.results[0].answer[0].text.startsWith(ENTRY));
});

test("commits that had records keep them when they are merged, as one hit and no recurrence", async () => {
  const { cwd, ok, json, records, write } = workspace();
  const { merge } = startFix(cwd);
  await ok("import", "--git", ".");
  const before = await records();
  const { ticket_id } = before.find(({ summary }) => summary === "Review");
  await ok(
    "import",
    write("../note.json", JSON.stringify({ ticket_id, summary: "Review", root_cause: "A proxy" })),
  );
  merge();
  await ok("import", "--git", ".");
  assert.deepEqual(
    (await records()).map((one) => one.ticket_id).sort(),
    before.map((one) => one.ticket_id).sort(),
  );
  assert.equal((await json("get", ticket_id)).root_cause, "A proxy");
  const { results } = await json("search", "sockets leak after a timeout");
  assert.deepEqual(
    results.map((hit) => [hit.summary, hit.group]),
    [["Fix the pool's leak", undefined]],
  );
  assert.deepEqual((await json("recurring", "--days", "36500")).groups, []);
});

test("the commits of a release branch stay apart when it is merged", async () => {
  const { cwd, ok, records } = workspace();
  const { git, commit } = makeRepository(cwd);
  commit("Add the pool");
  git("switch", "--create", "2.1.x");
  commit("Fix the leak", { "pool.c": "a" });
  commit("Fix the rounding", { "tax.c": "b" });
  git("switch", "main");
  git("merge", "--no-ff", "2.1.x");
  await ok("import", "--git", ".");
  assert.equal((await records()).length, 3);
});

test("long messages and diffs reach the core a few at a time, and odd paths whole", async () => {
  const folder = scratchFolder();
  const { commit } = makeRepository(folder);
  const names = ['a"b', "c\\t", "d\te", "f\x1bg", 'h"\u2028'].map((name) => `${name}.c`);
  const hashes = Array.from({ length: 8 }, (_, n) =>
    commit(
      `Add part ${n}\n\n${"A note.\n".repeat(1000)}`,
      Object.fromEntries(names.map((name) => [name, `call(${n});\n`.repeat(1000)])),
    ),
  );
  const sizes = [];
  const find = (asked, commits) => (sizes.push(commits.length), OWN_CORE.find(asked, commits));
  const finder = { ...OWN_CORE, bytes: 15_000, find };
  const pieces = await Array.fromAsync(
    changeItems(openRepository(folder), hashes.at(-1), [], { finder }),
  );
  const items = parseLines(Buffer.concat(pieces));
  assert.deepEqual(
    items.map(({ git_commit, files }) => [git_commit, files]),
    hashes.map((hash) => [hash, names]),
  );
  assert.ok(sizes.length > 1 && Math.max(...sizes) < 2 * finder.bytes, String(sizes));
  const usual = await Array.fromAsync(changeItems(openRepository(folder), hashes.at(-1), []));
  assert.equal(parseLines(Buffer.concat(usual)).length, hashes.length);
  for (const piece of usual) assert.ok(piece.length < 2 * PIECE_BYTES);
});

for (const option of ["--depth=1", "--filter=blob:none", "--filter=tree:0"]) {
  test(`a clone with ${option} fetches nothing, and undoes nothing`, async () => {
    const origin = scratchFolder();
    const { git, commit, merge } = startFix(origin);
    merge();
    commit("Fix the rounding", { "tax.py": "half_even()\n" });
    git("config", "uploadpack.allowFilter", "true");
    const { cwd, run, ok, records } = workspace();
    const clone = path.join(cwd, path.basename(origin));
    git("clone", "--no-checkout", option, `file://${origin}`, clone);
    const objects = () => String(execFileSync("git", ["-C", clone, "count-objects", "-v"]));
    const held = objects();
    const { status, stderr } = await run(["import", "--git", clone]);
    assert.equal(status, 0, stderr);
    assert.match(stderr, /shallow clone|lacks the diffs of 3 changes/);
    assert.equal(objects(), held);
    const rounding = async () => (await records()).find(({ summary }) => /rounding/.test(summary));
    assert.deepEqual((await rounding()).files_changed, option.includes("blob") ? ["tax.py"] : []);
    await ok("import", "--git", origin, "--all");
    await ok("import", "--git", clone, "--all");
    assert.match((await rounding()).custom_fields.git.diff, /half_even/);
  });
}
