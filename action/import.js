// Imports the default branch as `casebook import --git` does. The server's core stands in for ours.
import { headOf } from "../app/ingest/sources/git-log.js";
import { importHistory } from "../app/ingest/sources/history.js";
import { acceptedText, ask } from "../app/reply.js";

/** @import { Post } from "../shim/common/core/abi.js" */

// A request holds 4 MB, and a change's line is longer than what it has of the change's message.
const REQUEST_CHARACTERS = 500_000;
const COMMITS_A_REQUEST = 1000;
const COMMITS_BYTES = 1_500_000;

/**
 * @param {Post} post
 * @param {string} query
 * @param {Uint8Array} body
 */
const convert = async (post, query, body) => acceptedText(await post("/convert", query, body));

/** @param {Post} post */
function importerFor(post) {
  const counts = { created: 0, updated: 0, failed: 0 };
  let waiting = "";
  async function flush() {
    const lines = waiting && (await convert(post, "", Buffer.from(waiting)));
    waiting = "";
    // The report's notes name tickets, and the job's log may be public.
    const report = lines ? await ask(post, "/import?partial=1", lines) : {};
    for (const [name, count] of Object.entries(counts))
      Reflect.set(counts, name, count + (report[name] ?? 0));
    if (report.stopped) throw new Error(report.stopped);
  }
  /**
   * @param {string} _file
   * @param {AsyncIterable<Uint8Array>} items
   */
  async function addItems(_file, items) {
    for await (const piece of items) {
      for (const line of Buffer.from(piece)
        .toString()
        .split(/(?<=\n)/))
        if ((waiting += line).length > REQUEST_CHARACTERS) await flush();
    }
  }
  return { counts, addItems, flush };
}

/**
 * It reads the default branch whatever was pushed, since a new tag releases older fixes.
 * @param {import("./events.js").Job} job
 */
export async function onPush({ event, github, post, workspace: root }) {
  const branch = event.repository?.default_branch ?? process.env.GITHUB_REF_NAME;
  const ref = `refs/remotes/origin/${branch}`;
  if ((await post("/cursor", "?name=action", Buffer.of())).status === 403)
    return console.log("The token cannot write, so nothing is imported.");
  if (!headOf({ root, ref }))
    throw new Error("The clone lacks the default branch. Check out with fetch-depth: 0.");
  const { repository, address } = github;
  const pages = { origin: new URL(address).origin, repository };
  const name = repository.split("/")[1].toLowerCase();
  const importer = importerFor(post);
  /** @type {import("../app/ingest/sources/finder.js").Finder} */
  const finder = {
    commits: COMMITS_A_REQUEST,
    knownCommits: COMMITS_A_REQUEST,
    bytes: COMMITS_BYTES,
    find: (asked, commits) => convert(post, `?${new URLSearchParams(Object(asked))}`, commits),
  };
  await importHistory(post, importer, { root, ref, name, remote: address, pages }, { finder });
  const { created, updated, failed } = importer.counts;
  console.log(`Imported: ${created} created, ${updated} updated, ${failed} failed.`);
}
