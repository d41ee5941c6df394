// Imports the commits of a repository that a knowledge base has not read yet.
import { NO_BYTES } from "../../../shim/common/core/core.js";
import { acceptedText } from "../../reply.js";
import { counted, progressBar, show, tell } from "../../terminal.js";
import { changeItems } from "./git-changes.js";
import { countCommits, headOf, rangeOf } from "./git-log.js";
import { isShallow } from "./repository.js";
import { importTags } from "./tags.js";

/** @import { Post } from "../../../shim/common/core/abi.js" */
/** @import { Importer } from "../importer.js" */
/** @import { Repository } from "./repository.js" */

const NAME_CHARACTERS = 90;
// A log or an agent sees no progress bar.
const COMMITS_A_LINE = 5000;

/**
 * Gives the commits at which earlier imports ended, after adding `position` to them.
 * @param {Post} post
 * @param {Repository} repository
 * @param {string} [position]
 * @returns {Promise<string[]>}
 */
async function cursor(post, { name }, position) {
  // The positions under "git:" are those of imports that read no diffs.
  const key = `changes:${encodeURIComponent(name).slice(0, NAME_CHARACTERS)}`;
  const body = position ? Buffer.from(position) : NO_BYTES;
  const reply = await post("/cursor", `?name=${encodeURIComponent(key)}`, body);
  /** @type {string[]} */
  const positions = JSON.parse(acceptedText(reply)).positions;
  // They become git's arguments, and whoever may write can have saved them.
  return positions.filter((hash) => /^[0-9a-f]+$/.test(hash));
}

/**
 * @param {Post} post
 * @param {Pick<Importer, "addItems" | "flush"> & { counts: { failed: number } }} importer
 * @param {Repository} repository
 * @param {{ all?: boolean, dryRun?: boolean, finder?: import("./finder.js").Finder }}
 *   options with `all`, earlier imports are ignored
 */
export async function importHistory(post, importer, repository, { all, dryRun, finder }) {
  const { root } = repository;
  const head = headOf(repository);
  if (!head) return tell(`warning: ${root}: it has no commits yet`);
  const read = await cursor(post, repository);
  const known = all ? [] : read;
  const total = countCommits(repository, rangeOf(head, known));
  const failedBefore = importer.counts.failed;
  const bar = progressBar("Reading commits");
  let [unread, told] = [0, 0];
  const items = changeItems(repository, head, known, {
    onProgress(done) {
      bar.show(done / total);
      if (process.stderr.isTTY || done < told + COMMITS_A_LINE) return;
      tell(`${root}: ${Math.floor((100 * (told = done)) / total)}% of the commits are read`);
    },
    onUnread: () => unread++,
    finder,
  });
  try {
    if (total > 0) await importer.addItems(root, items);
    await importer.flush();
  } finally {
    bar.end();
  }
  show([`${root}: read ${counted(total, all || read.length === 0 ? "commit" : "new commit")}.`]);
  if (!dryRun) await importTags(post, repository, [head, ...read], { all, finder });
  // The cursor would hide the older commits, once they are fetched.
  if (isShallow(root))
    return tell(`warning: ${root}: it is a shallow clone; git fetch --unshallow gets the rest`);
  if (unread > 0) {
    tell(
      `warning: ${root}: the clone lacks the diffs of ${counted(unread, "change")}, and nothing ` +
        "was fetched; once it has them, import it with --all",
    );
  }
  if (!dryRun && importer.counts.failed === failedBefore) await cursor(post, repository, head);
}
