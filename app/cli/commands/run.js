// `casebook run -- COMMAND`
import { precedentIn } from "../../../plugin/client/precedent.js";
import { GIVE_UP_MS, searchFolder, searchServer } from "../../../plugin/client/search.js";
import { precedentLines } from "../../client/hits.js";
import { LogExcerpt } from "../../client/log-excerpt.js";
import { serverRoot } from "../../client/remote.js";
import { tell, UsageError } from "../../terminal.js";
import { endAs, runWatched } from "../run/watched.js";
import { SCRIPT } from "../runtime.js";

// Any other signal came from outside, and tells of no failure.
const CRASHES = ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE", "SIGTRAP"];

/**
 * @param {string} query
 * @param {{ url?: string }} options
 * @param {AbortSignal} interrupt
 */
async function search(query, options, interrupt) {
  const { loadDotEnv } = await import("../dot-env.js");
  const { dataFolder, holdsBase } = await import("../../client/data-folder.js");
  const { env } = process;
  await loadDotEnv(env, options);
  const url = options.url ?? env.CASEBOOK_MCP_URL;
  // Under an old Node, the search would start to install a newer one, and be killed at its deadline.
  if (!url && !holdsBase(dataFolder(env)))
    throw new Error(`${dataFolder(env)} has no knowledge base.`);
  const signal = AbortSignal.any([
    interrupt,
    AbortSignal.timeout(GIVE_UP_MS[url ? "server" : "folder"]),
  ]);
  if (!url) return searchFolder(query, { script: SCRIPT, signal });
  const token = env.CASEBOOK_TOKEN?.trim();
  return searchServer({ url: `${serverRoot(url)}/mcp`, token, signal }, query);
}

/**
 * An outage passes, so it is told only on request. A wrong address or token would last.
 * @param {any} error
 */
function explain(error) {
  const lasts = error instanceof UsageError || [401, 403, 404].includes(error.status);
  if (lasts)
    tell(`casebook: no search was made. ${error.message} Check the URL and CASEBOOK_TOKEN.`);
  else if (/^debug$/i.test(process.env.LOG_LEVEL ?? "")) tell(`casebook: ${error.message}`);
}

/**
 * @param {{ url?: string }} options
 * @param {string[]} command
 */
export async function run(options, command) {
  if (!command[0]) throw new UsageError("Give a command, as in casebook run -- npm test.");
  const log = new LogExcerpt();
  const interrupt = new AbortController();
  const ending = await runWatched(
    command,
    (bytes) => log.add(bytes),
    () => interrupt.abort(),
  );
  const failed = ending.signal ? CRASHES.includes(ending.signal) : ending.status !== 0;
  if (failed && log.text && !interrupt.signal.aborted) {
    const hit = await search(log.text, options, interrupt.signal).then(precedentIn).catch(explain);
    if (hit)
      tell(["", "casebook: this failure has a precedent.", ...precedentLines(hit)].join("\n"));
    await new Promise((resolve) => process.stderr.write("", resolve));
  }
  endAs(ending);
}
