// Asks which recorded fixes a diff undoes. Git offers the earlier commits that changed the same
// lines the other way, and wasm/precedents/undone.h decides.
import { bytesOf } from "../ingest/sources/finder.js";
import { readDiffs } from "../ingest/sources/git-diffs.js";
import { commitsIn } from "../ingest/sources/git-log.js";
import { gitOutput } from "../ingest/sources/repository.js";
import { ask } from "../reply.js";

/**
 * @typedef {object} Undone
 * @property {"fix" | "test" | "revert"} undoes
 * @property {string} commit
 * @property {string} path
 * @property {number} line
 * @property {string} [test]
 * @property {Record<string, any>} hit
 */

// These overrule a user's settings, and run no program that a repository names.
export const PLAIN_DIFF =
  "--no-color --no-ext-diff --no-textconv --src-prefix=a/ --dst-prefix=b/ --no-relative".split(" ");
const LOG = [
  ..."--literal-pathspecs -c core.quotePath=false log --stdin --no-merges --no-follow".split(" "),
  ..."--no-show-signature --format=%H".split(" "),
  ...PLAIN_DIFF,
];
const MOST_COMMITS = 40;
const MOST_RENAMES = 4;
// A request holds 4 MB, of which the change may take half.
const CHANGE_BYTES = 1_800_000;
// A longer new file is data, such as a dump that lies untracked.
const NEW_FILE_CHARACTERS = 300_000;
const PATH = /^(?:--- "?a|\+\+\+ "?b)\/([^\t"\r\n]+)/m;

/** @param {string} line of a diff */
const wordsOf = (line) => line.replace(/[^\p{L}\p{N}]/gu, "");

/**
 * @param {string} root
 * @param {string[]} options
 * @param {string[]} input commits, and perhaps -- and paths
 */
const logLines = (root, options, input) =>
  gitOutput(root, [...LOG, ...options], "\n", `${input.join("\n")}\n`);

/**
 * Scores the commits of some files by the share of their lines that the change takes back.
 * @param {string} root
 * @param {string[]} input
 * @param {Set<string>} inverse the change's lines, each with the other sign
 * @param {Map<string, { shared: number, all: number }>} scores by hash
 * @returns {Promise<string[]>} the commits that seem to make one of the files
 */
async function scoreHistory(root, input, inverse, scores) {
  const makers = [];
  let [hash, score] = ["", { shared: 0, all: 0 }];
  for await (const lines of logLines(root, ["--unified=0", "--find-renames"], input)) {
    for (const line of lines) {
      if (/^[\da-f]{40,}$/.test(line))
        [hash, score] = [line, scores.get(line) ?? { shared: 0, all: 0 }];
      if (line.startsWith("new file mode")) makers.push(hash);
      const words = /^[-+]/.test(line) && !PATH.test(line) ? wordsOf(line) : "";
      score.all += words.length;
      if (!words || !inverse.has(line[0] + words)) continue;
      score.shared += words.length;
      scores.set(hash, score);
    }
  }
  return makers;
}

/**
 * @param {string} root
 * @param {string[]} commits
 * @param {string[]} paths
 * @returns {Promise<string[]>} what those files were called before those commits
 */
async function formerPaths(root, commits, paths) {
  const options = ["--no-walk", "--find-renames", "--diff-filter=R", "--name-status"];
  const lines = commits.length > 0 ? await Array.fromAsync(logLines(root, options, commits)) : [];
  return lines
    .flat()
    .map((line) => line.split("\t"))
    .flatMap(([, from, to]) => (paths.includes(to) ? from : []));
}

/**
 * @param {string} root
 * @param {string} base
 * @param {string} patch
 * @param {string[]} files
 * @returns {Promise<string[]>} the likeliest hashes first
 */
async function candidatesFor(root, base, patch, files) {
  const changed = patch.match(/^[-+].*/gm) ?? [];
  const inverse = new Set(changed.map((line) => (line[0] === "-" ? "+" : "-") + wordsOf(line)));
  /** @type {Map<string, { shared: number, all: number }>} */
  const scores = new Map();
  const seen = new Set(files);
  for (let renames = 0, paths = files; paths.length > 0 && renames <= MOST_RENAMES; renames++) {
    const makers = await scoreHistory(root, [base, "--", ...paths], inverse, scores);
    paths = (await formerPaths(root, makers, paths)).filter(
      (path) => seen.size < seen.add(path).size,
    );
  }
  return [...scores]
    .sort(([, a], [, b]) => b.shared ** 2 / b.all - a.shared ** 2 / a.all)
    .slice(0, MOST_COMMITS)
    .map(([hash]) => hash);
}

/**
 * @param {import("../../shim/common/core/abi.js").Post} post
 * @param {string} root a clone that has `base` and its history
 * @param {{ base: string, patch: string, commits?: string[] }} change git's diff from the commit
 *   `base`, and the hashes of the commits that make it
 * @returns {Promise<Undone[]>}
 */
export async function findUndone(post, root, { base, patch: whole, commits: own }) {
  const parts = whole
    .split(/^(?=diff --git )/m)
    .filter((text) => text.length < NEW_FILE_CHARACTERS || !/^new file mode/m.test(text))
    .map((text) => ({ text, path: PATH.exec(text)?.[1] }));
  const { files } = await ask(
    post,
    "/undone",
    JSON.stringify({ files: parts.flatMap(({ path }) => path ?? []) }),
  );
  const isCode = new Set(files);
  const patch = parts.flatMap(({ text, path }) => (isCode.has(path) ? text : [])).join("");
  // In a part of it, lines that were moved would seem to be removed.
  if (bytesOf(patch) > CHANGE_BYTES)
    throw new Error("The change is over 1.8 MB of code. Check it in parts.");
  const hashes = await candidatesFor(root, base, patch, files);
  if (hashes.length === 0) return [];
  const found = await Array.fromAsync(commitsIn({ root }, ["--no-walk", ...hashes, "--"]));
  found.sort((a, b) => hashes.indexOf(a.git_commit) - hashes.indexOf(b.git_commit));
  const diffs = await readDiffs(root, found, new Set());
  let bytesLeft = CHANGE_BYTES;
  const earlier = found
    .map((commit) => ({ ...commit, patch: diffs.get(commit)?.patch }))
    .filter((commit) => (bytesLeft -= bytesOf(commit)) > 0);
  return (await ask(post, "/undone", JSON.stringify({ patch, own, earlier }))).results;
}

/**
 * A sentence that the hit's name completes.
 * @param {Undone} undone
 * @param {(text: string) => string} quote
 */
export function undoneSentence({ undoes, path, line, test }, quote) {
  const deed = {
    fix: "undoes the fix of",
    test: `removes ${test ? `the test ${quote(test)}` : "a test"}, which came with the fix of`,
    revert: "brings back the reverted change",
  }[undoes];
  return `${quote(line ? `${path}:${line}` : path)} ${deed}`;
}
