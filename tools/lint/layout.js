// Checks or mends layout: clang-format for C, Prettier for JavaScript and the web page.
import { clangTool } from "../setup/linters.js";
import { runNode } from "../setup/node.js";
import { packageCommand } from "../setup/paths.js";
import { run } from "../setup/programs.js";

/**
 * @param {import("./sources.js").Sources} sources
 * @param {"check" | "write"} mode
 */
export async function layout({ c, js, page }, mode) {
  if (c.length > 0) {
    const flags = mode === "write" ? ["-i"] : ["--dry-run", "--Werror"];
    await run(await clangTool("clang-format"), [...flags, ...c]);
  }
  if (js.length + page.length > 0) {
    await runNode([packageCommand("prettier"), `--${mode}`, "--log-level=warn", ...js, ...page]);
  }
}
