// Lists the project's files.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { root } from "../setup/paths.js";
import { Failure } from "../setup/programs.js";

/**
 * @param {string[]} paths files and folders, from the checkout's root
 * @returns {string[]} those files and the files under those folders, from the same root
 */
export function filesUnder(paths) {
  return paths.flatMap((path) => {
    const full = resolve(root, path);
    if (!existsSync(full)) throw new Failure(`There is no ${path}.`);
    if (!statSync(full).isDirectory()) return [relative(root, full)];
    const names = readdirSync(full).filter((name) => !/^(\.|node_modules$)/.test(name));
    return filesUnder(names.sort().map((name) => join(full, name)));
  });
}
