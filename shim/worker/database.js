// A Durable Object's storage, as the core's database.
import { objectFiles } from "./files.js";
import { WriteMeter } from "./write-meter.js";

/**
 * @param {DurableObjectState} state
 * @param {number} [dailyRows] its budget of rows written; 0 for none
 * @returns {import("../common/core/abi.js").Database}
 */
export function objectDatabase({ storage }, dailyRows = 0) {
  const meter = dailyRows ? new WriteMeter(storage.sql, dailyRows) : undefined;
  return {
    query(sql, params) {
      const cursor = storage.sql.exec(sql, ...params);
      // An iterator is one more native object, and those wait for a full collection. Rows as
      // objects need none, but would lose a column whose name repeats.
      const rows =
        cursor.columnNames.length === 1 ? cursor.toArray().map(Object.values) : [...cursor.raw()];
      meter?.add(cursor.rowsWritten);
      return rows;
    },
    transact(writes, work) {
      // An object runs one call at a time, so a read needs no transaction.
      if (!writes) return work();
      storage.transactionSync(() => {
        work();
        meter?.save();
      });
    },
    files: objectFiles(storage, (rows) => meter?.add(rows)),
    rowsLeft: meter && (() => meter.rowsLeft),
  };
}
