// How often `casebook check` speaks: on real fixes in reverse, and on ordinary commits.
import { existsSync } from "node:fs";
import path from "node:path";
import { settle } from "../../app/client/target.js";
import { findUndone, PLAIN_DIFF } from "../../app/client/undone.js";
import { Importer } from "../../app/ingest/importer.js";
import { changeItems } from "../../app/ingest/sources/git-changes.js";
import { git, openRepository } from "../../app/ingest/sources/repository.js";
import { openKb } from "../support/local-kb.js";
import { readSharedLines } from "../support/shared-data.js";
import { reportMet } from "./report.js";

const FILE = "eval/commits.queries.jsonl";
const FOLDER = process.env.CASEBOOK_EVAL_REPOSITORIES;
const TUNED_ON = ["jhy/jsoup", "pylint-dev/pylint", "apache/commons-cli"];
const ORDINARY_COMMITS = 300;

/** Evenly spread over the history. A revert undoes something by its nature, and so is none. */
function ordinaryCommits(root, head) {
  const all = git(root, "log", "--no-merges", "--min-parents=1", "--format=%H %s", head)
    .split("\n")
    .filter((line) => !/^\w+ revert/i.test(line));
  const step = all.length / ORDINARY_COMMITS;
  return Array.from({ length: ORDINARY_COMMITS }, (_, at) => all[Math.floor((at + 0.5) * step)]);
}

/** For each case of each kind, whether it named the fix, or for an ordinary commit, spoke at all. */
async function measure(root, reports) {
  const [{ head }] = reports;
  const kb = await openKb();
  const importer = new Importer(kb.post, {});
  await importer.addItems(root, changeItems(openRepository(root), head, []));
  await importer.finish();
  await settle(kb);
  function check(base, to, paths, commits) {
    const patch = git(root, "diff", ...PLAIN_DIFF, "--find-renames", base, to, "--", ...paths);
    return findUndone(kb.post, root, { base, patch, commits });
  }
  const outcomes = { whole: [], source: [], ordinary: [] };
  for (const fix of new Set(reports.map(({ relevant }) => Object.keys(relevant)[0]))) {
    for (const [kind, paths] of Object.entries({ whole: [], source: [":!*[tT]est*"] })) {
      const results = await check(fix, `${fix}^`, paths);
      outcomes[kind].push(results.some(({ commit }) => commit === fix));
    }
  }
  for (const line of ordinaryCommits(root, head)) {
    const [hash] = line.split(" ");
    const [first] = await check(`${hash}^`, hash, [], [hash]);
    if (first) console.log(`  ${line}\n    ${first.undoes}: ${first.commit} ${first.hit.summary}`);
    outcomes.ordinary.push(Boolean(first));
  }
  await kb.close();
  return outcomes;
}

async function evaluate() {
  if (!FOLDER) return console.log("check: skipped, because CASEBOOK_EVAL_REPOSITORIES is not set.");
  const byRepository = Map.groupBy(readSharedLines(FILE), ({ repo }) => repo);
  const measured = [];
  for (const [repo, reports] of byRepository) {
    const root = path.join(FOLDER, path.basename(repo));
    if (existsSync(root)) measured.push({ repo, ...(await measure(root, reports)) });
  }
  const groups = Map.groupBy(measured, ({ repo }) =>
    TUNED_ON.includes(repo) ? "tuned on" : "held out",
  );
  for (const [group, repositories] of groups) {
    for (const [kind, title, meets] of [
      ["whole", "fixes in reverse that it names", (share) => share >= 0.85],
      ["source", "the same, with their tests kept", (share) => share >= 0.85],
      ["ordinary", "ordinary commits on which it speaks", (share) => share <= 0.02],
    ]) {
      const count = (cases) => `${cases.filter(Boolean).length} of ${cases.length}`;
      const all = repositories.flatMap((each) => each[kind]);
      const met = meets(all.filter(Boolean).length / all.length);
      const parts = repositories.map((each) => `${each.repo} ${count(each[kind])}`).join(", ");
      reportMet(met, `check, ${group}, ${title}: ${count(all)} (${parts})`);
    }
  }
}

export const checkSet = { name: "check", files: [FILE], evaluate };
