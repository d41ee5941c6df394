// Takes in the records that Historical KB MCP left in a data folder. Its files are only read.
import { existsSync } from "node:fs";
import path from "node:path";
import { log } from "../../shim/common/log.js";

/** @param {string} folder */
export const legacyRecords = (folder) => path.join(folder, "kb", "records");

/**
 * The file's user_version says that this is done. An interrupted run resumes at the next start.
 * @param {string} folder
 * @param {import("../../shim/common/core/abi.js").Database} database
 * @param {import("../../shim/common/core/abi.js").Post} post
 */
export async function takeInLegacy(folder, database, post) {
  const records = legacyRecords(folder);
  if (!existsSync(records) || database.query("PRAGMA user_version", [])[0][0]) return;
  const { filesToImport } = await import("../ingest/import-files.js");
  const { Importer } = await import("../ingest/importer.js");
  const importer = new Importer(post, {
    // A cause can quote a record, so it is left to `casebook import --dry-run` to show.
    onNote({ kind, file }) {
      if (kind === "failed") log("warning", "A file of Historical KB MCP was left out", { file });
    },
  });
  for (const file of filesToImport(records)) await importer.add(file);
  const { created, failed } = await importer.finish();
  database.query("PRAGMA user_version = 1", []);
  log("info", "Took in the records of Historical KB MCP", { created, failed });
}
