// What hits say of a fix that was reverted, and of a ticket that only links to its change.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { workspace } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { importRecords, openKb } from "../support/local-kb.js";

const FIX = "Fix the deadlock in the gearbox";
const QUERY = "deadlock in the gearbox";
const LOCK = { "src/gearbox.c": "unlock_first();\n" };

async function shop(t, tickets = []) {
  const cli = workspace();
  const { git, commit } = makeRepository(cli.cwd, "https://github.com/acme/shop.git");
  commit("Add the parts", { "src/gearbox.c": "lock();\n", "src/belt.c": "run();\n" });
  const kb = await openKb({ folder: cli.folder });
  t.after(kb.close);
  await importRecords(kb.post, tickets);
  const hits = async (description, more) =>
    (await kb.call("find_precedents", { description, ...more })).results;
  /** Gives the revert's hash. */
  function revert(hash, reason, ...flags) {
    git("revert", "--no-edit", ...flags, hash);
    if (reason) git("commit", "--amend", "-m", git("log", "-1", "--format=%B"), "-m", reason);
    return git("rev-parse", "HEAD");
  }
  return { cli, kb, git, commit, revert, hits, load: () => cli.ok("import", "--git", ".") };
}

function assertWithdrawn(hit, why) {
  assert.deepEqual(
    [hit.answer.filter(({ kind }) => kind !== "workaround"), hit.fix_link, hit.fixed_in],
    [[], "", ""],
  );
  assert.deepEqual([hit.fix_description, hit.pr_link], ["", ""]);
  assert.deepEqual(hit.tried, [{ text: FIX, date: "2023-11-14", why }]);
}

describe("the life of a fix", { concurrency: 2 }, () => {
  test("a fix and its revert are one hit, until that is reverted too", async (t) => {
    const { cli, git, commit, revert, hits, load } = await shop(t);
    const fix = commit(FIX, LOCK);
    git("tag", "v1.0.0");
    await load();
    const undo = revert(fix, "It starved the flywheel.");
    git("tag", "v1.1.0");
    await load();
    const found = (await hits(QUERY)).filter(({ summary }) => summary.includes(FIX));
    assert.equal(found.length, 1);
    assertWithdrawn(found[0], "Reverted: It starved the flywheel.");
    assert.partialDeepStrictEqual(found[0], {
      summary: FIX,
      status: "reverted",
      repository: "acme/shop",
      reverted_by: `https://github.com/acme/shop/commit/${undo}`,
    });
    assert.equal(found[0].group, undefined);
    assert.match(await cli.ok("search", "starved flywheel"), /Tried, and failed: Fix the deadlock/);

    revert(undo);
    git("tag", "v1.2.0");
    await load();
    const [restored] = await hits(QUERY, { version: "1.1.0" });
    assert.deepEqual(
      [restored.answer[0].text, restored.tried, restored.fixed_in, restored.in_your_version],
      [FIX, undefined, "v1.2.0", false],
    );
  });

  test("its ticket loses it, whoever named it, and gains the next fix", async (t) => {
    const { kb, git, commit, revert, hits, load } = await shop(t, [
      { ticket_id: "OPS-1", summary: "Drive hangs at night" },
    ]);
    const fix = commit(`${FIX}\n\nFixes OPS-1`, LOCK);
    const comments = [
      { author: "a", created: "2023-11-14", body: "As a workaround, restart the conveyor daily." },
      { author: "a", created: "2023-11-14", body: `Fixed in ${fix.slice(0, 9)}.` },
    ];
    const linked = { status: "Closed", comments, fixVersions: ["1.0"] };
    await importRecords(kb.post, [
      { ticket_id: "OPS-2", summary: "Lift stalls", verdict: "code_fix", custom_fields: linked },
    ]);
    const data = { ticket_id: "OPS-3", fix_description: "Unlock first", commit_hash: fix };
    await kb.call("store_analysis", { data });
    revert(fix, "OPS-1");
    await load();
    for (const id of ["OPS-1", "OPS-2", "OPS-3"])
      assertWithdrawn((await hits(id))[0], "Reverted: OPS-1");
    assert.match((await hits("OPS-2"))[0].answer[0].text, /restart the conveyor/);
    assert.match((await kb.call("get_analysis", { ticket_id: "OPS-1" })).warnings[0], /reverted/);

    const updates = { fix_description: "Drain the queue" };
    await kb.call("update_analysis", { ticket_id: "OPS-3", updates });
    assert.equal((await hits("OPS-3"))[0].answer[0].text, "Drain the queue");

    commit("Fix the order of the two locks\n\nFixes OPS-1", { "src/belt.c": "order();\n" });
    git("tag", "v2.0");
    await load();
    const [ticket] = await hits(QUERY);
    assert.partialDeepStrictEqual(ticket, { ticket_id: "OPS-1", fixed_in: "v2.0" });
    assert.match(ticket.answer[0].text, /^Fix the order of the two locks/);
    assert.equal(ticket.tried[0].text, FIX);
  });

  test("a pull request is undone by its merge, and a fix returns when it is picked again", async (t) => {
    const { git, commit, revert, hits, load } = await shop(t);
    git("switch", "-c", "lock");
    const fix = commit(FIX, LOCK);
    git("switch", "main");
    git("merge", "--no-ff", "lock", "-m", "Merge pull request #7 from acme/lock");
    revert("HEAD", "", "-m", "1");
    await load();
    assertWithdrawn((await hits(QUERY))[0], "Reverted.");
    git("tag", "v1.0");
    git("cherry-pick", fix);
    git("tag", "v1.1");
    await load();
    const [again] = await hits(QUERY);
    assert.deepEqual([again.answer[0].text, again.fixed_in], [FIX, "v1.1"]);
  });

  test("the revert of a backport leaves the fix, and that of a feature is one", async (t) => {
    const { cli, git, commit, revert, hits, load } = await shop(t);
    git("branch", "1.x");
    const fix = commit(FIX, LOCK);
    git("tag", "v2.0");
    revert(commit("Add a turbo mode", { "src/belt.c": "turbo();\n" }), "The belt snaps at dawn.");
    git("switch", "1.x");
    git("cherry-pick", "-x", fix);
    revert("HEAD");
    git("tag", "v1.1");
    await load();
    await cli.ok("import", "--git", ".", "--branch", "main");
    const [kept] = await hits(QUERY, { version: "1.1" });
    assert.deepEqual(
      [kept.answer[0]?.text, kept.fixed_in, kept.in_your_version],
      [FIX, "v2.0", false],
    );
    assert.match((await hits("belt snaps at dawn"))[0].answer[0].text, /^Reverted: The belt snaps/);
  });

  test("a ticket that only links to a change gets its explanation and files", async (t) => {
    const { kb, commit, hits, load } = await shop(t);
    const hash = commit(`${FIX} (#7)\n\nTake the locks in one order.`, LOCK);
    const closed = (body) => ({ status: "Closed", comments: [{ author: "a", body }] });
    const tickets = {
      "OPS-1": { custom_fields: closed("Fixed in https://github.com/acme/shop/pull/7") },
      "OPS-2": { pr_link: `https://github.com/acme/shop/commit/${hash}` },
      "OPS-3": { fix_description: `Fixed by ${hash.slice(0, 8)}` },
      "acme/shop#4": { custom_fields: closed("Fixed by #7") },
      "OPS-5": { pr_link: "https://github.com/other/shop/pull/7" },
    };
    await importRecords(
      kb.post,
      Object.entries(tickets).map(([ticket_id, more]) => ({
        ticket_id,
        verdict: "code_fix",
        ...more,
      })),
    );
    await load();
    for (const id of Object.keys(tickets)) {
      const [{ answer, files_changed, repository }] = await hits(id);
      assert.deepEqual(
        [/in one order/.test(answer[0]?.text), files_changed, repository],
        id === "OPS-5" ? [false, undefined, undefined] : [true, ["src/gearbox.c"], "acme/shop"],
        id,
      );
    }
  });
});
