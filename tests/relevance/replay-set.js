// Ten years of a real tracker, replayed in order of time: a ticket is asked of what came before it.
import { readSharedLines } from "../support/shared-data.js";
import { openEvaluatedKb } from "./evaluated-kb.js";
import { among, firstRight, isStrong, originalWithin } from "./report.js";

const RECORDS = "eval/titanium.records.jsonl.gz";
const QUERIES = "eval/titanium.queries.jsonl.gz";

/** The query's ticket as the tracker closed it. */
function asDuplicate({ id, query, relevant, created_at }) {
  const [summary, ...description] = query.split("\n");
  return {
    ticket_id: id,
    summary,
    description: description.join("\n"),
    created_at,
    verdict: "duplicate",
    related_tickets: Object.keys(relevant),
  };
}

/** Every ticket, oldest first. Within one second the duplicates come last, as the sort is stable. */
const timeline = () =>
  [
    ...readSharedLines(RECORDS).map((record) => ({ record })),
    ...readSharedLines(QUERIES).map((query) => ({ record: asDuplicate(query), query })),
  ].sort((a, b) => a.record.created_at - b.record.created_at);

/** The duplicates. `place` is in the timeline. */
function queries() {
  const duplicates = [];
  return timeline().flatMap(({ query }, place) => {
    if (!query) return [];
    const earlier = duplicates
      .filter(({ relevant }) => Object.keys(relevant).some((id) => id in query.relevant))
      .map(({ id }) => id);
    duplicates.push(query);
    return [{ ...query, earlier, place }];
  });
}

async function open(makeCore) {
  const kb = await openEvaluatedKb(makeCore);
  const records = timeline().map(({ record }) => record);
  let stored = 0;
  async function ask(query, ranking) {
    await kb.store(records.slice(stored, query.place));
    stored = query.place;
    return kb.ask(query, ranking);
  }
  return { ask, stop: kb.stop };
}

export const titaniumSet = {
  name: "titanium",
  files: [RECORDS, QUERIES],
  queries,
  open,
  targets: [
    ["semantic", "first", originalWithin(1), ">=", 0.56],
    ["semantic", "in ten", originalWithin(10), ">=", 0.85],
    ["semantic", "strong: first hit right", among(isStrong, firstRight), ">=", 0.8],
  ],
};
