// The branches that were imported into a data folder, which its server follows.
//
// They are paths on this machine, so no route reads or writes them, and no backup holds them.
import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import path from "node:path";
import { git, gitOutput } from "../ingest/sources/repository.js";

/** @import { Folder } from "../../shim/node/folder.js" */
/**
 * @typedef {object} Followed
 * @property {string} root
 * @property {string} ref a branch's full name; or HEAD's commit, if it was on none
 * @property {string} head the commit that was imported
 * @property {string} seen what `stateOf` gave before that
 * @property {string} [repo] the import's --repo
 */

/**
 * Changes when the branch or any tag does.
 * @param {{ root: string, ref: string }} branch
 */
export async function stateOf({ root, ref }) {
  const words = ["for-each-ref", "--format=%(objectname) %(refname)", "--", ref, "refs/tags"];
  const lines = await Array.fromAsync(gitOutput(root, words, "\n"));
  return createHash("sha256").update(lines.flat().join()).digest("hex");
}

/**
 * Runs an import, and then has its branch followed.
 * @param {Folder | undefined} folder without one, nothing is followed
 * @param {{ root: string, ref?: string }} repository
 * @param {string | undefined} repo
 * @param {() => Promise<unknown>} read
 */
export async function importAndFollow(folder, { root, ref: named = "HEAD" }, repo, read) {
  const resolve = (/** @type {string[]} */ ...words) =>
    git(root, "rev-parse", "--quiet", "--verify", ...words);
  const head = resolve(`${named}^{commit}`);
  if (!folder || !head) return read();
  const full = resolve("--symbolic-full-name", named);
  const ref = full.startsWith("refs/") ? full : head;
  const seen = await stateOf({ root, ref });
  await read();
  // A project that holds its data folder can be moved.
  const relative = path.relative(realpathSync(folder.location), root);
  const place = /^[./\\]*$/.test(relative) ? relative : root;
  const name = JSON.stringify([place, ref === head ? "" : ref]);
  const state = JSON.stringify({ root: place, ref, head, seen, repo });
  const { query, transact } = folder.database;
  transact(true, () => {
    query("DELETE FROM sources WHERE kind = 'branch' AND name = ?", [name]);
    query("INSERT INTO sources (kind, name, state) VALUES ('branch', ?, ?)", [name, state]);
  });
}

/**
 * The one that was imported last comes last.
 * @param {Folder} folder
 * @returns {Followed[]}
 */
export const followedBranches = ({ database, location }) =>
  database
    .query("SELECT state FROM sources WHERE kind = 'branch' ORDER BY id", [])
    .map(([state]) => JSON.parse(String(state)))
    .map((branch) => ({ ...branch, root: path.resolve(realpathSync(location), branch.root) }));
