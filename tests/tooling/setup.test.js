// Set-up installs once, recovers from an interruption, and says what it cannot do.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { create as createArchive } from "tar";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "casebook-setup-")));
after(() => fs.rmSync(scratch, { recursive: true }));

// The modules read this as they load.
process.env.CASEBOOK_TOOLCHAIN = scratch;
const { install } = await import("../../tools/setup/install.js");
const { installPrograms } = await import("../../tools/setup/packages.js");
const { suitsCasebook } = await import("../../tools/setup/node-version.js");
const { fromUpstream } = await import("../../tools/setup/cjson.js");

async function create(folder) {
  await setImmediate();
  fs.mkdirSync(folder);
}

function usePath(t, path) {
  const before = process.env.PATH;
  process.env.PATH = path;
  t.after(() => (process.env.PATH = before));
}

test("takes only a Node whose node:sqlite can return rows as arrays", () => {
  const versions = ["20.19.0", "22.18.0", "22.19.0", "23.0.0", "23.11.1", "24.0.0", "26.1.0"];
  assert.deepEqual(versions.filter(suitsCasebook), ["22.19.0", "24.0.0", "26.1.0"]);
});

test("installs a recipe once, even when asked twice at a time", async (t) => {
  const counted = t.mock.fn(create);
  await Promise.all([install("once", "one", counted), install("once", "one", counted)]);
  assert.equal(counted.mock.callCount(), 1);
  await install("once", "another", counted);
  assert.equal(counted.mock.callCount(), 2);
});

test("starts over after a process died while installing", async () => {
  fs.mkdirSync(join(scratch, "cut", "half"), { recursive: true });
  fs.symlinkSync(String(spawnSync(process.execPath, ["--version"]).pid), join(scratch, "cut.lock"));
  assert.deepEqual(fs.readdirSync(await install("cut", "whole", create)), [".installed"]);
});

const wanted = { title: "Widget 3", conda: ["widget=3"], brew: ["widget@3"] };

test("names what to install when there is no package manager", async (t) => {
  usePath(t, "");
  await assert.rejects(installPrograms("widget", wanted), /needs Widget 3\..*micromamba/);
});

test("links the programs that Homebrew installs", async (t) => {
  const keg = join(scratch, "keg");
  fs.mkdirSync(join(keg, "bin"), { recursive: true });
  const script = `#!/bin/sh
    case "$*" in
      "install widget@3") echo made > "${keg}/bin/widget" ;;
      "--prefix widget@3") echo "${keg}" ;;
      *) exit 1 ;;
    esac`;
  fs.writeFileSync(join(keg, "brew"), script, { mode: 0o755 });
  usePath(t, keg);
  const bin = await installPrograms("widget", wanted);
  assert.equal(fs.readFileSync(join(bin, "widget"), "utf8"), "made\n");
});

test("unpacks a cJSON release only if its hash is the pinned one", async (t) => {
  fs.mkdirSync(join(scratch, "release"));
  fs.writeFileSync(join(scratch, "release", "cJSON.c"), "source");
  const file = join(scratch, "release.tar.gz");
  await createArchive({ file, gzip: true, cwd: scratch }, ["release"]);
  const archive = fs.readFileSync(file);
  const server = createServer((_, response) => response.end(archive)).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const folder = join(scratch, "cjson");

  await assert.rejects(fromUpstream(folder, { url, sha256: "0".repeat(64) }), /has SHA-256/);
  assert.equal(fs.existsSync(folder), false);
  await fromUpstream(folder, { url, sha256: createHash("sha256").update(archive).digest("hex") });
  assert.equal(fs.readFileSync(join(folder, "cJSON.c"), "utf8"), "source");
});
