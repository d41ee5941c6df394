// From a repository with no knowledge base to its first answer, through the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";
import { modelFolder } from "../../app/model/cache.js";
import { CLI, cliEnvironment } from "../support/cli.js";
import { makeRepository } from "../support/git.js";
import { ROOT } from "../support/paths.js";
import { runProgram } from "../support/program.js";
import { scratchFolder } from "../support/scratch.js";
import { makeRecords } from "./corpus.js";
import { childrenCpuMs, reportFigure } from "./measure.js";

const COMMITS = 5000;
const BODY_CHARACTERS = 600;
const LIMIT_SECONDS = 60;
const WANTED =
  "Fix a deadlock in the ledger\n\nTwo transfers locked the accounts in opposite order.";

/** Each message is a ticket's text, and every third says that it is a fix. */
function makeProject() {
  const root = scratchFolder();
  const { git } = makeRepository(root);
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = makeRecords(COMMITS).map(({ summary, description }, n) => {
    const told = `${n % 3 ? "" : "Fix "}${summary}\n\n${description.slice(0, BODY_CHARACTERS)}`;
    const files = [1, 2, 3].map(
      (i) => `M 644 inline src/${n % 40}/${(n * i) % 31}.c\n${data(told)}`,
    );
    const head = `commit refs/heads/main\ncommitter Dev <dev@example.com> ${1.6e9 + n * 9000} +0000`;
    return `${head}\n${data(n === 100 ? WANTED : told)}${files.join("")}`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: commits.join("") });
  git("reset", "--hard");
  const postmortems = path.join(ROOT, "../shared/imports/postmortems");
  cpSync(postmortems, path.join(root, "docs/postmortems"), { recursive: true });
  return root;
}

/** Seconds of time and of CPU. */
async function cost(work) {
  const [start, cpu] = [performance.now(), childrenCpuMs()];
  await work();
  return [(performance.now() - start) / 1000, (childrenCpuMs() - cpu) / 1000];
}

async function measureRealHistory(origin) {
  const cwd = scratchFolder();
  execFileSync("git", ["clone", "--quiet", "--shared", origin, cwd]);
  const env = cliEnvironment("", {
    EMBED_BACKEND: "auto",
    CASEBOOK_MODEL_DIR: modelFolder(process.env),
  });
  const run = (...args) =>
    execFileSync(process.execPath, [CLI, ...args], { cwd, env, stdio: "pipe" });
  const log = await cost(() => execFileSync("git", ["log", "-p"], { cwd, env, stdio: "ignore" }));
  const init = await cost(() => {
    run("init", "--yes");
    assert.ok(
      JSON.parse(run("search", "--json", "autodoc drops a decorated method")).results.length,
    );
  });
  for (const [index, kind] of ["time", "CPU"].entries()) {
    reportFigure(`Sphinx: \`git log -p\`, ${kind}`, log[index], "s");
    reportFigure(
      `Sphinx: \`init\` and a first answer, ${kind}`,
      init[index],
      "s",
      Math.round(3 * log[index]),
    );
  }
}

export async function measureInit() {
  const repositories = process.env.CASEBOOK_EVAL_REPOSITORIES;
  if (repositories) await measureRealHistory(path.join(repositories, "sphinx"));
  else console.log("Sphinx's history is skipped, because CASEBOOK_EVAL_REPOSITORIES is not set.");
  for (const [title, EMBED_BACKEND] of [
    ["`init` and a first answer, 5,000 commits", "auto"],
    ["The same, without the model", "hashing"],
  ]) {
    const cwd = makeProject();
    const env = cliEnvironment("", { EMBED_BACKEND, CASEBOOK_MODEL_DIR: modelFolder(process.env) });
    const run = (...args) => runProgram(process.execPath, [CLI, ...args], { cwd, env });
    let records;
    const [time, cpu] = await cost(async () => {
      const { stdout, stderr } = await run("init", "--yes");
      records = /(\d+) created/.exec(stdout)?.[1];
      assert.match(stdout, /5,000 commits.*45 postmortems.* 0 failed/s, stderr);
      const found = await run("search", "--json", "transfers between accounts hang in a deadlock");
      assert.equal(JSON.parse(found.stdout).results[0].fix_description, WANTED);
    });
    reportFigure(title, time, "s", LIMIT_SECONDS);
    reportFigure(`The same, CPU, for ${records} records`, cpu, "s");
  }
}
