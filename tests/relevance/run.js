// `npm run eval [-- SET...]`: measures each ranker on the labelled queries in ../shared.
import { needsShared } from "../support/shared-data.js";
import { registrySet } from "./registry-set.js";
import { matchTable, meanNdcg, ndcgTable } from "./report.js";

// A set has a `name`, the `files` that it needs, its `rankers`, the `floors` that their nDCG must
// reach, `queries()`, and `open()`, which gives `ask(query, ranking)` and `stop()`. It may
// have `reportCost()`, which prints what a call costs.
const SETS = [registrySet];

async function answersByRanker(set) {
  const { ask, stop } = await set.open();
  try {
    const byRanker = new Map();
    for (const ranker of set.rankers) {
      const answers = [];
      for (const query of set.queries())
        answers.push({ ...query, ...(await ask(query.query, ranker)) });
      byRanker.set(ranker, answers);
    }
    return byRanker;
  } finally {
    await stop();
  }
}

async function evaluate(set) {
  const answers = await answersByRanker(set);
  console.log(`${set.name}: nDCG@10\n${ndcgTable(answers)}\n`);
  console.log(
    `${set.name}: % of queries with match none / weak / strong\n${matchTable(answers)}\n`,
  );
  await set.reportCost?.();
  for (const [ranker, floor] of Object.entries(set.floors)) {
    if (meanNdcg(answers.get(ranker)) >= floor) continue;
    console.error(`${set.name}: ${ranker} is below its floor of ${floor}.`);
    process.exitCode = 1;
  }
}

const names = SETS.map(({ name }) => name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no set "${unknown}". The sets are: ${names.join(", ")}.`);
  process.exit(2);
}

for (const set of SETS.filter(({ name }) => chosen.includes(name))) {
  const { skip } = needsShared(...set.files);
  if (skip) console.log(`${set.name}: skipped, because ${skip}.`);
  else await evaluate(set);
}
