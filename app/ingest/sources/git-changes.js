// A repository's changes, as the items that wasm/ingest/git/commit.h describes.
import { PIECE_BYTES } from "../unpacking.js";
import { askFinder, batchesOf, bytesOf, jsonLines, OWN_CORE } from "./finder.js";
import { missingObjects, readDiffs } from "./git-diffs.js";
import { commitsIn, rangeOf } from "./git-log.js";
import { git, isShallow } from "./repository.js";

/** @import { Finder } from "./finder.js" */
/** @import { Commit } from "./git-log.js" */
/** @import { Repository } from "./repository.js" */
/** @typedef {{ tip: number, merged: number[], copies: number[], joins?: boolean }} Change */

const CHANGES_A_READ = 500;

/**
 * @param {Repository} repository
 * @param {string} head
 * @param {string[]} read
 * @param {Finder} finder
 * @returns {AsyncGenerator<{ commits: Commit[], known: number }>} of which the first are `known`
 */
async function* windowsOf(repository, head, read, finder) {
  const latest = [`--max-count=${finder.knownCommits}`, "--ignore-missing", ...read, "--"];
  let commits = read.length > 0 ? await Array.fromAsync(commitsIn(repository, latest)) : [];
  const unread = commitsIn(repository, rangeOf(head, read));
  for await (const batch of batchesOf(unread, finder.commits, finder.bytes)) {
    let bytes = 0;
    const earlier = commits.slice(-finder.knownCommits);
    earlier.splice(0, earlier.findLastIndex((one) => (bytes += bytesOf(one)) > finder.bytes) + 1);
    commits = [...earlier, ...batch];
    yield { commits, known: earlier.length };
  }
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
  let done = 0;
  for await (const { commits, known } of windowsOf(repository, head, read, finder)) {
    /** @type {Change[]} */
    const found = await askFinder(finder, { known }, commits);
    for (let start = 0; start < found.length; start += CHANGES_A_READ) {
      const changes = found.slice(start, start + CHANGES_A_READ);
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
      for await (const piece of batchesOf(items, Infinity, PIECE_BYTES)) yield jsonLines(piece);
      onProgress?.(done + ((commits.length - known) * (start + changes.length)) / found.length);
    }
    done += commits.length - known;
  }
}
