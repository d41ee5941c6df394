// One team's base: its database, joined to the core that all teams share.
import { converse } from "./converse.js";
import { NO_BYTES } from "./core.js";

/** @import { Caller, Database, Transport } from "./abi.js" */

/** @type {Map<string, number>} outlives a team's object, so that its cached blocks do too */
const spaces = new Map();

export class Team {
  #core;
  #database;
  #space;
  #schedule;

  /**
   * @param {import("./core.js").Core} core
   * @param {Database} database
   * @param {string} id the same for the same database, and for no other
   * @param {() => void} schedule asks the host to call `maintain` soon, until that returns false
   */
  constructor(core, database, id, schedule) {
    this.#core = core;
    this.#database = database;
    this.#space = spaces.get(id) ?? spaces.size + 1;
    spaces.set(id, this.#space);
    this.#schedule = schedule;
  }

  /**
   * @param {Caller} caller
   * @param {Transport} transport
   * @param {Uint8Array} message
   */
  async answer(caller, transport, message) {
    const team = { caller, database: this.#database, space: this.#space };
    const answer = await converse(this.#core, transport, message, team);
    if (answer.chores) this.#schedule();
    if (answer.chores === "now") await this.maintain();
    return answer;
  }

  /** @param {boolean} scrubbed */
  #step(scrubbed) {
    const asked = { now: Date.now(), space: this.#space, scrubbed };
    const { head } = this.#core.call("maintain", asked, NO_BYTES, NO_BYTES, this.#database);
    if (head.error) throw new Error(head.error);
    return head;
  }

  /**
   * Does one slice of background work.
   * @returns {Promise<boolean>} whether more is left
   */
  async maintain() {
    const step = this.#step(false);
    if (!step.scrub) return step.more;
    await this.#database.scrub();
    return this.#step(true).more;
  }
}
