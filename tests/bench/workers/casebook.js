// The real Worker, with routes under /bench/ that read its meters and fill in vectors.
import worker, { TeamObject as RealTeamObject } from "../../../shim/worker/index.js";
import { Team } from "../../../shim/common/core/team.js";
import { objectDatabase } from "../../../shim/worker/database.js";
import { coreOf, encoderOf } from "../../../shim/worker/isolate.js";
import { fillSomeVectors } from "../vectors.js";

export { EncoderObject } from "../../../shim/worker/index.js";

let encoderMemory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  encoderMemory = instance.exports.memory;
  return instance;
};

const text = (embed) => ({ embed, label: { kind: "query", hash: "", key: 0 } });

export class TeamObject extends RealTeamObject {
  #cursors = [];
  #alarms = 0;
  #team = new Team(coreOf(this.env), {
    database: objectDatabase(this.ctx),
    id: this.ctx.id.toString(),
    schedule() {},
  });

  alarm() {
    this.#alarms++;
    return super.alarm();
  }

  /** Gives the rows billed since the last call, and counts from here on. */
  rows() {
    const { sql } = this.ctx.storage;
    const cursors = this.#cursors.splice(0);
    const { exec } = Object.getPrototypeOf(sql);
    sql.exec = (...args) => this.#cursors[this.#cursors.push(exec.apply(sql, args)) - 1];
    const sum = (key) => cursors.reduce((total, cursor) => total + cursor[key], 0);
    const written = sum("rowsWritten") + this.#alarms;
    this.#alarms = 0;
    return { read: sum("rowsRead"), written };
  }

  async settle() {
    while ((await this.#team.step(0)).more);
    return this.ctx.storage.sql.databaseSize;
  }

  memory() {
    return coreOf(this.env).memoryBytes + (encoderMemory?.buffer.byteLength ?? 0);
  }

  async encode(parts) {
    return (await encoderOf(this.env).embed([text(parts)], false)).length;
  }

  fillVectors() {
    return fillSomeVectors(this.#team, encoderOf(this.env));
  }
}

export default {
  async fetch(request, env, context) {
    if (!request.url.includes("/bench/")) return worker.fetch(request, env, context);
    const [team, method, argument] = await request.json();
    return Response.json(await env.TEAMS.getByName(team)[method](argument));
  },
};
