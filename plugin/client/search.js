// A search that nobody asked for: it is made once, and ends at its deadline.
// Claude Code copies the plugin's folder alone, and GitHub runs the Action with no build, so this
// folder imports only from Node.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { proxiedFetch } from "./proxy.js";

/** @typedef {{ url: string, token?: string, signal: AbortSignal }} Server `url` is its MCP endpoint */

// A folder cannot be down, but its search starts cold, on a machine that a build may keep busy.
export const GIVE_UP_MS = { server: 2000, folder: 6000 };

/**
 * A refusal throws an error that has its `status`.
 * @param {Server} server
 * @param {string} name
 * @param {object} args
 * @returns {Promise<Record<string, any>>} the tool's JSON
 */
export async function callServer({ url, token, signal }, name, args) {
  const params = { name, arguments: args };
  const response = await proxiedFetch(url, {
    method: "POST",
    headers: {
      Accept: "application/json, text/event-stream",
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
    signal,
  });
  const { status } = response;
  const body = await response.text();
  if (status !== 200)
    throw Object.assign(new Error(`The server answered HTTP ${status}.`), { status });
  const { result } = JSON.parse(body);
  // Without a token, a server has none of the team's tools.
  if (!result || result.isError)
    throw Object.assign(new Error(`The server refused ${name}.`), { status: token ? 500 : 401 });
  return JSON.parse(result.content[0].text);
}

/**
 * @param {Server} server
 * @param {string} query
 * @param {object} [more] other arguments of search_similar
 */
export const searchServer = (server, query, more) =>
  callServer(server, "search_similar", { query, top_k: 1, ...more });

/**
 * Searches the data folder in a process of its own, which the deadline can end.
 * @param {string} query
 * @param {{ script?: string, cwd?: string, signal: AbortSignal }} options without the `script` of
 *   the casebook command, the one on the PATH runs
 * @returns {Promise<Record<string, any>>} the reply of search_similar
 */
export async function searchFolder(query, { script, ...options }) {
  const args = "search --json --limit 1 -";
  /** @type {[string, string[]]} */
  const command = script
    ? [process.execPath, [script, ...args.split(" ")]]
    : [`casebook ${args}`, []];
  const running = promisify(execFile)(...command, {
    ...options,
    // On Windows npm installs a .cmd, which only a shell starts. The query never passes through it.
    shell: !script,
    // There is no time to download the model. The plugin's server does that.
    // And cmd.exe must not prefer a casebook.cmd that lies in the project.
    env: { ...process.env, HF_HUB_OFFLINE: "1", NoDefaultCurrentDirectoryInExePath: "1" },
    killSignal: "SIGKILL",
  });
  running.child.stdin?.on("error", () => {}).end(query);
  return JSON.parse((await running).stdout);
}
