// Connects agents to the server, and keeps a note in git's folder by which that can be undone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { git } from "../../ingest/sources/repository.js";
import { show, tell } from "../../terminal.js";
import { AGENTS, isOnPath } from "./agents.js";
import { addToFile, removeFromFile } from "./settings-file.js";

/** @import { Agent, Server } from "./agents.js" */
/** @typedef {Record<string, import("./settings-file.js").Made | "command">} Changes by agent */

/**
 * @param {string} root
 * @param {Agent} agent
 * @param {string[]} args
 * @returns {string} its complaint, if it failed
 */
function runAgent(root, { programs: [program] }, args) {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 60_000,
  });
  return status === 0
    ? ""
    : `${program} ${args[0]} ${args[1]}: ${error?.message ?? (stderr || stdout).trim()}`;
}

/**
 * One agent's failure leaves the others.
 * @param {string} root
 * @param {Agent[]} agents
 * @param {(agent: Agent, changes: Changes) => Promise<string | undefined>} work tells what it did
 * @returns {Promise<boolean>} whether none failed
 */
async function forEach(root, agents, work) {
  const note = path.resolve(root, git(root, "rev-parse", "--git-path", "casebook-agents.json"));
  const changes = existsSync(note) ? JSON.parse(readFileSync(note, "utf8")) : {};
  let succeeded = true;
  for (const agent of agents) {
    try {
      const done = await work(agent, changes);
      if (done) show([done]);
    } catch (error) {
      tell(`failed: ${agent.name}: ${Object(error).message}`);
      succeeded = false;
    }
    if (Object.keys(changes).length > 0) writeFileSync(note, JSON.stringify(changes));
    else rmSync(note, { force: true });
  }
  return succeeded;
}

/**
 * @param {string} root
 * @param {Agent[]} agents
 * @param {Server} server
 */
export const connect = (root, agents, server) =>
  forEach(root, agents, async (agent, changes) => {
    const { name, programs, command, settings } = agent;
    const kept = `${name} has a server named casebook already, which is left as it is.`;
    if (command && isOnPath(programs[0])) {
      if (command.has && !runAgent(root, agent, command.has)) return kept;
      const complaint = runAgent(root, agent, command.add(server));
      if (/already exists/.test(complaint)) return kept;
      if (complaint) throw new Error(complaint);
      changes[name] = "command";
      return `Connected ${name}, for ${command.scope}.`;
    }
    if (!settings) return;
    const { made, left } = await addToFile(root, settings, settings.entry(server));
    if (!made) return left ? `${name} is not connected: ${left}` : kept;
    changes[name] = made;
    return `Connected ${name}, in ${settings.file}.`;
  });

/**
 * Removes only the entries that `connect` made.
 * @param {string} root
 */
export const disconnect = (root) =>
  forEach(root, AGENTS, async (agent, changes) => {
    const { name, command, settings } = agent;
    const made = changes[name];
    if (!made) return;
    if (made !== "command" && settings) await removeFromFile(root, settings, made);
    const complaint = made === "command" && command && runAgent(root, agent, command.remove);
    if (complaint && !/No .*MCP server/i.test(complaint)) throw new Error(complaint);
    delete changes[name];
    return `Disconnected ${name}${made === "command" ? `, for ${command?.scope}` : ""}.`;
  });
