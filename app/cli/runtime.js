// What the command needs before it can run: a recent Node, and the built modules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { suitsCasebook } from "../../tools/setup/node-version.js";
import { userCache } from "../files.js";

export const SCRIPT = fileURLToPath(new URL("../../tools/cli/casebook.js", import.meta.url));

const isCheckout = existsSync(new URL("../../CMakeLists.txt", import.meta.url));

/**
 * node:sqlite needs a newer Node than 20. Under an older one, this runs the command again under
 * the toolchain's, and takes its exit status.
 */
export async function handedToNewerNode() {
  // An installed package's own folder may be read-only.
  if (!isCheckout) process.env.CASEBOOK_TOOLCHAIN ||= join(userCache(process.env), "toolchain");
  if (suitsCasebook(process.versions.node)) return false;
  const { recentNode } = await import("../../tools/setup/node.js");
  const node = await recentNode({ link: false });
  const child = spawn(node, process.argv.slice(1), { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  const [status] = await once(child, "exit");
  process.exitCode = status ?? 1;
  return true;
}

export async function buildIfMissing() {
  if (!isCheckout || existsSync(new URL("../../dist/casebook.wasm", import.meta.url))) return;
  const { build } = await import("../../tools/build/targets.js");
  await build("worker", ["casebook", "encoder"]);
}
