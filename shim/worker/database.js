// A Durable Object's storage, as the core's database.
import { scrub } from "./scrub.js";

/**
 * @param {DurableObjectState} state
 * @returns {import("../common/abi.js").Database}
 */
export function objectDatabase(state) {
  const { storage } = state;
  return {
    query: (sql, params) => [...storage.sql.exec(sql, ...params).raw()],
    // An object runs one call at a time, so a read needs no transaction.
    transact: (writes, work) => (writes ? storage.transactionSync(work) : work()),
    scrub: () => scrub(storage),
  };
}
