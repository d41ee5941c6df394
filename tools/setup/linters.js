// Provides clang-format and clang-tidy, at the one major version whose layout the code follows.
import { join } from "node:path";
import { condaPrograms } from "./conda.js";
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
  // clang-tools lacks the compiler's own headers, such as stddef.h.
  const specs = [`clang-tools=${MAJOR}`, `clang-${MAJOR}`];
  return join(await condaPrograms("linters", specs, `${name} ${MAJOR}`), name);
}
