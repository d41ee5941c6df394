// Keeps a local server's knowledge base up with its saved sources and imported branches.
//
// The ordinary commands do the work, in a process of their own, so that no request waits for it.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "../../shim/common/log.js";
import { followedBranches, stateOf } from "../client/followed-branches.js";
import { callTool } from "../client/tool-call.js";
import { headOf } from "../ingest/sources/git-log.js";
import { isTracked } from "../ingest/sources/repository.js";
import { ask } from "../reply.js";
import { SCRIPT } from "./runtime.js";

/** @import { Folder } from "../../shim/node/folder.js" */

// A client's first requests go first.
const START_MS = 1000;
// A commit becomes the fix only of a ticket that is held, so the first sync gets a head start.
const TICKETS_FIRST_MS = 60_000;
const BRANCHES_MS = 10_000;
const TRACKERS_MS = 5 * 60_000;
// A tracker may lock an account after a few refused logins.
const SLOWER_AFTER_FAILURE = 12;

/**
 * Rejects with the command's last complaint, and only once the process has ended.
 * @param {Folder} folder
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
async function runCommand(folder, words, signal) {
  signal.throwIfAborted();
  const env = { ...process.env, SI_DATA_DIR: folder.location };
  const complaint = await new Promise((resolve) => {
    const options = { env, maxBuffer: Infinity, windowsHide: true };
    const end = () => child.kill();
    const child = execFile(process.execPath, [SCRIPT, ...words], options, (error, _, stderr) => {
      signal.removeEventListener("abort", end);
      resolve(error && (stderr.match(/^(failed|casebook): .*/gm)?.at(-1) ?? error.message));
    });
    signal.addEventListener("abort", end);
  });
  // A read makes the server notice the records that lack a vector.
  await callTool(folder.post, "list_analyses", { limit: 1 });
  if (complaint) throw new Error(complaint);
}

/**
 * @param {Folder} folder
 * @returns {Promise<{ caller: string, sources: { saved_by: string }[] }>}
 */
const savedIn = (folder) => ask(folder.post, "/sync", "{}");

/**
 * @param {Folder} folder
 * @param {AbortSignal} signal
 */
async function syncTrackers(folder, signal) {
  const { caller, sources } = await savedIn(folder);
  if (sources.some(({ saved_by }) => saved_by === caller))
    await runCommand(folder, ["sync"], signal);
}

/**
 * @param {Folder} folder
 * @param {AbortSignal} signal
 * @param {Set<string>} tried the states that were met, so that one which fails is not repeated
 */
async function importBranches(folder, signal, tried) {
  // The table is there once the core has opened the database.
  await savedIn(folder);
  for (const branch of followedBranches(folder)) {
    const { root, ref, head, repo } = branch;
    try {
      const state = existsSync(root) ? await stateOf(branch).catch(String) : branch.seen;
      const attempt = [root, ref, state, Math.floor(Date.now() / TRACKERS_MS)].join();
      if (state === branch.seen || tried.size === tried.add(attempt).size) continue;
      if (!headOf({ root, ref: head }))
        throw new Error("It lacks the commit that was imported. Import it again.");
      const words = [`--git=${root}`, `--branch=${ref}`, ...(repo ? [`--repo=${repo}`] : [])];
      if (headOf(branch)) await runCommand(folder, ["import", ...words], signal);
    } catch (error) {
      if (signal.aborted) return;
      log("warning", "A branch could not be imported", { root, ref, cause: Object(error).message });
    }
  }
}

/**
 * @param {() => Promise<void>} work
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
async function repeat(work, everyMs, signal) {
  for (let waitMs = START_MS; !signal.aborted;) {
    try {
      await sleep(waitMs, undefined, { signal });
      waitMs = everyMs;
      await work();
    } catch (error) {
      if (!signal.aborted) log("warning", "Catching up failed", { cause: Object(error).message });
      waitMs = everyMs * SLOWER_AFTER_FAILURE;
    }
  }
}

/**
 * @param {Folder} folder
 * @returns {() => Promise<unknown>} stops it. What was interrupted resumes at the next start.
 */
export function startCatchingUp(folder) {
  const abort = new AbortController();
  const { signal } = abort;
  const tried = new Set();
  // A knowledge base that came with a clone names sources that this user never chose.
  const cause = isTracked(folder.location, "casebook.sqlite")
    ? "git tracks the knowledge base"
    : process.env.CASEBOOK_CATCH_UP?.trim().toLowerCase() === "off" && "CASEBOOK_CATCH_UP is off";
  if (cause) {
    log("info", "Not catching up in the background", { cause });
    abort.abort();
  }
  const synced = Promise.withResolvers();
  setTimeout(synced.resolve, TICKETS_FIRST_MS).unref();
  const loops = Promise.all([
    repeat(
      () => syncTrackers(folder, signal).finally(() => synced.resolve(true)),
      TRACKERS_MS,
      signal,
    ),
    repeat(
      () => synced.promise.then(() => importBranches(folder, signal, tried)),
      BRANCHES_MS,
      signal,
    ),
  ]);
  return () => (abort.abort(), loops);
}
