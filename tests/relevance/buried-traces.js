// Stack traces from real tickets, and made-up logs to bury them in.
import { seeded } from "../support/random.js";

const NOISE_LINES = 190;
const TRACE = /^.*(?:Exception|Error)\b.*\r?\n(?:\s*at [\w$.<>/]+\(.*\r?\n?){3,20}/m;

export const tracesOf = (records) =>
  records.flatMap(({ ticket_id: id, description = "" }) => {
    const trace = TRACE.exec(description)?.[0].trim();
    return trace && trace.length < 20_000 ? [{ id, trace }] : [];
  });

const SOURCES = `hdfs.StateChange ipc.Server yarn.ResourceManager http.HttpServer2 security.Groups
  zookeeper.ClientCnxn metrics.MetricsSystemImpl s3a.S3AFileSystem pool.Reaper api.Orders`.split(
  /\s+/,
);
const VERBS =
  "Starting Stopped Loaded Closing Registered Renewing Scheduled Flushed Received Skipping".split(
    " ",
  );
const THINGS = `block container session token lease heartbeat checkpoint connection configuration
  cache directory stream thread snapshot request metrics`.split(/\s+/);
const TROUBLES = [
  "Slow response from peer, retrying",
  "Unable to load native library, using the built-in classes",
  "Detected pause in JVM or host machine",
  "Failed to report metrics: connection reset",
];

/** Six ways to write a line. The last has neither a time nor a level. */
const FORMATS = [
  (time, level, source, text) =>
    `${time.replace("T", " ").replace(".", ",")} ${level} ${source}: ${text}`,
  (time, level, source, text) => `[${time}Z] [${level.toLowerCase()}] [${source}] ${text}`,
  (time, level, source, text) => JSON.stringify({ time, level, logger: source, message: text }),
  (time, level, source, text) =>
    `ts=${time} level=${level.toLowerCase()} caller=${source} msg="${text}"`,
  (time, level, source, text) => `Mar  4 ${time.slice(11, 19)} node7 ${source}[412]: ${text}`,
  (time, level, source, text) => `${source} | ${text}`,
];

export function buryInLog(trace, seed) {
  const { below, pick } = seeded(seed);
  const format = FORMATS[seed % FORMATS.length];
  const lines = Array.from({ length: NOISE_LINES }, (_, index) => {
    const time = new Date(Date.UTC(2024, 2, 4, 9) + index * 1700).toISOString().slice(0, -1);
    const level = below(12) ? pick(["INFO", "INFO", "DEBUG"]) : pick(["WARN", "WARN", "ERROR"]);
    const routine = `${pick(VERBS)} ${pick(THINGS)} ${pick(THINGS)}_${below(1e6)} for 10.0.${below(9)}.${below(250)} in ${below(900)} ms`;
    return format(time, level, pick(SOURCES), /INFO|DEBUG/.test(level) ? routine : pick(TROUBLES));
  });
  return lines.toSpliced(below(NOISE_LINES), 0, trace).join("\n");
}
