// Searching, importing, waking and writing, with `hybrid`.
import assert from "node:assert/strict";
import { scratchFolder } from "../support/scratch.js";
import { batchesOf, once, records, startPeers, startTeams } from "./teams.js";
import { makeQueries } from "./corpus.js";
import {
  inTurns,
  inTurnsOfTen,
  report,
  reportFigure,
  roundTripCpu,
  summary,
  timed,
} from "./measure.js";

const QUERIES = makeQueries();
const WARM_UP = QUERIES.slice(0, 300);
const WAKES = 9;

const wordsOf = (text) => JSON.stringify([...new Set(text.toLowerCase().match(/[a-z0-9]+/g))]);
const sized = (count) => `${count.toLocaleString("en")} records`;

async function postAll(server, route, batches) {
  for (const batch of batches) await server.post(route, batch);
}

export async function measureSearch() {
  const [teams, peers] = [await startTeams(), await startPeers()];
  for (const [count, rounds, overRarest] of [
    [10_000, 150, 3],
    [100_000, 60, 8],
  ]) {
    const team = String(count);
    const queries = QUERIES.slice(-rounds);
    await teams.fill(team);
    await once(`fts-${team}`, async () => {
      await postAll(peers, `/${team}/ftsAdd`, batchesOf(records(count)));
      await peers.post(`/${team}/ftsOptimise`);
    });
    for (const query of WARM_UP) await teams.search(team, query);
    const withMini = count === 10_000;
    if (withMini) await postAll(peers, `/${team}/miniAdd`, batchesOf(records(count)));
    await peers.post(`/${team}/ftsLearn`, wordsOf(queries.join(" ")));
    const cpuOf =
      ({ pid }, search) =>
      (query) =>
        roundTripCpu(pid, async () => assert.match(await search(query), /B-\d/));
    const peer = (method, form) =>
      cpuOf(peers, (query) => peers.post(`/${team}/${method}`, form(query)));
    const contenders = [
      cpuOf(teams, (query) => teams.search(team, query)),
      peer("ftsAll", wordsOf),
      peer("ftsRarest", wordsOf),
      ...(withMini ? [peer("miniSearch", String)] : []),
    ];
    const [ours, all, rarest, mini] = await inTurnsOfTen(contenders, queries);
    const title = `\`search_similar\`, ${sized(count)}, CPU`;
    report(title, ours, "FTS5, all terms", all, { faster: 20 });
    report("The same", ours, "FTS5, 25 rarest", rarest, { faster: overRarest });
    if (mini) report("The same", ours, "MiniSearch", mini, { faster: 30 });
  }
  await Promise.all([teams.stop(), peers.stop()]);
}

export async function measureImport() {
  const [teams, peers] = [
    await startTeams({ folder: scratchFolder() }),
    await startPeers(scratchFolder()),
  ];
  const batches = batchesOf(records(10_000));
  const contenders = {
    ours: { run: (name) => teams.load(name, batches) },
    mini: { run: (name) => postAll(peers, `/${name}/miniAdd`, batches) },
    fts: { run: (name) => postAll(peers, `/${name}/ftsAdd`, batches) },
  };
  const times = await inTurns(
    contenders,
    Array.from({ length: 6 }, (_, n) => `other-${n}`),
    1,
  );
  report(`Import, ${sized(10_000)}`, times.ours, "MiniSearch", times.mini, { faster: 1 });
  report("The same", times.ours, "FTS5", times.fts, { within: 3 });
  await Promise.all([teams.stop(), peers.stop()]);
}

/** A wake finds no block of its own in memory. The isolate has served another team, or is new. */
export async function measureWaking() {
  const samples = { woken: [], fresh: [], warm: [] };
  let mostRows = 0;
  for (let wake = 0; wake < 2 * WAKES; wake++) {
    const teams = await startTeams();
    for (const team of ["1000", "100000"]) await teams.fill(team);
    const kind = wake % 2 ? "fresh" : "woken";
    const query = QUERIES.at(-1 - (wake >> 1));
    const search = (text) => timed(() => teams.search("100000", text));
    if (kind === "woken") for (const text of WARM_UP) await teams.search("1000", text);
    samples[kind].push(await search(query));
    if (kind === "woken") {
      for (const text of WARM_UP) await search(text);
      for (const text of QUERIES.slice(400 + 10 * wake).slice(0, 20))
        samples.warm.push(await search(text));
    }
    await teams.stop();
    if (kind === "woken") continue;
    const metered = await startTeams();
    await metered.bench("100000", "rows");
    await metered.search("100000", query);
    mostRows = Math.max(mostRows, (await metered.bench("100000", "rows")).read);
    await metered.stop();
  }
  const warm = summary(samples.warm);
  report(
    `First search after waking, ${sized(100_000)}`,
    summary(samples.woken),
    "A warm search",
    warm,
    { within: 4 },
  );
  report("The same, in a new process", summary(samples.fresh), "A warm search", warm, {
    within: 4,
  });
  reportFigure("The same, the most of nine", mostRows, "rows read", 1000);
}

export async function measureWrites() {
  const teams = await startTeams();
  const stamp = Date.now();
  const written = records(1000).map((record, n) => ({ ...record, ticket_id: `W${stamp}-${n}` }));
  const contenders = {};
  for (const team of ["1000", "100000"]) {
    await teams.fill(team);
    await teams.bench(team, "rows");
    const run = async (data) => {
      await teams.call(team, "store_analysis", { data });
      // Merges are paid for here, rather than in an alarm that no clock would see.
      if (data.ticket_id.endsWith("99")) await teams.bench(team, "settle");
    };
    contenders[team] = { run };
  }
  const times = await inTurns(contenders, written);
  report(`One write, ${sized(100_000)}`, times[100000], "One at 1,000", times[1000], {
    within: 2,
    by: "mean",
  });
  reportFigure(
    "The same, on average",
    (await teams.bench("100000", "rows")).written / written.length,
    "rows written",
    10,
  );
  await teams.stop();
}
