// `npm run eval [-- SET...]`: measures each ranker on the labelled queries in ../shared.
import { findModel } from "../../app/model/index.js";
import { RANKERS } from "../support/mcp.js";
import { needsShared } from "../support/shared-data.js";
import { answersSet } from "./answers-set.js";
import { askSet } from "./ask-set.js";
import { checkSet } from "./check-set.js";
import { commitsSet } from "./commits-set.js";
import { copiesSet } from "./copies-set.js";
import { crowdingSet } from "./crowding-set.js";
import { hookSet } from "./hook-set.js";
import { registrySet } from "./registry-set.js";
import { titaniumSet } from "./replay-set.js";
import { headlineTable, matchTable, ndcgTable, reportTarget } from "./report.js";
import { smallSet } from "./small-set.js";
import { eclipseSet, hadoopSet, tracesSet, ubuntuSet } from "./ticket-sets.js";
import { verdictSet } from "./verdict-report.js";

// Besides what ask-set.js needs, a set has `targets`: rows of ranker, title, measure, comparison and
// bound. It may have `reportCost()`, which prints what a call costs.
const SETS = [
  registrySet,
  eclipseSet,
  hadoopSet,
  tracesSet,
  ubuntuSet,
  smallSet,
  titaniumSet,
  verdictSet,
  answersSet,
  copiesSet,
  hookSet,
  checkSet,
  commitsSet,
  crowdingSet,
];

async function evaluate(set) {
  const answers = await askSet(set, [...RANKERS, "semantic"]);
  for (const [ranker, all] of answers) {
    const others = all.filter(({ ranking }) => ranking !== ranker).length;
    if (others > 0) console.log(`${set.name}: another ranker answered ${others} for ${ranker}.`);
  }
  console.log(`${set.name}: queries that have a precedent\n${headlineTable(answers)}\n`);
  console.log(`${set.name}: nDCG@10\n${ndcgTable(answers)}\n`);
  console.log(
    `${set.name}: % of queries with match none / weak / strong\n${matchTable(answers)}\n`,
  );
  await set.reportCost?.();
  for (const [ranker, title, measure, comparison, bound] of set.targets) {
    reportTarget(
      `${set.name}, ${ranker}, ${title}`,
      measure(answers.get(ranker)),
      comparison,
      bound,
    );
  }
  console.log();
}

const names = SETS.map(({ name }) => name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no set "${unknown}". The sets are: ${names.join(", ")}.`);
  process.exit(2);
}
if (!(await findModel())) {
  console.error("The evaluation needs the sentence model, which `npm run build` fetches.");
  process.exit(2);
}
for (const set of SETS.filter(({ name }) => chosen.includes(name))) {
  const skip = needsShared(...set.files).skip || set.skip;
  if (skip) console.log(`${set.name}: skipped, because ${skip}.`);
  else await (set.evaluate ?? evaluate)(set);
}
