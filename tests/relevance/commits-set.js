// From a bug report to the commit that fixed it, in the whole history of four real repositories.
import { existsSync } from "node:fs";
import path from "node:path";
import { Importer } from "../../app/ingest/importer.js";
import { changeItems } from "../../app/ingest/sources/git-changes.js";
import { openRepository } from "../../app/ingest/sources/repository.js";
import { readSharedLines } from "../support/shared-data.js";
import { openEvaluatedKb } from "./evaluated-kb.js";
import { among, firstRight, isStrong, originalWithin } from "./report.js";

const FILE = "eval/commits.queries.jsonl";
const FOLDER = process.env.CASEBOOK_EVAL_REPOSITORIES;
// The weights of a change's words were chosen on these, and the others only check them.
const TUNED_ON = ["apache/commons-cli", "sphinx-doc/sphinx"];

/** Imports the history that leads to `head` as the command does. */
export async function storeHistory(kb, { repo, head }) {
  const root = path.join(FOLDER, path.basename(repo));
  const importer = new Importer(kb.post, {});
  const repository = { ...openRepository(root), remote: `https://github.com/${repo}` };
  await importer.addItems(root, changeItems(repository, head, []));
  const { failed } = await importer.finish();
  if (failed > 0) throw new Error(`${failed} of the changes in ${root} could not be imported`);
  await kb.store([]);
}

/** The reports of the repositories that the folder holds. */
export const reports = () =>
  readSharedLines(FILE)
    .filter(({ repo }) => existsSync(path.join(FOLDER, path.basename(repo))))
    .sort((a, b) => a.repo.localeCompare(b.repo));

const changeOf = async (kb, id) =>
  (await kb.call("get_analysis", { ticket_id: id })).custom_fields.git;

/** The records that stand for a commit: its own, which its hash names, and its backports'. */
async function recordsOf(kb, hash) {
  const [id] = (await kb.ask({ query: hash }, "bm25")).ids;
  const change = id && (await changeOf(kb, id));
  return change?.commits.includes(hash) ? [{ hash, id, patch: change.patch_id }] : [];
}

function open(makeCore) {
  let kb, stored;
  const known = new Map();
  async function fixesOf(hashes) {
    for (const hash of hashes) if (!known.has(hash)) known.set(hash, await recordsOf(kb, hash));
    return hashes.flatMap((hash) => known.get(hash));
  }
  /** A hit that stands for a fix of the report is named by that commit. */
  async function ask(query, ranking) {
    if (query.repo !== stored) {
      await kb?.stop();
      kb = await openEvaluatedKb(makeCore);
      await storeHistory(kb, query);
      stored = query.repo;
    }
    const fixes = await fixesOf(Object.keys(query.relevant));
    const excluded = new Set((await fixesOf(query.exclude?.split(",") ?? [])).map(({ id }) => id));
    const reply = await kb.ask(
      { ...query, exclude: [...excluded].join(",") || undefined },
      ranking,
    );
    const ids = [];
    for (const id of reply.ids) {
      const { patch_id: patch } = await changeOf(kb, id);
      ids.push(fixes.find((fix) => fix.id === id || (patch && fix.patch === patch))?.hash ?? id);
    }
    return { ...reply, ids };
  }
  return { ask, stop: () => kb?.stop() };
}

function withAndWithoutTitle(report) {
  const body = report.query.split("\n").slice(1).join("\n").trim();
  const whole = { ...report, kind: "report" };
  return body ? [whole, { ...report, kind: "body alone", query: body }] : [whole];
}

const ofKind = (kind, measure) => among((answer) => answer.kind === kind, measure);
const heldOut = (measure) => among(({ repo }) => !TUNED_ON.includes(repo), measure);

export const commitsSet = {
  name: "commits",
  files: [FILE],
  skip: !FOLDER && "CASEBOOK_EVAL_REPOSITORIES does not name a folder of git directories",
  queries: () => reports().flatMap(withAndWithoutTitle),
  open,
  targets: ["semantic", "hybrid"].flatMap((ranker) => [
    [ranker, "first", ofKind("report", originalWithin(1)), ">=", 0.62],
    [ranker, "in ten", ofKind("report", originalWithin(10)), ">=", 0.83],
    [ranker, "body alone, first", ofKind("body alone", originalWithin(1)), ">=", 0.52],
    [ranker, "body alone, in ten", ofKind("body alone", originalWithin(10)), ">=", 0.77],
    [ranker, "not tuned on, first", heldOut(ofKind("report", originalWithin(1))), ">=", 0.62],
    [ranker, "not tuned on, in ten", heldOut(ofKind("report", originalWithin(10))), ">=", 0.83],
    [ranker, "strong is right", ofKind("report", among(isStrong, firstRight)), ">=", 0.85],
  ]),
};
