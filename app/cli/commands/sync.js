// `casebook sync [github OWNER/NAME | jira URL]`
import { sleep } from "../../../shim/common/time.js";
import { openCore } from "../../../shim/node/open-core.js";
import { findCredential, loginCheck } from "../../ingest/sync/logins.js";
import { savedSources, saveFailure, SyncRun } from "../../ingest/sync/run.js";
import { readSource } from "../../ingest/sync/source.js";
import { proxiedFetch } from "../../../plugin/client/proxy.js";
import { acceptedText } from "../../reply.js";
import { withTarget } from "../../client/target.js";
import { tellOfPending } from "../embedding/pending.js";
import { counted, show, statusLine, tell, UsageError } from "../../terminal.js";

/** @import { SyncSource } from "../../../shim/common/core/abi.js" */
/** @import { Host } from "../../ingest/sync/run.js" */
/** @import { Credential, Source } from "../../ingest/sync/source.js" */
/**
 * @typedef {{
 *   jql?: string, api?: string, full?: boolean, forget?: boolean, "include-restricted"?: boolean,
 *   url?: string,
 * }} Options
 */

/**
 * @param {Options} options
 * @param {string[]} words
 */
function namedSource(options, [tracker, place, ...rest]) {
  const { jql, api, forget, "include-restricted": include_restricted } = options;
  if (include_restricted && tracker !== "jira")
    throw new UsageError("--include-restricted goes with: jira URL");
  if (jql !== undefined && tracker !== "jira") throw new UsageError("--jql goes with: jira URL");
  if (api !== undefined && tracker !== "github")
    throw new UsageError("--api goes with: github OWNER/NAME");
  if (tracker === undefined && !forget) return undefined;
  if (place === undefined || rest.length > 0)
    throw new UsageError('Give github OWNER/NAME, or jira URL --jql "QUERY".');
  const given =
    tracker === "jira" ? { address: place, query: jql } : { address: api, query: place };
  try {
    return readSource({ tracker, ...given, include_restricted });
  } catch (error) {
    throw new UsageError(Object(error).message);
  }
}

/** @param {SyncRun} run */
function progressOf({ counts, state: { reached, remaining } }) {
  const day = new Date(reached * 1000).toISOString().slice(0, 10);
  const left = remaining ? `, ${remaining.toLocaleString("en")} to go` : "";
  return `${counted(counts.created + counts.updated, "ticket")} stored, up to the changes of ${day}${left}`;
}

/**
 * Runs a source to its end.
 * @param {Host} host
 * @param {Source & SyncSource} source
 * @param {Credential} credential
 * @param {boolean} [full]
 */
async function pull(host, source, credential, full) {
  const checked = { ...source, login_check: loginCheck(source, credential) };
  const run = new SyncRun(host, checked, credential, full);
  const status = statusLine();
  while (run.state.request) {
    const seconds = Math.ceil(run.waitMs / 1000);
    if (seconds > 0)
      tell(`Waiting ${seconds} s. ${run.state.waiting || "The tracker asked for a pause."}`);
    while (run.waitMs > 0) await sleep(run.waitMs);
    await run.step();
    if (run.state.reached) status.show(progressOf(run));
  }
  status.end();
  return run;
}

/**
 * @param {Host} host
 * @param {Source & SyncSource} source
 * @param {boolean | undefined} full
 * @param {SyncSource[]} [repeated] all the saved sources, unless the user has named this one
 * @returns {Promise<boolean>} whether every ticket arrived
 */
async function syncSource(host, source, full, repeated) {
  const isNew = source.saved_by === undefined;
  tell(`Syncing ${source.name}`);
  const credential = await findCredential(source, process.env, repeated).catch(async (error) => {
    tell(`failed: ${error.message}`);
    if (repeated) await saveFailure(host, source, error.message);
  });
  if (!credential) return false;
  if (!credential.token) tell("No token is sent, so only public tickets will arrive.");
  const { counts, state } = await pull(host, source, credential, full);
  const { pages, ...results } = counts;
  if (state.failed) tell(`failed: ${state.source.last_error?.message}`);
  if (state.failed && pages === 0) {
    // A mistyped source must not fail every later repeat.
    if (isNew) await savedSources(host.kb, { forget: source.name });
    return false;
  }
  const parts = Object.entries(results).map(([result, count]) => `${count} ${result}`);
  show([`${state.failed ? "Stopped" : "Synced"} ${source.name}: ${parts.join(", ")}.`]);
  if (state.failed) tell("The same command resumes.");
  return !state.failed && counts.failed === 0;
}

/**
 * @param {Host} host
 * @param {Source | undefined} named
 * @param {Options} options
 * @returns {Promise<boolean>} whether all went well
 */
async function syncAll(host, named, { full, forget }) {
  const { caller, sources } = await savedSources(host.kb);
  const saved = sources.find(({ name }) => name === named?.name);
  if (named && forget) {
    if (!saved) throw new Error(`${named.name} is not saved. casebook stats lists those that are.`);
    await savedSources(host.kb, { forget: named.name });
    show([`Forgot ${named.name}. Its records stay.`]);
    return true;
  }
  if (named) return syncSource(host, { ...saved, ...named }, full);
  // On a server, whoever may write could save an address of their own, and be sent our token.
  const own = sources.filter(({ saved_by }) => saved_by === caller);
  for (const { name, saved_by } of sources)
    if (saved_by !== caller) tell(`Leaving ${name} to ${saved_by}, who synced it last.`);
  if (own.length === 0) {
    throw new Error(
      'You have saved no source. Start with casebook sync github OWNER/NAME, or casebook sync jira URL --jql "QUERY".',
    );
  }
  let sound = true;
  for (const source of own)
    sound = (await syncSource(host, { ...source, ...readSource(source) }, full, own)) && sound;
  return sound;
}

/**
 * @param {Options} options
 * @param {string[]} words
 */
export function run(options, words) {
  const named = namedSource(options, words);
  const writes = named !== undefined && !options.forget;
  return withTarget({ url: options.url, writes }, async (post, folder) => {
    /** @type {Host} */
    const host = {
      core: openCore({}),
      kb: async (path, body, query = "") => JSON.parse(acceptedText(await post(path, query, body))),
      fetch: proxiedFetch,
      onNote: ({ kind, cause }) => tell(`${kind}: ${cause}`),
    };
    const sound = await syncAll(host, named, options);
    if (folder) await tellOfPending(folder);
    return sound ? 0 : 1;
  });
}
