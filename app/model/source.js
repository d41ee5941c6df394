// Turns EMBED_MODEL into the place that a model's files come from.
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";

/** @import { Fetching, HubModel } from "./hub.js" */

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {string} version changes when the model's files do, as far as that is known offline
 * @property {import("./recipe.js").ReadFile} read
 */

/** @type {HubModel} */
export const DEFAULT_MODEL = {
  name: "ibm-granite/granite-embedding-30m-english",
  revision: "9b5b096411652ec1189c68fcfb90d0a82c5b45af",
  hashes: {
    "config.json": "875a866ab8bd1bdf0aa304977ce49c03c97323546ea67cb24110c00214cff984",
    "tokenizer_config.json": "f2d4b4fc5576ca1e6a594e4917a8cd8848d04b22b7e5303ba383a0e85a22ff8f",
    "sentence_bert_config.json": "ed20daeb5b882c3e1f116ce7b3d53e6643d11063aa9baaa31f5ae91770cfad8f",
    "modules.json": "21ddb3037a55ebf4549eb5c1dc44c3f28f10b56ec7f1335c92fd90e5b30d88ac",
    "1_Pooling/config.json": "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca",
    "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    "model.safetensors": "3b1fcdc9c5eb954f603bc386474e321505ff29c6c67f21e3aa8db3d2d1a533cf",
  },
};

/** @param {NodeJS.ErrnoException} error */
export function nullIfMissing(error) {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") return null;
  throw error;
}

/**
 * @param {string} folder
 * @returns {Promise<Source>}
 */
async function folderSource(folder) {
  const entries = await readdir(folder, { recursive: true }).catch(nullIfMissing);
  const files = (entries ?? []).filter((file) => /\.(json|txt|safetensors)$/.test(file)).sort();
  const stats = await Promise.all(
    files.map((file) => stat(path.join(folder, file)).catch(nullIfMissing)),
  );
  return {
    name: folder,
    version: JSON.stringify(stats.map((file) => [file?.size, file?.mtimeMs])),
    read: (file) => readFile(path.join(folder, file)).catch(nullIfMissing),
  };
}

/**
 * @param {string} setting a folder, or a name on the hub, whose owner is sentence-transformers
 *   unless it says otherwise
 * @param {Fetching} fetching
 * @returns {Promise<Source>}
 */
export async function sourceOf(setting, fetching) {
  // An MCP client's configuration passes through no shell.
  const folder = path.resolve(setting.replace(/^~(?=[\\/])/, homedir));
  if (await stat(path.join(folder, "config.json")).catch(nullIfMissing)) {
    return folderSource(folder);
  }
  if (!/^(\w[\w.-]*\/)?\w[\w.-]*$/.test(setting)) {
    return { name: folder, version: "", read: async () => null };
  }
  const name = setting.includes("/") ? setting : `sentence-transformers/${setting}`;
  const model = name === DEFAULT_MODEL.name ? DEFAULT_MODEL : { name, revision: "main" };
  /** @type {Promise<Source["read"]> | undefined} most runs find the model converted already */
  let reader;
  const open = async () => (await import("./hub.js")).hubReader(model, fetching);
  return { name, version: model.revision, read: async (file) => (await (reader ??= open()))(file) };
}
