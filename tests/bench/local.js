// The local host on Titanium's tickets: beside Tantivy, native libraries and the last release.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { CLI, cliEnvironment } from "../support/cli.js";
import { runProgram } from "../support/program.js";
import { makeQueries, TICKET_COUNT } from "./corpus.js";
import { childrenCpuMs, inTurns, inTurnsOfTen, report, roundTripCpu } from "./measure.js";
import { RELEASE, releasedFile, releasedModel } from "./released.js";
import { fileOf, serveFolder, startProgram, titaniumFolder, WITH_MODEL } from "./stdio-server.js";
import { home } from "./teams.js";

const QUERIES = makeQueries();

/** This checkout, and then the last release if there is one. */
async function checkouts() {
  const cli = releasedFile("tools/cli/casebook.js");
  const all = [
    { name: "ours", cli: CLI, vars: WITH_MODEL },
    ...(cli ? [{ name: "released", cli, vars: releasedModel() }] : []),
  ];
  for (const one of all) one.folder = await titaniumFolder(one.name, one.cli, one.vars);
  return all;
}

const searchCpu = (server, ranking) => (query) =>
  roundTripCpu(server.pid, () => server.search(query, ranking));

export async function measureTantivy() {
  if (spawnSync("python3", ["-c", "import tantivy"]).status !== 0)
    return console.log("Tantivy is skipped. It needs `pip install tantivy`.");
  const rankings = ["hybrid", "bm25"];
  const servers = (await checkouts()).flatMap(({ cli, folder }) =>
    rankings.map(() => serveFolder(cli, folder)),
  );
  const peer = startProgram("python3", [path.join(import.meta.dirname, "tantivy_peer.py")]);
  assert.equal(await peer.ask(fileOf(TICKET_COUNT)), "ready");
  const contenders = [
    async (query) => Number(await peer.ask(JSON.stringify(query))),
    ...servers.map((server, at) => searchCpu(server, rankings[at % 2])),
  ];
  const [theirs, hybrid, bm25, ...released] = await inTurnsOfTen(contenders, QUERIES, 500);
  const tantivy = "Tantivy in process, 25 rarest";
  report("Search by words over stdio, Titanium, CPU", hybrid, tantivy, theirs, { within: 3.5 });
  report("The same, with `bm25`", bm25, tantivy, theirs, { within: 2 });
  for (const [at, times] of released.entries())
    report(`The same, with \`${rankings[at]}\``, [hybrid, bm25][at], RELEASE, times, {});
  await Promise.all([...servers, peer].map((server) => server.stop()));
}

async function startNativePeer() {
  const packages = process.env.CASEBOOK_BENCH_NATIVE;
  if (!packages) return console.log("The native peer is skipped. It needs CASEBOOK_BENCH_NATIVE.");
  const script = path.join(import.meta.dirname, "native-peer.js");
  const peer = startProgram(process.execPath, [script, packages, path.join(home, "native.sqlite")]);
  assert.equal(await peer.ask(fileOf(TICKET_COUNT)), "ready");
  return peer;
}

export async function measureDefaultSearch() {
  const servers = (await checkouts()).map(({ cli, folder, vars }) =>
    serveFolder(cli, folder, vars),
  );
  const native = await startNativePeer();
  const contenders = servers.map((server) => searchCpu(server));
  if (native) contenders.push(async (query) => Number(await native.ask(JSON.stringify(query))));
  const [ours, ...peers] = await inTurnsOfTen(contenders, QUERIES.slice(0, 250), 100);
  const title = "A default search, Titanium, CPU";
  if (servers[1]) report(title, ours, RELEASE, peers[0], { faster: 1.7 });
  if (native) report(title, ours, "Transformers.js, sqlite-vec, FTS5", peers.at(-1), { faster: 1 });
  await Promise.all([...servers, native].map((server) => server?.stop()));
}

/** As the plugin's hook runs it. */
export async function measureColdStart() {
  const contenders = (await checkouts()).map(({ cli, folder, vars }) => ({
    clock: childrenCpuMs,
    async run(input) {
      const args = [cli, "search", "--json", "--limit", "1", "-"];
      const env = cliEnvironment(folder, vars);
      assert.match((await runProgram(process.execPath, args, { env, input })).stdout, /semantic/);
    },
  }));
  const bare = { clock: childrenCpuMs, run: () => runProgram(process.execPath, ["-e", ""]) };
  const times = await inTurns({ ...contenders, bare }, QUERIES.slice(0, 21), 1);
  const title = "`casebook search` from a cold start, Titanium, CPU";
  if (times[1]) report(title, times[0], RELEASE, times[1], { faster: 1.5 });
  report(title, times[0], "Starting Node", times.bare, {});
}
