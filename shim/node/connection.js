// Connecting to a SQLite file, even where nothing can be written.
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Not an import, since `casebook run` loads this file under a Node that lacks the module.
const sqlite = process.getBuiltinModule("node:sqlite");
export const BUSY_TIMEOUT_MS = 30_000;
const RETRY_MS = 10;
const SQLITE = { BUSY: 5, READONLY: 8, IOERR: 10, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 };

/** @param {(keyof typeof SQLITE)[]} names */
const isAmong = (names) => (/** @type {unknown} */ error) =>
  names.some((name) => (Object(error).errcode & 0xff) === SQLITE[name]);

export const isBusy = isAmong(["BUSY"]);
export const isDamage = isAmong(["CORRUPT", "NOTADB"]);
/** As a full disk or a read-only mount makes `connect` fail. */
export const isUnwritable = isAmong(["READONLY", "IOERR", "FULL", "CANTOPEN"]);

/**
 * A connection that shares the file with other processes. That takes a second file, which it makes.
 * @param {string} file or ":memory:"
 */
export function connect(file) {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ;) {
    const connection = new sqlite.DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
    try {
      // With FAST, a page that is used again starts blank, which costs no write.
      connection.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST",
      );
      return connection;
    } catch (error) {
      connection.close();
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
    // Rival processes that both switch a new file to WAL get SQLITE_BUSY without waiting.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
}

/**
 * A connection that writes nothing and takes no lock, so it must not be kept for long.
 * @param {string} file
 */
export function connectToRead(file) {
  const url = pathToFileURL(file);
  // An immutable file's log is ignored, and after a crash that holds the last writes.
  const hasLog = statSync(`${file}-wal`, { throwIfNoEntry: false })?.size;
  url.search = hasLog ? "vfs=unix-none" : "immutable=1";
  const connection = new sqlite.DatabaseSync(url, { readOnly: true });
  connection.exec("PRAGMA locking_mode = EXCLUSIVE");
  return connection;
}
