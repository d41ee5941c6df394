// Runs the `casebook` command as a user does.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";
import { cleanEnvironment, runProgram, SET_UP_VARS } from "./program.js";
import { scratchFolder } from "./scratch.js";

export const CLI = path.join(ROOT, "tools/cli/casebook.js");

/** No command has a registry or a model, or catches up, unless its test says so. */
export const cliEnvironment = (folder, vars) =>
  cleanEnvironment({
    ...SET_UP_VARS,
    SI_DATA_DIR: folder,
    CASEBOOK_REGISTRY_URL: "off",
    EMBED_BACKEND: "hashing",
    HF_HUB_OFFLINE: "1",
    CASEBOOK_CATCH_UP: "off",
    ...vars,
  });

/** A working folder and a data folder, with the command bound to both. */
export function workspace({ folder = scratchFolder(), vars } = {}) {
  const cwd = scratchFolder();
  const env = cliEnvironment(folder, vars);
  const run = (args, input) => runProgram(process.execPath, [CLI, ...args], { cwd, env, input });
  /** Gives the output of a command that must succeed. */
  async function ok(...args) {
    const { status, stdout, stderr } = await run(args);
    assert.equal(status, 0, stderr);
    return stdout;
  }
  return {
    cwd,
    folder,
    env,
    run,
    ok,
    json: async (...args) => JSON.parse(await ok(...args, "--json")),
    records: async () =>
      (await ok("export"))
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    write(name, content) {
      writeFileSync(path.join(cwd, name), content);
      return name;
    },
  };
}

/** Starts `casebook --transport http` on `port`, by default a free one. */
export async function startLocalHost({ folder = scratchFolder(), vars, port: wanted = 0 } = {}) {
  const child = spawn(process.execPath, [CLI, "--transport", "http", "--port", String(wanted)], {
    cwd: scratchFolder(),
    env: cliEnvironment(folder, vars),
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(child, "close");
  const logs = [];
  const port = await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      logs.push(String(chunk));
      const found = /"url":"http:\/\/[^"]*:(\d+)\/mcp"/.exec(logs.join(""));
      if (found) resolve(found[1]);
    });
    closed.then(() => reject(new Error(`casebook ended early: ${logs.join("")}`)));
  });
  const end = (signal) => async () => {
    child.kill(signal);
    await closed;
  };
  const origin = `http://127.0.0.1:${port}`;
  return {
    origin,
    url: `${origin}/mcp`,
    pid: child.pid,
    logs,
    stop: end("SIGTERM"),
    kill: end("SIGKILL"),
  };
}
