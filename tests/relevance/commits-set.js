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

/** A hit is named by a commit that fixed the report if it stands for one, or else by its id. */
export async function askForCommit(kb, query, ranking) {
  const reply = await kb.ask(query, ranking);
  const ids = [];
  for (const id of reply.ids) {
    const { custom_fields: custom } = await kb.call("get_analysis", { ticket_id: id });
    ids.push(custom.git?.commits.find((hash) => hash in query.relevant) ?? id);
  }
  return { ...reply, ids };
}

function open(makeCore) {
  let kb, stored;
  async function ask(query, ranking) {
    if (query.repo !== stored) {
      await kb?.stop();
      kb = await openEvaluatedKb(makeCore);
      await storeHistory(kb, query);
      stored = query.repo;
    }
    // A hash names its record, so the fit can ask for a report without its fix.
    const excluded = query.exclude?.split(",") ?? [];
    const records = await Promise.all(excluded.map((hash) => kb.ask({ query: hash }, "bm25")));
    const exclude = [...new Set(records.flatMap(({ ids }) => ids.slice(0, 1)))].join(",");
    return askForCommit(kb, { ...query, exclude: exclude || undefined }, ranking);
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
