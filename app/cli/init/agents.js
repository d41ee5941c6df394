// The agents that `init` knows: how each is found, and how it is told of a server.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { SCRIPT } from "../runtime.js";

/**
 * @typedef {object} Server
 * @property {string} [url] its MCP endpoint; without one, the agent starts the command
 * @property {string} [token]
 * @property {string} folder
 * @property {boolean} isProjects whether the command finds that folder by itself, in the project
 */

/**
 * @typedef {object} Agent
 * @property {string} name
 * @property {string[]} programs any of these on the PATH shows that it is installed
 * @property {string} [home] as does this folder, in the user's home
 * @property {{ scope: string, has?: string[], add: (server: Server) => string[], remove: string[] }} [command]
 *   the arguments of its first program; `has` asks first, where `add` would replace an entry
 * @property {import("./settings-file.js").Place & { entry: (server: Server) => object }} [settings]
 */

/**
 * @param {Server} server
 * @param {string} shownToken the agent's way to name the variable, which keeps the token out of files
 */
const entryOf = ({ url, token, folder }, shownToken) =>
  url === undefined
    ? { type: "stdio", command: process.execPath, args: [SCRIPT], env: { SI_DATA_DIR: folder } }
    : { type: "http", url, headers: token ? { Authorization: `Bearer ${shownToken}` } : {} };

/**
 * Codex has one list for all projects, so its server goes by the folder in which Codex starts.
 * @param {Server} server
 */
function codexArguments({ url, token, folder, isProjects }) {
  if (url) return ["--url", url, ...(token ? ["--bearer-token-env-var", "CASEBOOK_TOKEN"] : [])];
  const settings = isProjects ? [] : ["--env", `SI_DATA_DIR=${folder}`];
  return [...settings, "--", process.execPath, SCRIPT, "--if-present"];
}

/** @type {Agent[]} */
export const AGENTS = [
  {
    name: "Claude Code",
    programs: ["claude"],
    home: ".claude",
    command: {
      scope: "this project",
      add: (server) => [
        ..."mcp add-json --scope local casebook".split(" "),
        JSON.stringify(entryOf(server, String(server.token))),
      ],
      remove: ["mcp", "remove", "--scope", "local", "casebook"],
    },
    // An editor's extension brings no command, but reads this file.
    settings: {
      file: ".mcp.json",
      key: "mcpServers",
      entry: (server) => entryOf(server, "${CASEBOOK_TOKEN}"),
    },
  },
  {
    name: "Codex",
    programs: ["codex"],
    command: {
      scope: "all your projects",
      has: ["mcp", "get", "casebook"],
      add: (server) => ["mcp", "add", "casebook", ...codexArguments(server)],
      remove: ["mcp", "remove", "casebook"],
    },
  },
  {
    name: "Cursor",
    programs: ["cursor", "cursor-agent"],
    home: ".cursor",
    settings: {
      file: ".cursor/mcp.json",
      key: "mcpServers",
      entry: (server) => entryOf(server, "${env:CASEBOOK_TOKEN}"),
    },
  },
  {
    // `code --add-mcp` serves every project, and has no inverse.
    name: "VS Code",
    programs: ["code", "code-insiders"],
    home: ".vscode",
    settings: {
      file: ".vscode/mcp.json",
      key: "servers",
      entry: (server) => entryOf(server, "${env:CASEBOOK_TOKEN}"),
    },
  },
  {
    // `gemini mcp add` rewrites the other servers' entries, with their variables' values put in.
    name: "Gemini CLI",
    programs: ["gemini"],
    settings: {
      file: ".gemini/settings.json",
      key: "mcpServers",
      entry: (server) => entryOf(server, "${CASEBOOK_TOKEN}"),
    },
  },
];

/** @param {string} program */
export const isOnPath = (program) =>
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .some((folder) =>
      ["", ".exe"].some(
        (ending) => path.isAbsolute(folder) && existsSync(path.join(folder, program + ending)),
      ),
    );

/** With none in sight it is Claude Code, whose file other agents read too. */
export function findAgents() {
  const found = AGENTS.filter(
    ({ programs, home }) =>
      programs.some(isOnPath) || (home && existsSync(path.join(homedir(), home))),
  );
  return found.length > 0 ? found : [AGENTS[0]];
}
