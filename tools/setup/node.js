// Provides the npm dependencies, with a Node recent enough for wrangler and node:sqlite.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { suitsCasebook } from "./node-version.js";
import { installPrograms } from "./packages.js";
import { isInstalled, markInstalled } from "./install.js";
import { withLock } from "./lock.js";
import { packageCommand, root } from "./paths.js";
import { capture, pathWith, run } from "./programs.js";

/** @returns {Promise<string>} the path of a suitable Node */
export async function recentNode({ link: forNpm = true } = {}) {
  if (suitsCasebook(process.versions.node)) return process.execPath;
  const bin = await installPrograms("node", {
    title: "Node 22.19, or 24 or later",
    conda: ["nodejs>=22.19,!=23.*"],
    brew: ["node"],
  });
  // npx and npm scripts look here first, so `npx wrangler` works beside an older system Node.
  const link = packageCommand("node");
  if (forNpm && !existsSync(link)) {
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(join(bin, "node"), link);
  }
  return join(bin, "node");
}

/** Whether each direct dependency is there in its pinned version, whoever installed it. */
export function hasDependencies() {
  const read = (/** @type {string} */ file) =>
    existsSync(file) && JSON.parse(readFileSync(file, "utf8"));
  const { dependencies, devDependencies } = read(join(root, "package.json"));
  return Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => read(join(root, "node_modules", name, "package.json")).version === version,
  );
}

/** Installs the npm dependencies, unless they already match the lock file. */
export async function installDependencies() {
  const folder = join(root, "node_modules");
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  // The project's own entry changes with its version and commands, which install nothing.
  delete packages[""];
  const recipe = createHash("sha256").update(JSON.stringify(packages)).digest("hex");
  if (isInstalled(folder, recipe)) return;
  await withLock(folder, async () => {
    if (isInstalled(folder, recipe)) return;
    console.error("Installing the npm dependencies");
    await capture("npm", ["install", "--no-save", "--include=dev"]);
    markInstalled(folder, recipe);
  });
}

/**
 * Runs a script, and whatever it starts, under a suitable Node with the npm dependencies.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export async function runNode(args, env) {
  await installDependencies();
  const node = await recentNode();
  await run(node, args, { env: { PATH: pathWith(dirname(node)), ...env } });
}
