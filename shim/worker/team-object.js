// The Durable Object that holds one team's base.
import { DurableObject } from "cloudflare:workers";
import { log } from "../common/log.js";
import { Team } from "../common/team.js";
import { objectDatabase } from "./database.js";
import { coreOf } from "./isolate.js";

/** @import { Caller, Transport } from "../common/abi.js" */
/** @import { Env } from "./isolate.js" */

const CHORES_DELAY_MS = 200;
const RETRY_DELAY_MS = 10 * 60_000;

/** @extends {DurableObject<Env>} */
export class TeamObject extends DurableObject {
  #team;
  // Setting an alarm counts as a row written, so one that is due is not set again.
  #alarmSet = false;

  /**
   * @param {DurableObjectState} state
   * @param {Env} env
   */
  constructor(state, env) {
    super(state, env);
    const schedule = () => this.#wakeIn(CHORES_DELAY_MS);
    this.#team = new Team(coreOf(env), objectDatabase(state), state.id.toString(), schedule);
  }

  /** @param {number} delayMs */
  async #wakeIn(delayMs) {
    if (this.#alarmSet) return;
    this.#alarmSet = true;
    try {
      await this.ctx.storage.setAlarm(Date.now() + delayMs);
    } catch (error) {
      this.#alarmSet = false;
      log("warning", "Background work could not be scheduled", { cause: String(error) });
    }
  }

  /**
   * @param {Caller} caller
   * @param {Transport} transport
   * @param {Uint8Array} message
   */
  answer(caller, transport, message) {
    return this.#team.answer(caller, transport, message);
  }

  async alarm() {
    this.#alarmSet = false;
    try {
      if (await this.#team.maintain()) await this.#wakeIn(0);
    } catch (error) {
      log("error", "Background work failed", { cause: String(error) });
      await this.#wakeIn(RETRY_DELAY_MS);
    }
  }
}
