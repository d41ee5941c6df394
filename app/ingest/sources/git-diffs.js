// The files and the diffs of commits, within bounds, as far as the clone has them.
import { gitOutput } from "./repository.js";

/** @import { Commit } from "./git-log.js" */

const MOST_LISTED_FILES = 1000;
// A change to more files is an import, a move or a reformatting.
const MOST_DIFFED_FILES = 100;
const FILE_CHARACTERS = 24_000;
const PATCH_CHARACTERS = 120_000;
// Git's own rule finds only what is not indented, which is a class in many languages.
const FUNCTION = String.raw`^[ 	]*((async|export|public|private|protected|static|pub|def|fn|fun|func|function|void|@Test) [^;=]*\([^;]*)$
^[ 	]*((it|test)[( ].*)$
^[A-Za-z_$].*$`;
// In any language, git names the object that it cannot read.
const LACKS_OBJECT = /\b[0-9a-f]{40}/;
const DIFF_TREE = [
  ...[
    "core.quotePath=false",
    "core.bigFileThreshold=2m",
    `diff.default.xfuncname=${FUNCTION}`,
  ].flatMap((setting) => ["-c", setting]),
  ..."diff-tree --stdin --always --root -r --no-ext-diff --no-textconv --no-color".split(" "),
];

/**
 * What git prints for each commit, against its first parent. Git stops at an object that is
 * missing, so the rest is asked again.
 * @param {string} root
 * @param {Commit[]} commits
 * @param {string[]} options
 * @param {(lines: string[]) => (line: string) => void} collector makes what keeps a commit's lines
 */
async function diffTree(root, commits, options, collector) {
  /** @type {Map<Commit, string[]>} */
  const printed = new Map();
  for (let rest = commits; rest.length > 0;) {
    const input = rest.map((one) => `${[one.git_commit, ...one.parents.slice(0, 1)].join(" ")}\n`);
    let started = 0;
    let keep = collector([]);
    try {
      for await (const lines of gitOutput(root, [...DIFF_TREE, ...options], "\n", input.join(""))) {
        for (const line of lines) {
          if (line !== rest[started]?.git_commit) {
            keep(line);
            continue;
          }
          /** @type {string[]} */
          const kept = [];
          printed.set(rest[started++], kept);
          keep = collector(kept);
        }
      }
      break;
    } catch (error) {
      if (!LACKS_OBJECT.test(String(error))) throw error;
      // It failed within the last commit that it began, or before it could begin the next.
      const last = rest[started - 1];
      printed.delete(last);
      const again = last && rest.length > 1 ? await diffTree(root, [last], options, collector) : [];
      for (const [commit, lines] of again) printed.set(commit, lines);
      rest = rest.slice(Math.max(started, 1));
    }
  }
  return printed;
}

/** @param {string[]} kept */
const listing = (kept) => (/** @type {string} */ line) => {
  if (kept.length < MOST_LISTED_FILES) kept.push(line);
};

/** @param {string[]} kept */
function patching(kept) {
  let [inFile, inAll] = [0, 0];
  return (/** @type {string} */ line) => {
    if (line.startsWith("diff --git ")) inFile = 0;
    inFile += line.length + 1;
    if (inFile > FILE_CHARACTERS || inAll > PATCH_CHARACTERS) return;
    inAll += line.length + 1;
    kept.push(line);
  };
}

/** @param {string} escape as in C, such as \t or \033 */
const unescaped = (escape) =>
  escape.length > 2
    ? String.fromCharCode(parseInt(escape.slice(1), 8))
    : ("\x07\b\t\n\v\f\r"["abtnvfr".indexOf(escape[1])] ?? escape[1]);

/**
 * Git quotes a path that holds a quotation mark, a backslash or a control character.
 * @param {string} line of the raw format
 */
function pathIn(line) {
  const path = line.slice(line.indexOf("\t") + 1);
  return path.startsWith('"') ? path.slice(1, -1).replace(/\\(\d{3}|.)/g, unescaped) : path;
}

/**
 * The objects that the clone lacks, which git lists without fetching them.
 * @param {string} root
 * @param {string} head
 */
export async function missingObjects(root, head) {
  /** @type {Set<string>} */
  const missing = new Set();
  const args = ["rev-list", "--objects", "--no-object-names", "--missing=print", head, "--"];
  for await (const lines of gitOutput(root, args, "\n")) {
    for (const line of lines) if (line.startsWith("?")) missing.add(line.slice(1));
  }
  return missing;
}

/**
 * Each commit's `files` and `patch`, and whether it is `unread` for want of an object.
 * @param {string} root
 * @param {Commit[]} commits
 * @param {Set<string>} missing objects that are known to be
 */
export async function readDiffs(root, commits, missing) {
  const withTrees = commits.filter(({ tree }) => !missing.has(tree));
  const listed = await diffTree(root, withTrees, ["--raw", "--no-renames"], listing);
  const isSmall = (/** @type {Commit} */ commit) =>
    (listed.get(commit)?.length ?? 0) <= MOST_DIFFED_FILES;
  const hasBlobs = (/** @type {Commit} */ commit) =>
    listed.get(commit)?.every((line) => !line.split(" ", 4).some((word) => missing.has(word)));
  const readable = commits.filter((commit) => isSmall(commit) && hasBlobs(commit));
  const patches = await diffTree(root, readable, ["--unified=2", "--find-renames"], patching);
  return new Map(
    commits.map((commit) => [
      commit,
      {
        files: listed.get(commit)?.map(pathIn),
        patch: patches.get(commit)?.join("\n"),
        unread: isSmall(commit) && !patches.has(commit),
      },
    ]),
  );
}
