// `casebook check [RANGE]`
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { vouchedFor } from "../../../plugin/client/precedent.js";
import { dataFolder, holdsBase } from "../../client/data-folder.js";
import { precedentLines } from "../../client/hits.js";
import { withTarget } from "../../client/target.js";
import { findUndone, PLAIN_DIFF, undoneSentence } from "../../client/undone.js";
import { headOf } from "../../ingest/sources/git-log.js";
import { git, isShallow, openRepository } from "../../ingest/sources/repository.js";
import { show, showJson, tell, UsageError } from "../../terminal.js";

/**
 * @param {string} root
 * @param {string[]} args
 */
const diff = (root, ...args) =>
  git(
    root,
    "-c",
    "core.quotePath=false",
    "diff",
    ...PLAIN_DIFF,
    "--find-renames",
    "--unified=3",
    ...args,
    "--",
  );

/**
 * Lines may have moved to a file that git does not track yet, so a copy of the index gains those.
 * @param {string} root
 */
function workingDiff(root) {
  const index = path.resolve(root, git(root, "rev-parse", "--git-path", "index"));
  const folder = mkdtempSync(path.join(tmpdir(), "casebook-"));
  process.env.GIT_INDEX_FILE = path.join(folder, "index");
  try {
    // By the index's age, git knows which files may have changed in the same second.
    if (existsSync(index)) cpSync(index, process.env.GIT_INDEX_FILE, { preserveTimestamps: true });
    git(root, "add", "--intent-to-add", "--ignore-errors", "--ignore-removal", ".");
    return diff(root, "HEAD");
  } finally {
    process.env.GIT_INDEX_FILE = index;
    rmSync(folder, { recursive: true });
  }
}

/**
 * A range counts from where its two ends part, as a pull request does.
 * @param {string} root
 * @param {string} range
 */
function rangeChange(root, range) {
  const ends = range.endsWith("^!")
    ? [range.slice(0, -1), range.slice(0, -2)]
    : range.split(/\.{2,3}/);
  if (ends.length !== 2)
    throw new UsageError("Give a range such as main..HEAD, or HASH^! for one commit.");
  const [from, head] = ends.map((name) => {
    const hash = headOf({ root, ref: name || "HEAD" });
    if (!hash) throw new UsageError(`This clone has no commit "${name}".`);
    return hash;
  });
  const base = git(root, "merge-base", from, head);
  if (!base) throw new UsageError(`The ends of ${range} have no history in common in this clone.`);
  const commits = git(root, "rev-list", "--max-count=1000", `${base}..${head}`).split("\n");
  return { base, patch: diff(root, base, head), commits };
}

/**
 * @param {string} root
 * @param {boolean} [staged]
 */
function uncommittedChange(root, staged) {
  const base = headOf({ root });
  return { base, patch: base && (staged ? diff(root, "--cached") : workingDiff(root)) };
}

/**
 * @param {{ staged?: boolean, fail?: boolean, json?: boolean, url?: string }} options
 * @param {string[]} ranges
 */
export async function run(
  { staged, fail, json, url = process.env.CASEBOOK_MCP_URL || undefined },
  ranges,
) {
  if (ranges.length + Number(Boolean(staged)) > 1)
    throw new UsageError("Give one range, or --staged.");
  const { root } = openRepository(process.cwd());
  const change = ranges.length > 0 ? rangeChange(root, ranges[0]) : uncommittedChange(root, staged);
  if (isShallow(root))
    tell("warning: this is a shallow clone, so only the fixes in its commits are known");
  let results;
  try {
    if (url === undefined && !holdsBase(dataFolder(process.env)))
      throw new Error(
        `${dataFolder(process.env)} has no knowledge base. Run casebook init, or give --url.`,
      );
    results = await withTarget({ url, quiet: true }, (post) => findUndone(post, root, change));
  } catch (error) {
    if (fail || error instanceof UsageError) throw error;
    return tell(`warning: nothing was checked: ${Object(error).message}`);
  }
  const blocks = results.map((undone) =>
    [undoneSentence(undone, String), ...precedentLines(vouchedFor(undone.hit))].join("\n"),
  );
  if (json) showJson({ count: results.length, results });
  else if (blocks.length > 0) show([blocks.join("\n\n")]);
  else if (process.stderr.isTTY)
    tell(change.patch ? "No recorded fix is undone." : "There is no change to check.");
  return fail && results.length > 0 ? 1 : 0;
}
