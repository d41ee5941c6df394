// The knowledge base in a data folder, opened for this process.
import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { Team } from "../common/core/team.js";
import { MaintenanceLoop } from "./maintenance.js";
import { openDatabase } from "./database.js";
import { openEmbedder } from "./embedder.js";
import { folderRefresh } from "./registry-file.js";

/** @type {import("../common/http/tokens.js").Grant} */
export const LOCAL_USER = { name: "local", rights: "admin", team: "local", sha256: "" };

/** @param {string} folder */
export const databaseFile = (folder) => path.join(folder, "casebook.sqlite");

/**
 * @param {string} folder
 * @param {boolean} creates
 */
function openFile(folder, creates) {
  const file = databaseFile(folder);
  if (!creates && !existsSync(file)) return openDatabase(":memory:");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const database = openDatabase(file);
    database.query("SELECT 1", []);
    return database;
  } catch (cause) {
    throw new Error(`${file} cannot be opened: ${Object(cause).message}`, { cause });
  }
}

/**
 * @param {import("../common/core/core.js").Core} core
 * @param {string} folder
 * @param {object} options
 * @param {boolean} options.creates without it, a missing knowledge base reads as empty
 * @param {boolean} options.background whether maintenance runs by itself
 * @param {import("./embedder.js").ModelProvider} [options.provideModel]
 */
export async function openFolder(core, folder, { creates, background, provideModel }) {
  const database = openFile(folder, creates);
  const maintenance = new MaintenanceLoop(() => team.maintain());
  const schedule = () => void (background && maintenance.schedule());
  const cacheFile = path.join(folder, "case-vectors.sqlite");
  const embedder =
    provideModel && (await openEmbedder(core, provideModel, { cacheFile, onArrival: schedule }));
  const refresh = folderRefresh(core, folder);
  /** @type {Team} */
  const team = new Team(core, { database, id: folder, schedule, embedder, refresh });

  /** @type {import("../common/core/abi.js").Post} */
  const post = (route, query, body) =>
    team.answer(LOCAL_USER, { http: true, path: route, query }, body);

  schedule();
  return {
    core,
    location: folder,
    database,
    team,
    embedder,
    post,
    async close() {
      await Promise.all([maintenance.stop(), embedder?.close()]);
      team.saveUsage();
      database.close();
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openFolder>>} Folder */
