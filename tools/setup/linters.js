// Provides clang-format and clang-tidy, at the one major version whose layout the code follows.
import { join } from "node:path";
import { installPrograms } from "./packages.js";
import { whichVersion } from "./programs.js";

const MAJOR = 21;

/**
 * @param {"clang-format" | "clang-tidy"} name
 * @returns {Promise<string>} the program's path
 */
export async function clangTool(name) {
  const found = [`${name}-${MAJOR}`, name]
    .map((program) => whichVersion(program, (major) => major === MAJOR))
    .find(Boolean);
  if (found) return found;
  const bin = await installPrograms("linters", {
    title: `${name} ${MAJOR}`,
    // clang-tools lacks the compiler's own headers, such as stddef.h.
    conda: [`clang-tools=${MAJOR}`, `clang-${MAJOR}`],
    brew: [`llvm@${MAJOR}`],
  });
  return join(bin, name);
}
