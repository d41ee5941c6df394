// The last release, as a peer: CASEBOOK_BENCH_RELEASED names a built checkout of it.
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "../support/cli.js";
import { cpuClock, report, summary } from "./measure.js";
import { fileOf, serve, WITH_MODEL } from "./stdio-server.js";

const EMBEDDED_COUNT = 1000;

export const RELEASE = "Release 0.3.0";

/** A file of that checkout, or undefined if there is none. */
export function releasedFile(name) {
  const checkout = process.env.CASEBOOK_BENCH_RELEASED;
  return checkout ? path.resolve(checkout, name) : undefined;
}

export const releasedModel = () => ({
  ...WITH_MODEL,
  CASEBOOK_MODEL_DIR: releasedFile(".toolchain/models"),
});

/** Waits until each record has some vector, and then until none is pending. */
async function embeddingTimes({ folder, pid, call, search }) {
  const database = new DatabaseSync(path.join(folder, "casebook.sqlite"), {
    readOnly: true,
    timeout: 5000,
  });
  const clock = cpuClock(pid, { allThreads: true });
  await search("start");
  while (database.prepare("SELECT count(*) AS n FROM vectors").get().n < EMBEDDED_COUNT)
    await sleep(100);
  const findable = clock();
  while (!/pending\\": ?0\b/.test(await call("get_kb_stats", {}))) await sleep(1000);
  database.close();
  return { findable: summary([findable]), whole: summary([clock()]) };
}

export async function measureAgainstReleased() {
  const cli = releasedFile("tools/cli/casebook.js");
  if (!cli) return console.log(`${RELEASE} is skipped. It needs CASEBOOK_BENCH_RELEASED.`);
  const file = fileOf(EMBEDDED_COUNT);
  const servers = [await serve(CLI, file, WITH_MODEL), await serve(cli, file, releasedModel())];
  const [ours, theirs] = await Promise.all(servers.map(embeddingTimes));
  report(
    "Until 1,000 imported records can be found by meaning, CPU",
    ours.findable,
    RELEASE,
    theirs.findable,
    { faster: 1 },
  );
  report("Until none is pending", ours.whole, RELEASE, theirs.whole, { faster: 1.6 });
  await Promise.all(servers.map((server) => server.stop()));
}
