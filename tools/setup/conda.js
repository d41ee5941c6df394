// Installs conda-forge packages into the toolchain, with whichever client the machine has.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { install } from "./install.js";
import { capture, Failure, which } from "./programs.js";

/**
 * @param {string} name the folder in the toolchain
 * @param {string[]} specs
 * @param {string} byHand what to put on PATH where there is no client
 * @returns {Promise<string>} the folder that holds the programs
 */
export async function condaPrograms(name, specs, byHand) {
  const prefix = await install(name, specs.join(" "), async (folder) => {
    const client = ["micromamba", "mamba", "conda"].find(which);
    if (client) {
      const channel = ["--override-channels", "--channel", "conda-forge"];
      await capture(client, [
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        folder,
        ...channel,
        ...specs,
      ]);
    } else if (which("pixi")) {
      mkdirSync(folder);
      await capture("pixi", ["init", "--channel", "conda-forge"], { cwd: folder });
      await capture("pixi", ["add", ...specs], { cwd: folder });
      symlinkSync(join(".pixi", "envs", "default", "bin"), join(folder, "bin"));
    } else {
      throw new Failure(
        `Casebook needs ${byHand}.\nPut that on PATH, or install micromamba, mamba, conda or ` +
          "pixi and run this again: set-up then fetches it from conda-forge.",
      );
    }
  });
  return join(prefix, "bin");
}
