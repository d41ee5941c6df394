// A repository's changes, as the items that wasm/ingest/git/commit.h describes.
import { openCore } from "../../../shim/node/open-core.js";
import { missingObjects, readDiffs } from "./git-diffs.js";
import { commitsIn, rangeOf } from "./git-log.js";
import { git, isShallow } from "./repository.js";

/** @import { Commit } from "./git-log.js" */
/** @import { Repository } from "./repository.js" */
/** @typedef {{ tip: number, merged: number[], copies: number[], joins?: boolean }} Change */

/**
 * The core that groups commits into changes. It sees so many new commits at a time, beside so many
 * of those before them.
 * @typedef {object} Finder
 * @property {number} newCommits
 * @property {number} knownCommits
 * @property {(known: number, commits: Buffer) => Promise<string>} find
 */

/** @type {Finder} */
const OWN_CORE = {
  newCommits: 40_000,
  knownCommits: 5000,
  find: async (known, commits) =>
    Buffer.from(openCore({}).call("findChanges", { known }, commits).body).toString(),
};
const CHANGES_A_PIECE = 500;

const jsonLines = (/** @type {object[]} */ items) =>
  Buffer.from(items.map((item) => `${JSON.stringify(item)}\n`).join(""));

/**
 * @param {Repository} repository
 * @param {string} head
 * @param {string[]} read
 * @param {Finder} finder
 * @returns {AsyncGenerator<{ commits: Commit[], known: number }>} of which the first are `known`
 */
async function* windowsOf(repository, head, read, { newCommits, knownCommits }) {
  /** @type {Commit[]} */
  let commits = [];
  const earlier = [`--max-count=${knownCommits}`, "--ignore-missing", ...read, "--"];
  if (read.length > 0) commits = await Array.fromAsync(commitsIn(repository, earlier));
  let known = commits.length;
  for await (const commit of commitsIn(repository, rangeOf(head, read))) {
    if (commits.push(commit) < known + newCommits) continue;
    yield { commits, known };
    commits = commits.slice(-(known = knownCommits));
  }
  yield { commits, known };
}

/**
 * JSON Lines of the changes that lead to `head`, and have a commit that leads to none of `read`.
 * @param {Repository} repository
 * @param {string} head
 * @param {string[]} read
 * @param {{ onProgress?: (commits: number) => void, onUnread?: () => void, finder?: Finder }} [options]
 */
export async function* changeItems(repository, head, read, options = {}) {
  const { onProgress, onUnread, finder = OWN_CORE } = options;
  const { root, name, remote } = repository;
  const shallow = isShallow(root);
  const isPartial = git(root, "config", "--get-regexp", "promisor$|partialclone$") !== "";
  const missing = isPartial ? await missingObjects(root, head) : new Set();
  const hashes = read.filter((hash) => /^[0-9a-f]+$/.test(hash));
  let done = 0;
  for await (const { commits, known } of windowsOf(repository, head, hashes, finder)) {
    const lines = (await finder.find(known, jsonLines(commits))).split("\n").slice(0, -1);
    for (let start = 0; start < lines.length; start += CHANGES_A_PIECE) {
      /** @type {Change[]} */
      const changes = lines.slice(start, start + CHANGES_A_PIECE).map((line) => JSON.parse(line));
      // A shallow clone's oldest commit seems to add the whole tree.
      const tips = changes
        .flatMap(({ tip, joins }) => (joins ? [] : commits[tip]))
        .filter(({ parents }) => parents.length > 0 || !shallow);
      const diffs = await readDiffs(root, tips, missing);
      const items = changes.map(({ tip, merged, copies, joins }) => ({
        ...commits[tip],
        merged: merged.map((place) => commits[place]),
        copies: copies.map((place) => commits[place]),
        ...(joins ? { files: [] } : (diffs.get(commits[tip]) ?? { unread: true })),
        repository: name,
        remote,
      }));
      for (const item of items) if ("unread" in item && item.unread) onUnread?.();
      yield jsonLines(items);
      onProgress?.(done + ((commits.length - known) * (start + changes.length)) / lines.length);
    }
    done += commits.length - known;
  }
}
