// A repository's commits, as wasm/ingest/git/message.h describes them.
import { git, gitOutput } from "./repository.js";

/** @import { Repository } from "./repository.js" */
/** @typedef {ReturnType<typeof commitOf>} Commit */

const FIELDS = ["%H", "%T", "%P", "%aN", "%ae", "%at", "%ct", "%B"];
// These also overrule what a user's settings would add to the output.
const LOG = `log --reverse -z --no-show-signature --no-color --no-notes --encoding=UTF-8
  --format=${FIELDS.join("%x00")}`.split(/\s+/);
// The core keeps less than this.
const MOST_CHARACTERS = 60_000;

/**
 * The hash of the commit that is checked out; empty if there is none yet.
 * @param {Pick<Repository, "root" | "ref">} repository
 */
export const headOf = ({ root, ref = "HEAD" }) =>
  git(root, "rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`);

/**
 * The arguments for what leads to `head`, and to none of the commits in `read`. A rebase may have
 * removed some of those.
 * @param {string} head
 * @param {string[]} read
 */
export const rangeOf = (head, read) => [
  "--ignore-missing",
  head,
  ...read.map((hash) => `^${hash}`),
  "--",
];

/**
 * @param {Repository} repository
 * @param {string[]} range
 */
export const countCommits = ({ root }, range) => Number(git(root, "rev-list", "--count", ...range));

/** @param {string[]} fields */
const commitOf = ([hash, tree, parents, author, email, authoredAt, committedAt, message]) => ({
  git_commit: hash,
  tree,
  parents: parents ? parents.split(" ") : [],
  author,
  email,
  authored_at: authoredAt,
  committed_at: committedAt,
  message: message.slice(0, MOST_CHARACTERS),
});

/**
 * Parents come before their children.
 * @param {{ root: string }} repository
 * @param {string[]} range
 */
export async function* commitsIn({ root }, range) {
  /** @type {string[]} */
  const fields = [];
  for await (const parts of gitOutput(root, [...LOG, "--topo-order", ...range], "\0")) {
    for (const part of parts) {
      if (fields.push(part) === FIELDS.length) yield commitOf(fields.splice(0));
    }
  }
}
