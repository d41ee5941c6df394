// Asks a core how commits belong together, as wasm/ingest/git/changes.h describes it.
import { openCore } from "../../../shim/node/open-core.js";

/**
 * @typedef {object} Finder
 * @property {number} commits how many new ones it takes at a time
 * @property {number} knownCommits how many earlier ones it takes beside them
 * @property {number} bytes how large each of those two lists may be
 * @property {(asked: { known: number } | { links: true }, commits: Buffer) => Promise<string>} find
 */

/** @type {Finder} */
export const OWN_CORE = {
  commits: 40_000,
  knownCommits: 5000,
  bytes: 12_000_000,
  find: async (asked, commits) =>
    Buffer.from(openCore({}).call("findChanges", asked, commits).body).toString(),
};

/** @param {unknown} value */
export const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

/** @param {object[]} items */
export const jsonLines = (items) =>
  Buffer.from(items.map((item) => `${JSON.stringify(item)}\n`).join(""));

/**
 * A batch ends once it has so many items, or so many bytes of JSON.
 * @template T
 * @param {AsyncIterable<T> | Iterable<T>} items
 * @param {number} count
 * @param {number} bytes
 */
export async function* batchesOf(items, count, bytes) {
  /** @type {T[]} */
  const batch = [];
  let size = 0;
  for await (const item of items) {
    size += bytesOf(item);
    if (batch.push(item) < count && size < bytes) continue;
    yield batch.splice(0);
    size = 0;
  }
  if (batch.length > 0) yield batch;
}

/**
 * @param {Finder} finder
 * @param {Parameters<Finder["find"]>[0]} asked
 * @param {object[]} commits
 * @returns {Promise<any[]>}
 */
export async function askFinder({ find }, asked, commits) {
  const lines = (await find(asked, jsonLines(commits))).split("\n");
  return lines.slice(0, -1).map((line) => JSON.parse(line));
}
