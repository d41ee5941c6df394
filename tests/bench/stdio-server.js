// A checkout's `casebook` command, serving some of Titanium's tickets over stdio.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { modelFolder } from "../../app/model/cache.js";
import { readLines } from "../../shim/node/stdio.js";
import { cliEnvironment } from "../support/cli.js";
import { toolCall } from "../support/mcp.js";
import { scratchFolder } from "../support/scratch.js";
import { TICKET_COUNT } from "./corpus.js";
import { home, once as doOnce, records } from "./teams.js";

export const WITH_MODEL = { EMBED_BACKEND: "auto", CASEBOOK_MODEL_DIR: modelFolder(process.env) };

export function fileOf(count) {
  const file = path.join(home, `records-${count}.jsonl`);
  const lines = () => records(count).map((record) => JSON.stringify(record));
  if (!existsSync(file)) writeFileSync(file, lines().join("\n"));
  return file;
}

/** A program that answers each line with a line. */
export function startProgram(program, args, env) {
  const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = readLines(child.stdout, Infinity);
  async function ask(line) {
    child.stdin.write(`${line}\n`);
    return (await lines.next()).value?.toString();
  }
  return { ask, pid: child.pid, stop: () => child.kill() && once(child, "close") };
}

/** A new data folder that holds the file's records. */
export async function imported(cli, file, folder = scratchFolder()) {
  await promisify(execFile)(process.execPath, [cli, "import", file], {
    env: cliEnvironment(folder),
  });
  return folder;
}

/** A data folder with all of Titanium, each record with a vector of the model that `vars` find. */
export async function titaniumFolder(name, cli, vars = WITH_MODEL) {
  const folder = path.join(home, name);
  await doOnce(name, async () => {
    await imported(cli, fileOf(TICKET_COUNT), folder);
    const args = [path.join(import.meta.dirname, "fill-folder.js"), path.join(cli, "../../..")];
    await promisify(execFile)(process.execPath, [...args, folder], {
      env: cliEnvironment(folder, vars),
    });
  });
  return folder;
}

export function serveFolder(cli, folder, vars) {
  const server = startProgram(process.execPath, [cli], cliEnvironment(folder, vars));
  const call = (tool, args) => server.ask(JSON.stringify(toolCall(tool, args)));
  return {
    ...server,
    folder,
    call,
    search: async (query, ranking) =>
      assert.match(await call("search_similar", { query, ranking }), /results\\":/),
  };
}

export const serve = async (cli, file, vars) => serveFolder(cli, await imported(cli, file), vars);
