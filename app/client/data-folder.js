// Opens the data folder that the environment names.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { log } from "../../shim/common/log.js";
import { databaseFile, openFolder } from "../../shim/node/folder.js";
import { openCore } from "../../shim/node/open-core.js";
import { ensureModel, findModel } from "../model/index.js";
import { keepPrivate } from "./folder-privacy.js";
import { legacyRecords, takeInLegacy } from "./legacy.js";

/**
 * An MCP client's configuration passes through no shell, so ~ is expanded here.
 * @param {NodeJS.ProcessEnv} env
 */
export const dataFolder = (env) =>
  path.resolve((env.SI_DATA_DIR?.trim() || "si_data").replace(/^~(?=[\\/]|$)/, homedir));

/** @param {string} place a data folder */
export const holdsBase = (place) =>
  [databaseFile, legacyRecords].some((of) => existsSync(of(place)));

/**
 * Only the backend that requires the model waits for its download.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} backend
 * @param {boolean} isServer then news of the download goes to its log, and else in plain lines
 * @returns {import("../../shim/node/embedder.js").ModelProvider}
 */
const modelProvider = (env, backend, isServer) => async (signal) => {
  const options = {
    env,
    backend,
    signal,
    log: isServer ? (/** @type {string} */ line) => log("warning", line) : undefined,
  };
  const required = backend === "sentence-transformers";
  const model = await (required ? ensureModel(options) : findModel(options));
  return model ?? { download: ensureModel(options).then((fetched) => fetched?.path) };
};

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {object} [options]
 * @param {boolean} [options.writes] without it, a missing database reads as empty and is not made
 * @param {boolean} [options.encodes] whether to look for the model
 * @param {boolean} [options.background] whether maintenance runs by itself
 */
export async function openDataFolder(
  env,
  { writes = true, encodes = true, background = true } = {},
) {
  const place = dataFolder(env);
  const core = openCore(env);
  const folder = await openFolder(core, place, {
    creates: writes || existsSync(legacyRecords(place)),
    background,
    provideModel: encodes ? modelProvider(env, core.settings.embedBackend, background) : undefined,
  });
  keepPrivate(place);
  await takeInLegacy(place, folder.database, folder.post);
  return folder;
}
