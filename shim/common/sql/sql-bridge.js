// The core's imports for SQL; wasm/host/wasm_exports.c is the other side.
//
// Values cross as a tag byte and then nothing (null), a double, or a u32 length and bytes.

/** @import { Database, Exports, SqlValue } from "../core/abi.js" */

const [NULL, NUMBER, BYTES] = [0, 1, 2];
const FAILED = -1;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Thrown only to roll back: workerd commits whatever returns. */
class Rollback extends Error {}

/** @param {SqlValue} value */
function plain(value) {
  if (value === null || typeof value === "number" || value instanceof Uint8Array) return value;
  return typeof value === "string" ? encoder.encode(value) : new Uint8Array(value);
}

/**
 * @param {{ bytes: Uint8Array, view: DataView }} memory
 * @param {number} at
 * @param {number} length
 */
function unpack({ bytes, view }, at, length) {
  const values = [];
  for (const last = at + length; at < last;) {
    const tag = bytes[at++];
    if (tag === BYTES) {
      const end = at + 4 + view.getUint32(at, true);
      values.push(bytes.subarray(at + 4, end));
      at = end;
    } else {
      values.push(tag === NUMBER ? view.getFloat64(at, true) : null);
      if (tag === NUMBER) at += 8;
    }
  }
  return values;
}

export class SqlBridge {
  /** @type {Database | undefined} */
  database;
  #exports = /** @type {Exports} */ ({});
  /** @type {Map<number, string>} statements are constants of the module, so an address names one */
  #statements = new Map();
  /** @type {(number | Uint8Array | null)[]} the last result's cells, or the last error's text */
  #held = [];

  /** @param {Exports} exports */
  attach(exports) {
    this.#exports = exports;
    this.#views = undefined;
  }

  /** @type {{ bytes: Uint8Array, view: DataView } | undefined} */
  #views;

  /** Made anew only once the memory has grown, which empties the old views. */
  get #memory() {
    if (this.#views?.bytes.length) return this.#views;
    const { buffer } = this.#exports.memory;
    return (this.#views = { bytes: new Uint8Array(buffer), view: new DataView(buffer) });
  }

  imports = {
    sql_query: this.#query.bind(this),
    sql_transact: this.#transact.bind(this),
    sql_held_bytes: () =>
      this.#held.reduce(
        (/** @type {number} */ sum, cell) =>
          sum + (cell === null ? 1 : typeof cell === "number" ? 9 : 5 + cell.length),
        0,
      ),
    sql_take: this.#take.bind(this),
  };

  get #database() {
    if (!this.database) throw new Error("this call has no database");
    return this.database;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#held = [encoder.encode(error instanceof Error ? error.message : String(error))];
    return FAILED;
  }

  /**
   * @param {number} sqlAt
   * @param {number} sqlLength
   * @param {number} paramsAt
   * @param {number} paramsLength
   * @returns {number} how many rows are held, or FAILED
   */
  #query(sqlAt, sqlLength, paramsAt, paramsLength) {
    let sql = this.#statements.get(sqlAt);
    if (sql === undefined) {
      sql = decoder.decode(this.#memory.bytes.subarray(sqlAt, sqlAt + sqlLength));
      this.#statements.set(sqlAt, sql);
    }
    try {
      const rows = this.#database.query(sql, unpack(this.#memory, paramsAt, paramsLength));
      this.#held = [];
      for (const row of rows) for (const cell of row) this.#held.push(plain(cell));
      return rows.length;
    } catch (error) {
      return this.#fail(error);
    }
  }

  /** @param {number} at */
  #take(at) {
    const { bytes, view } = this.#memory;
    for (const cell of this.#held) {
      bytes[at++] = cell === null ? NULL : typeof cell === "number" ? NUMBER : BYTES;
      if (typeof cell === "number") {
        view.setFloat64(at, cell, true);
        at += 8;
      } else if (cell) {
        view.setUint32(at, cell.length, true);
        bytes.set(cell, at + 4);
        at += 4 + cell.length;
        // Frees the bytes at once. V8 would let tens of megabytes of rows wait for a collection.
        /** @type {ArrayBuffer} */ (cell.buffer).transfer(0);
      }
    }
    this.#held = [];
  }

  /**
   * @param {number} writes
   * @param {number} work
   * @param {number} context
   * @returns {number} the work's status, or FAILED if the transaction could not begin or commit
   */
  #transact(writes, work, context) {
    let status = 0;
    let running = false;
    try {
      this.#database.transact(writes !== 0, () => {
        running = true;
        status = this.#exports.core_work(work, context);
        running = false;
        if (status !== 0) throw new Rollback();
      });
      return 0;
    } catch (error) {
      // A trap must reach whoever discards the instance.
      if (running) throw error;
      return status === 0 ? this.#fail(error) : status;
    }
  }
}
