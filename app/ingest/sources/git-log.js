// A repository's commits, as the items that wasm/ingest/git/commit.h describes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { git } from "./repository.js";

/** @import { Repository } from "./repository.js" */

// No file has an empty name, so the empty field that opens a commit ends the files of the last.
const FIELDS = ["", "%H", "%P", "%aN", "%ae", "%at", "%ct", "%B"];
// These also overrule what a user's settings would add to the output.
const LOG = `log --reverse -z --name-only --no-renames --no-show-signature --no-color
  --encoding=UTF-8 --format=${FIELDS.join("%x00")}`.split(/\s+/);
// The core keeps less than this.
const MOST_CHARACTERS = 100_000;
const MOST_FILES = 1000;
const COMMITS_A_PIECE = 200;

/**
 * The hash of the commit that is checked out; empty if there is none yet.
 * @param {Repository} repository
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
  ...read.filter((hash) => /^[0-9a-f]+$/.test(hash)).map((hash) => `^${hash}`),
  "--",
];

/**
 * @param {Repository} repository
 * @param {string[]} range
 */
export const countCommits = ({ root }, range) => Number(git(root, "rev-list", "--count", ...range));

/**
 * @param {AsyncIterable<string>} output
 * @returns {AsyncGenerator<string[]>} each commit's fields, from its hash on, and then its files
 */
async function* fieldsOf(output) {
  /** @type {string[]} */
  let fields = [];
  let unfinished = "";
  for await (const piece of output) {
    const parts = (unfinished + piece).split("\0");
    unfinished = parts.pop() ?? "";
    for (const part of parts) {
      if (part || (fields.length > 0 && fields.length < FIELDS.length - 1)) {
        fields.push(part);
      } else if (fields.length > 0) {
        yield fields;
        fields = [];
      }
    }
  }
  if (fields.length > 0) yield fields;
}

/**
 * The commits as JSON Lines, the oldest first.
 * @param {Repository} repository
 * @param {string[]} range
 * @param {() => void} onCommit
 */
export async function* commitItems({ root, name, remote }, range, onCommit) {
  const child = spawn("git", ["-C", root, ...LOG, ...range], { stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  const lines = [];
  for await (const fields of fieldsOf(child.stdout.setEncoding("utf8"))) {
    const [hash, parents, author, email, authoredAt, committedAt, message, ...files] = fields;
    const item = {
      git_commit: hash,
      message: message.slice(0, MOST_CHARACTERS),
      parents: parents.split(" ").length,
      author,
      email,
      authored_at: authoredAt,
      committed_at: committedAt,
      files: files.slice(0, MOST_FILES).map((file) => file.replace(/^\n/, "")),
      repository: name,
      remote,
    };
    onCommit();
    if (lines.push(`${JSON.stringify(item)}\n`) === COMMITS_A_PIECE)
      yield Buffer.from(lines.splice(0).join(""));
  }
  const [[status], complaint] = await ended;
  if (status !== 0) throw new Error(`git log failed: ${complaint.trim()}`);
  yield Buffer.from(lines.join(""));
}
