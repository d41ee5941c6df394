// A SQLite file as the core's database. Processes share it through SQLite's own locks.
import { statfsSync } from "node:fs";
import { BUSY_TIMEOUT_MS, connect, connectToRead, isUnwritable } from "./connection.js";

/** @import { DatabaseSync, StatementSync } from "node:sqlite" */
/** @import { Database, Files, SqlValue } from "../common/core/abi.js" */

// A scrub makes statements by the hundred, and the core has far fewer.
const MOST_STATEMENTS = 500;
const LOG_BYTES = 8e6;
const SCRUB_SPACE_FACTOR = 1.15;

/**
 * @param {string} file
 * @param {Database["query"]} query
 * @returns {Files}
 */
function filesOf(file, query) {
  const pragma = (/** @type {string} */ name) => Number(query(`PRAGMA ${name}`, [])[0][0]);
  const freeBytes = () => pragma("freelist_count") * pragma("page_size");
  const usedBytes = () => pragma("page_count") * pragma("page_size") - freeBytes();
  return {
    usedBytes,
    hasFreePages: () => freeBytes() > 0,
    checkFreeSpace() {
      const bytes = SCRUB_SPACE_FACTOR * usedBytes();
      const { bavail, bsize } = statfsSync(file);
      const lacking = bytes + Math.min(3 * bytes, LOG_BYTES) - freeBytes() - bavail * bsize;
      if (lacking > 0) throw new Error(`the disk needs ${Math.ceil(lacking / 1e6)} MB more room`);
    },
    async clearLog() {
      const [[busy]] = query("PRAGMA wal_checkpoint(TRUNCATE)", []);
      if (busy) throw new Error("another process is still reading the knowledge base");
    },
  };
}

/**
 * The file is opened, or made, when it is first used.
 * @param {string} file or ":memory:"
 * @returns {Database & { close: () => void }}
 */
export function openDatabase(file) {
  /** @type {DatabaseSync | undefined} */
  let connection;
  /** @type {Map<string, StatementSync>} */
  const statements = new Map();

  /**
   * While the disk is full or read-only, each use tries to connect again, and else only reads.
   * @template T
   * @param {boolean} writes
   * @param {(connection: DatabaseSync) => T} use
   */
  function connected(writes, use) {
    try {
      connection ??= connect(file);
    } catch (cause) {
      if (!isUnwritable(cause)) throw cause;
      if (writes) throw new Error("the disk is full, or the folder is read-only", { cause });
      connection = connectToRead(file);
      try {
        return use(connection);
      } finally {
        statements.clear();
        connection.close();
        connection = undefined;
      }
    }
    return use(connection);
  }

  /** @type {Database["query"]} */
  const query = (sql, params) =>
    connected(false, (connection) => {
      let statement = statements.get(sql);
      if (!statement) {
        statement = connection.prepare(sql);
        statement.setReturnArrays(true);
        if (statements.size === MOST_STATEMENTS) statements.clear();
        statements.set(sql, statement);
      }
      // node:sqlite may bind an empty blob as NULL.
      const bound = params.map((value) =>
        value instanceof Uint8Array && !value.length ? "" : value,
      );
      return /** @type {SqlValue[][]} */ (/** @type {unknown} */ (statement.all(...bound)));
    });

  return {
    query,
    transact: (writes, work) =>
      connected(writes, (connection) => {
        query(writes ? "BEGIN IMMEDIATE" : "BEGIN", []);
        try {
          work();
          // After reading past a damaged page, SQLite refuses even an empty commit.
          query(writes ? "COMMIT" : "ROLLBACK", []);
        } finally {
          if (connection.isTransaction) connection.exec("ROLLBACK");
        }
      }),
    withoutWaiting(work) {
      connection?.exec("PRAGMA busy_timeout = 0");
      try {
        work();
      } finally {
        connection?.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      }
    },
    files: filesOf(file, query),
    close: () => connection?.close(),
  };
}
