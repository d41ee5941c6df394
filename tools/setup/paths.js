// Where the checkout, the toolchain and the build folders are.
import { existsSync, lstatSync, realpathSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const usual = join(root, ".toolchain");
const chosen = resolve(root, process.env.CASEBOOK_TOOLCHAIN || usual);

/** Links are resolved, so that CMake sees one path however a shared toolchain is reached. */
export const toolchain = existsSync(chosen) ? realpathSync(chosen) : chosen;

/** Links to a toolchain kept elsewhere, so that a build in a clean environment finds it too. */
export function rememberToolchain() {
  if (chosen !== usual && !lstatSync(usual, { throwIfNoEntry: false })) symlinkSync(chosen, usual);
}

/** @param {string} name a command that one of the npm dependencies provides */
export const packageCommand = (name) => join(root, "node_modules", ".bin", name);

/** @param {string} platform */
export const buildFolder = (platform) => join(root, "build", platform);
