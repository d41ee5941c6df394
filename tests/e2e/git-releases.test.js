// `fixed_in` and `in_your_version`, from a repository's tags.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { openKb } from "../support/local-kb.js";

test("a fix is in the tags that contain it or a backport, whenever they are made", async (t) => {
  const cli = workspace();
  const { git, commit } = makeRepository(cli.cwd);
  const release = (name) => (commit(`Release ${name}`, { VERSION: name }), git("tag", name));
  release("v1.4.0");
  git("branch", "1.4.x");
  release("v1.5.0");
  release("v2.0.0-rc.1");
  const fix = commit("Fix the deadlock in the gearbox", { "src/gearbox.c": "unlock();\n" });
  await cli.ok("import", "--git", ".");
  const kb = await openKb({ folder: cli.folder });
  t.after(kb.close);
  const hit = async (version) =>
    (await kb.call("find_precedents", { description: "deadlock in the gearbox", version }))
      .results[0];
  async function assertVersions(fixedIn, versions) {
    assert.equal((await hit()).fixed_in, fixedIn);
    for (const [version, has] of Object.entries(versions))
      assert.equal((await hit(version)).in_your_version, has, version);
  }
  await assertVersions("", { "": undefined, "1.5.0": false, "2.0.0rc1": false, 2.1: undefined });

  git("tag", "nightly");
  commit("Prepare the release", { VERSION: "2" });
  git("tag", "--annotate", "--message", "Two", "v2.0.0");
  release("v2.1.0");
  git("switch", "1.4.x");
  release("v1.4.1");
  git("cherry-pick", fix);
  release("v1.4.2");
  git("switch", "main");
  await cli.ok("import", "--git", ".");
  await assertVersions("v1.4.2, v2.0.0", {
    "1.4.1": false,
    "v1.4.2": true,
    "1.4.7": true,
    "1.5.0": false,
    "2.0.0-rc.1": false,
    "2.0.0-rc.2": undefined,
    "2.0": true,
    "3.0.0": true,
    nightly: true,
    main: undefined,
  });
  assert.match(
    await cli.ok("search", "deadlock in the gearbox", "--version", "1.5"),
    /Fixed in: v1\.4\.2, v2\.0\.0; your version lacks the fix/,
  );

  git("tag", "--delete", "v2.0.0");
  await cli.ok("import", "--git", ".");
  await assertVersions("v1.4.2, v2.1.0", {});

  git("switch", "1.4.x");
  commit(`Take back the unlocking\n\nReverts ${git("rev-parse", "--short=8", "v1.4.2^")}.`);
  release("v1.4.3");
  git("switch", "main");
  await cli.ok("import", "--git", ".");
  assert.equal((await hit("1.4.3")).in_your_version, false);
});
