// Clocks, turns, and the rows of the table.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

export function ownCpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Another process's CPU time in ms, as Linux tells it: of its main thread, or of all. */
export const cpuClock =
  (pid, { allThreads = false } = {}) =>
  () =>
    (allThreads ? readdirSync(`/proc/${pid}/task`) : [pid])
      .map((task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")) / 1e6)
      .reduce((sum, ms) => sum + ms);

export function summary(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (quantile) => sorted[Math.ceil(quantile * sorted.length) - 1];
  return {
    median: at(0.5),
    p95: at(0.95),
    mean: samples.reduce((sum, ms) => sum + ms) / samples.length,
  };
}

export async function timed(run, clock = () => performance.now()) {
  const start = clock();
  await run();
  return clock() - start;
}

/** The CPU of a request to another process, with this one's share. A busy machine changes it little. */
export async function roundTripCpu(pid, run) {
  const server = cpuClock(pid, { allThreads: true });
  const start = server();
  return (await timed(run, ownCpuMs)) + server() - start;
}

/** The CPU time in ms of the child processes that have ended, in Linux's ticks of 10 ms. */
export function childrenCpuMs() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/** Gives each input to each contender's `run` in turn. The first `warmUp` inputs do not count. */
export async function inTurns(contenders, inputs, warmUp = 0) {
  const entries = Object.entries(contenders);
  const samples = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (const [round, input] of inputs.entries()) {
    for (const [name, { run, clock }] of entries) {
      const ms = await timed(() => run(input), clock);
      if (round >= warmUp) samples[name].push(ms);
    }
  }
  return Object.fromEntries(entries.map(([name]) => [name, summary(samples[name])]));
}

/** Ten queries a turn, since a server that has just idled finds the processor's caches cold. */
export async function inTurnsOfTen(contenders, queries, warmUp = 0) {
  const times = contenders.map(() => []);
  for (let start = 0; start + 10 <= queries.length; start += 10) {
    for (const [at, time] of contenders.entries()) {
      for (const query of queries.slice(start, start + 10)) times[at].push(await time(query));
    }
  }
  assert.ok(times.flat().every(Number.isFinite));
  return times.map((samples) => summary(samples.slice(warmUp)));
}

const digits = (value) => Number(value.toPrecision(3)).toLocaleString("en");
const shown = ({ median, p95 }) => `${digits(median)} (${digits(p95)})`;

function row(cells, met) {
  console.log(`| ${[...cells, met === undefined ? "" : met ? "met" : "**missed**"].join(" | ")} |`);
}

export function startTable() {
  console.log("| Measure | Casebook, ms: median (p95) | Peer | Peer, ms | Ratio | Target | |");
  console.log(`|${" --- |".repeat(7)}`);
}

/** The target is `faster`, a least speed-up, or `within`, a largest multiple, of the statistic `by`. */
export function report(title, ours, peerName, peer, { faster, within, by = "median" }) {
  const ratio = ours[by] / peer[by];
  const cells = within
    ? [`${digits(ratio)} times, by ${by}`, `within ${within}`]
    : [`${digits(1 / ratio)} times faster`, faster ?? ""];
  row(
    [title, shown(ours), peerName, shown(peer), ...cells],
    within ? ratio <= within : faster && 1 / ratio >= faster,
  );
}

/** A figure that is held to a limit, or to none. */
export function reportFigure(title, value, unit, limit) {
  row(
    [title, `${digits(value)} ${unit}`, "", "", "", limit ? `under ${limit}` : ""],
    limit && value < limit,
  );
}

/** A share that must reach `least`. */
export function reportShare(title, share, least) {
  row([title, `${digits(100 * share)}%`, "", "", "", `${100 * least}%`], share >= least);
}
