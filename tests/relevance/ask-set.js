// Puts a set's queries to the built core.
//
// A set has a `name`, the `files` that it needs, `queries()`, and `open(makeCore)`, which gives
// `ask(query, ranking)` and `stop()`. The queries are asked in their order.

/** For each of `rankers`, every query with the reply that it got. */
export async function askSet(set, rankers) {
  const { ask, stop } = await set.open();
  const byRanker = new Map(rankers.map((ranker) => [ranker, []]));
  const queries = await set.queries();
  try {
    for (const [index, query] of queries.entries()) {
      if (process.stderr.isTTY)
        process.stderr.write(`${set.name}: query ${index + 1} of ${queries.length}\x1b[K\r`);
      for (const ranker of rankers) {
        const { ids, match, probability, ranking } = await ask(query, ranker);
        byRanker.get(ranker).push({ ...query, ids, match, probability, ranking });
      }
    }
    return byRanker;
  } finally {
    await stop();
  }
}
