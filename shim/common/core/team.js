// One team's knowledge base: its database, joined to the core that all teams share.
import { runRequest, deliverVectors } from "./run-request.js";
import { log } from "../log.js";
import { noteTeamRequest } from "../http/pacing.js";
import { Refresher } from "../registry/refresher.js";
import { Scrub } from "../sql/scrub.js";
import { sleep } from "../time.js";

/** @import { Caller, Database, Embedder, Refresh, Transport, Vectors } from "./abi.js" */

// A slice's vectors are stored together, so this spreads the rows that each delivery rewrites.
const TEXTS_A_SLICE = 32;
// So many come before a purge's reply, which is enough for a database of about 5 MB.
const SCRUB_SLICES = 64;
const SCRUB_PAUSE_MS = 10;
const SCRUB_SLICE_ROWS = 1500; // The most that one writes.
// Counts are saved at once, but then only this often. The timer keeps a Durable Object awake.
const USAGE_INTERVAL_MS = 15_000;

/** @type {Map<string, number>} outlives a team's object, so that its cached blocks do too */
const tenants = new Map();

export class Team {
  #core;
  #context;
  #schedule;
  #scrubFailed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #usageTimer;
  #usageDueAt = 0;

  /**
   * @param {import("./core.js").Core} core
   * @param {object} host
   * @param {Database} host.database
   * @param {string} host.id the same for the same database, and for no other
   * @param {() => void} host.schedule asks for `maintain` soon, and until that returns false
   * @param {Embedder} [host.embedder]
   * @param {(wanted: Refresh) => Promise<void>} [host.refresh] brings the registry's copy up to date
   */
  constructor(core, { database, id, schedule, embedder, refresh }) {
    const tenant = tenants.get(id) ?? tenants.size + 1;
    tenants.set(id, tenant);
    this.#core = core;
    this.#context = { database, tenant, embedder, refresher: refresh && new Refresher(refresh) };
    this.#schedule = schedule;
  }

  /**
   * @param {Caller | undefined} caller
   * @param {Transport} transport
   * @param {Uint8Array} message
   */
  async answer(caller, transport, message) {
    noteTeamRequest();
    const answer = await runRequest(this.#core, transport, message, { ...this.#context, caller });
    if (answer.unsaved && !this.#usageTimer) {
      const waitMs = Math.max(this.#usageDueAt - Date.now(), 0);
      this.#usageTimer = setTimeout(() => this.saveUsage(), waitMs);
      Object(this.#usageTimer).unref?.();
    }
    if (answer.maintenance) this.#schedule();
    if (answer.maintenance !== "now") return answer;
    try {
      await this.scrub(SCRUB_SLICES);
      return { ...answer, body: this.#askScrub(0, answer.body).body };
    } catch (error) {
      // The write is committed, and its reply says what is left to the scheduled retry.
      log("error", "Purged bytes are still in the files", { cause: String(error) });
      return answer;
    }
  }

  /** Saves the counts that wait for their timer. Call it before the database closes. */
  saveUsage() {
    if (!this.#usageTimer) return;
    clearTimeout(this.#usageTimer);
    this.#usageTimer = undefined;
    this.#usageDueAt = Date.now() + USAGE_INTERVAL_MS;
    const { tenant, database } = this.#context;
    const { withoutWaiting = (work) => work() } = database;
    try {
      withoutWaiting(() =>
        this.#core.callWith(database, "saveUsage", { tenant, rowsLeft: database.rowsLeft?.() }),
      );
    } catch (error) {
      log("warning", "Some searches went uncounted", { cause: String(error) });
    }
  }

  /**
   * @param {number} done the purge that has been scrubbed, or 0
   * @param {Uint8Array} [reply]
   */
  #askScrub(done, reply) {
    const { tenant, database } = this.#context;
    return this.#core.callWith(database, "scrub", { tenant, done }, reply);
  }

  /**
   * Overwrites what was purged, with a pause after each slice that lets other requests in.
   * @param {number} mostSlices
   * @returns {Promise<boolean>} whether nothing is left
   */
  async scrub(mostSlices) {
    const { database } = this.#context;
    for (let slices = 0, done = 0; ; slices++) {
      const { due } = this.#askScrub(done).head;
      if (!due || slices === mostSlices) return !due;
      if ((database.rowsLeft?.() ?? Infinity) < SCRUB_SLICE_ROWS)
        throw new Error("DAILY_WRITE_BUDGET is spent until 00:00 UTC");
      done = (await new Scrub(database).slice(due)) ? due : 0;
      await sleep(SCRUB_PAUSE_MS);
    }
  }

  /**
   * Does the most urgent slice of maintenance, other than a scrub. When that is encoding, it gives
   * up to `batch` texts.
   * @param {number} batch
   */
  async step(batch) {
    const { tenant, database } = this.#context;
    const rowsLeft = database.rowsLeft?.();
    const asked = { tenant, batch, canEncode: batch > 0, rowsLeft };
    return this.#core.callWith(database, "maintain", asked).head;
  }

  /** @param {Vectors} vectors */
  deliver(vectors) {
    deliverVectors(this.#core, vectors, this.#context);
  }

  /** @param {{ more: boolean, needs: import("./abi.js").Text[] }} step */
  async #encode({ more, needs }) {
    const { embedder } = this.#context;
    if (!embedder || needs.length === 0) return more;
    const deliveries = await embedder.embed(needs, true);
    for (const vectors of deliveries) this.deliver(vectors);
    return deliveries.length > 0;
  }

  /**
   * Does one slice of background work. A scrub that fails holds up none of the rest.
   * @returns {Promise<boolean>} whether more is left
   */
  async maintain() {
    const step = await this.step(this.#context.embedder?.available() ? TEXTS_A_SLICE : 0);
    const more = await this.#encode(step);
    if (!step.scrub || (more && this.#scrubFailed)) return more;
    try {
      this.#scrubFailed = false;
      return !(await this.scrub(SCRUB_SLICES)) || more;
    } catch (error) {
      this.#scrubFailed = true;
      if (!more) throw error;
      return true;
    }
  }
}
