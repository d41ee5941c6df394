// Writes a new database with every row that can still be read from a damaged one.
//
// The new one has this release's tables, so it needs nothing of the old one's header or list of tables.
import { DatabaseSync } from "node:sqlite";
import { NO_BYTES } from "../../../shim/common/core/core.js";
import { Members } from "../../../shim/common/core/members.js";
import { Team } from "../../../shim/common/core/team.js";
import { openDatabase } from "../../../shim/node/database.js";
import { LOCAL_USER } from "../../../shim/node/folder.js";
import { acceptedText } from "../../reply.js";
import { Pages } from "./pages.js";
import { tablesOf } from "./tables.js";
import { TICKET_INDEX, Tickets } from "./tickets.js";
import { Trees } from "./trees.js";

/** @import { Database } from "../../../shim/common/core/abi.js" */
/** @import { Core } from "../../../shim/common/core/core.js" */

/**
 * @typedef {object} Kind of database file
 * @property {string} name
 * @property {(core: Core, database: Database, id: string) => Promise<unknown>} prepare has the core
 *   make its tables
 * @property {(target: DatabaseSync, pages: Pages) => string[]} copy gives the tables that lost rows
 * @property {boolean} [migrates] whether the rows may be of an earlier schema
 */

const TOO_NEW = "A later release wrote this file. Repair it with that release.";
// Those that are made again, or that no backup could bring back.
const UNMISSED = ["vectors", "codes", "usage"];

/** @type {Kind} */
export const KNOWLEDGE_BASE = {
  name: "The database file",
  migrates: true,
  async prepare(core, database, id) {
    const team = new Team(core, { database, id, schedule() {} });
    acceptedText(await team.answer(LOCAL_USER, { path: "/repair" }, NO_BYTES));
  },
  copy(target, pages) {
    const tables = tablesOf(target);
    const { meta, blocks, records, revisions, ...others } = tables;
    /** @type {import("./trees.js").Shape} */
    const metaShape = {
      ...meta,
      owns: ([name, value]) => name === "schema_version" || typeof value !== "bigint",
    };
    const shapes = [metaShape, blocks, records, revisions, TICKET_INDEX, ...Object.values(others)];
    const trees = new Trees(pages, shapes);
    const version = target.prepare("SELECT value FROM meta WHERE name = 'schema_version'");
    const known = Number(version.get()?.value);
    target.exec("DELETE FROM meta");
    const lost = [meta, ...Object.values(others)].filter((table) => !table.fill(trees));
    if (Number(version.get()?.value) > known) throw new Error(TOO_NEW);
    // The index is made again, every migration is run again, and a new file needs no scrub.
    target.exec(`DELETE FROM meta
      WHERE name IN ('index', 'schema_version', 'converting', 'converted_to', 'scrub_due')`);
    const ofTickets = new Tickets(target, tables, trees).copy();
    if (ofTickets.includes("records") && !target.prepare("SELECT 1 FROM records").get()) {
      throw new Error(
        "No ticket can be read from the database file. Import your last backup into a new folder.",
      );
    }
    // The next ticket to be stored could get a lost one's key, and with it their aliases.
    target.exec("DELETE FROM aliases WHERE key NOT IN (SELECT key FROM records)");
    return [
      ...ofTickets,
      ...lost.map(({ name }) => name).filter((name) => !UNMISSED.includes(name)),
    ];
  },
};

/** @type {Kind} */
export const MEMBERS = {
  name: "The members' file",
  prepare: (core, database) => new Members(core, database).identify("0".repeat(64)),
  copy(target, pages) {
    const { directory, ...tables } = tablesOf(target);
    const trees = new Trees(pages, [directory, ...Object.values(tables)]);
    const known = Number(target.prepare("SELECT version FROM directory").get()?.version);
    for (const { values = [] } of trees.cells(directory.name))
      if (Number(values[0]) > known) throw new Error(TOO_NEW);
    const lost = Object.values(tables).filter((table) => !table.fill(trees));
    // The next member to be added could get a lost one's key, and with it their tokens.
    target.exec("DELETE FROM credentials WHERE member NOT IN (SELECT key FROM members)");
    return lost.map(({ name }) => name);
  },
};

/**
 * @param {Core} core
 * @param {Kind} kind
 * @param {string} file
 * @param {RegExp} [skipped] statements that are not run
 */
async function prepare(core, kind, file, skipped) {
  const database = openDatabase(file);
  /** @type {Database["query"]} */
  const query = (sql, params) => (skipped?.test(sql) ? [] : database.query(sql, params));
  try {
    await kind.prepare(core, { ...database, query }, file);
  } finally {
    database.close();
  }
}

/**
 * @param {Core} core
 * @param {Kind} kind
 * @param {string} damaged
 * @param {string} file which does not exist yet
 * @returns {Promise<string[]>} the tables that may have lost rows, and "purges". A lost ticket whose
 *   id is known does not count, since it gets a row without text.
 */
export async function salvage(core, kind, damaged, file) {
  await prepare(core, kind, file);
  const target = new DatabaseSync(file);
  const pages = new Pages(damaged);
  try {
    // Without a log, the rows are written once. Where it is lost, the version says that the records of
    // Historical KB MCP were taken in, since taking them in again could bring back what was removed.
    target.exec("PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON; BEGIN");
    const lost = kind.copy(target, pages);
    target.exec(`PRAGMA user_version = ${pages.userVersion ?? 1}; COMMIT`);
    target.close();
    // The tables are there already, so the migrations only move rows.
    if (kind.migrates) await prepare(core, kind, file, /^(CREATE|ALTER) /);
    return lost;
  } finally {
    if (target.isOpen) target.close();
    pages.close();
  }
}
