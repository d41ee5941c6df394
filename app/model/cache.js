// Keeps converted models in a folder that several processes may share.
import { createRequire } from "node:module";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { piecesOf } from "../../shim/node/pieces.js";
import { userCache, writeAtomically } from "../files.js";
import { FORMAT_VERSION, isIntact } from "./file.js";
import { nullIfMissing } from "./source.js";

// An import would also load Web Crypto, which every command would wait for.
const { createHash } = createRequire(import.meta.url)("node:crypto");

/** @import { Source } from "./source.js" */

/**
 * A converted model's path, or why the model cannot be used.
 * @typedef {{path: string} | {refusal: string}} Entry
 */

/**
 * A checkout keeps its models with its toolchain, and an installed command in the user's cache.
 * @param {Record<string, string | undefined>} env
 */
export function modelFolder(env) {
  if (env.CASEBOOK_MODEL_DIR) return path.resolve(env.CASEBOOK_MODEL_DIR);
  const toolchain = fileURLToPath(new URL("../../.toolchain", import.meta.url));
  return path.join(existsSync(toolchain) ? toolchain : userCache(env), "models");
}

/**
 * @param {string} folder
 * @param {Source} source
 */
function entryFiles(folder, { name, version }) {
  const key = createHash("sha256").update(`${FORMAT_VERSION}\n${name}\n${version}`).digest("hex");
  const stem = path.join(folder, `${path.basename(name)}-${key.slice(0, 12)}`);
  return { model: `${stem}.bin`, refusal: `${stem}.unsupported.txt` };
}

/**
 * @param {string} folder
 * @param {Source} source
 * @returns {Promise<Entry | null>} null if it is not there, or is damaged
 */
export async function findEntry(folder, source) {
  const files = entryFiles(folder, source);
  if (existsSync(files.model) && isIntact(piecesOf(files.model))) return { path: files.model };
  const refusal = await readFile(files.refusal, "utf8").catch(nullIfMissing);
  return refusal ? { refusal } : null;
}

/**
 * Fetches and converts a model. A refusal is kept too, so that later runs know it offline.
 * @param {string} folder
 * @param {Source} source
 * @returns {Promise<Entry>}
 */
export async function addEntry(folder, source) {
  const files = entryFiles(folder, source);
  const { convert } = await import("./convert.js");
  const { readRecipe, UnsupportedModel } = await import("./recipe.js");
  await mkdir(folder, { recursive: true });
  try {
    const recipe = await readRecipe(source.read);
    if (!recipe) return { refusal: "it is neither a model's folder nor a public model on the hub" };
    await writeAtomically(files.model, await convert(source.read, recipe));
    return { path: files.model };
  } catch (error) {
    if (!(error instanceof UnsupportedModel)) throw error;
    await writeAtomically(files.refusal, error.message);
    return { refusal: error.message };
  }
}
