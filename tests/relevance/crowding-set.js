// Whether a repository's history crowds out its tickets.
//
// Each report of commits-set.js is stored with the first half of its body, and asked for with the
// second. No commit is linked to it, so its own fix is among the rivals.
import { commitsSet, reports, storeHistory } from "./commits-set.js";
import { openEvaluatedKb } from "./evaluated-kb.js";
import { originalWithin, reportMet } from "./report.js";

const RANKERS = ["semantic", "hybrid"];
const DEPTHS = [1, 3, 10];
const MOST_LOST_IN_TEN = 0.05;

function split({ id, query }) {
  const [summary, ...lines] = query.split("\n");
  const body = lines.join("\n");
  const middle = body.indexOf(" ", body.length / 2);
  const ticket = { ticket_id: id, summary, description: body.slice(0, middle) };
  return { ticket, query: body.slice(middle).trim() || summary, relevant: { [id]: 1 } };
}

async function evaluate() {
  const answers = [];
  for (const own of Map.groupBy(reports(), ({ repo }) => repo).values()) {
    const kb = await openEvaluatedKb();
    const halves = own.map(split);
    await kb.store(halves.map(({ ticket }) => ticket));
    for (const hasHistory of [false, true]) {
      if (hasHistory) await storeHistory(kb, own[0]);
      for (const half of halves) {
        for (const ranker of RANKERS)
          answers.push({ ...half, ranker, hasHistory, ids: (await kb.ask(half, ranker)).ids });
      }
    }
    await kb.stop();
  }
  for (const ranker of RANKERS) {
    const [alone, beside] = [false, true].map((wanted) => {
      const chosen = answers.filter((one) => one.ranker === ranker && one.hasHistory === wanted);
      return DEPTHS.map((depth) => originalWithin(depth)(chosen));
    });
    const met = alone.at(-1) - beside.at(-1) <= MOST_LOST_IN_TEN;
    const [before, after] = [alone, beside].map((shares) =>
      shares.map((n) => n.toFixed(3)).join(" "),
    );
    reportMet(
      met,
      `crowding, ${ranker}, the ticket first, in three and in ten: ` +
        `${before} alone, ${after} beside the history; at most ${MOST_LOST_IN_TEN} lost in ten`,
    );
  }
}

export const crowdingSet = {
  name: "crowding",
  files: commitsSet.files,
  skip: commitsSet.skip,
  evaluate,
};
