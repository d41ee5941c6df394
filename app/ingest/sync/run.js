// One run of one source, on either host. The core names each request and writes the source's state;
// this makes the requests, and stores what the core gives.
import { NO_BYTES } from "../../../shim/common/core/core.js";
import { askTracker, secretsOf } from "./tracker-request.js";

/** @import { SyncInput, SyncNote, SyncSource, SyncStep } from "../../../shim/common/core/abi.js" */
/** @import { Core } from "../../../shim/common/core/core.js" */
/** @import { Credential } from "./source.js" */
/** @import { Fetch } from "./tracker-request.js" */

/**
 * One POST to the knowledge base. It gives the reply's JSON, and throws on a refusal.
 * @typedef {(path: string, body: Uint8Array, query?: string) => Promise<any>} Kb
 */
/** @typedef {{ core: Core, kb: Kb, fetch: Fetch, onNote: (note: SyncNote) => void }} Host */

const BATCH_BYTES = 2 * 1024 * 1024;
const NEWLINE = 10;

/**
 * @param {Kb} kb
 * @param {{ save?: SyncSource, forget?: string, list?: object, after?: number }} [asked]
 * @returns {Promise<{ caller: string, sources: SyncSource[], tickets: any[], next: number }>}
 */
export const savedSources = (kb, asked = {}) =>
  kb("/sync", new TextEncoder().encode(JSON.stringify(asked)));

/**
 * Saves a source as having failed outside a tracker's reply.
 * @param {Host} host
 * @param {SyncSource} source
 * @param {string} failure
 */
export async function saveFailure({ core, kb }, source, failure) {
  const { head } = core.call("sync", { source, now: Date.now(), report: { failure } });
  // What refused a page may refuse this too. The caller tells of the failure in any case.
  await savedSources(kb, { save: head.source }).catch(() => {});
  return head;
}

export class SyncRun {
  #host;
  #credential;
  /** @type {Uint8Array} a page that still lacks comments */
  #held = NO_BYTES;
  // Pages overlap, so a ticket can bring the same note or remark again.
  #noted = new Set();
  #remarks = new Map();
  /** @type {Set<string> | undefined} the tickets met so far, in a run that reads them all */
  #met;
  /** @type {object[]} the stored tickets that it did not meet, as wasm/ingest/sync/missing.h has it */
  #unasked = [];
  #deletions = "";
  counts = { pages: 0, created: 0, updated: 0, skipped: 0, failed: 0 };
  /** @type {SyncStep} the last one whose tickets are stored */
  state;

  /**
   * @param {Host} host
   * @param {SyncSource} source
   * @param {Credential} credential
   * @param {boolean} [full]
   */
  constructor(host, source, credential, full) {
    this.#host = host;
    this.#credential = credential;
    this.#met = full ? new Set() : undefined;
    this.state = this.#decide({ source, full }).head;
  }

  /** How long the next request must wait. */
  get waitMs() {
    return Math.max((this.state.source.due_at ?? 0) * 1000 - Date.now(), 0);
  }

  /**
   * @param {Omit<SyncInput, "now"> & { now?: number }} input
   * @param {Uint8Array} [body]
   */
  #decide(input, body) {
    const login = { secrets: secretsOf(this.#credential), hasEmail: !!this.#credential.email };
    const step = this.#host.core.call(
      "sync",
      { now: Date.now(), ...login, ...input },
      body,
      this.#held,
    );
    for (const note of step.head.notes) {
      if (this.#noted.size === this.#noted.add(note.cause).size) continue;
      if (note.kind === "failed" || note.kind === "skipped") this.counts[note.kind]++;
      this.#host.onNote(note);
    }
    return step;
  }

  /**
   * @param {SyncSource} source
   * @param {Uint8Array} lines
   * @param {number} now the step's time
   */
  async #store(source, lines, now) {
    const isPage = lines.length > 0;
    for (let end; lines.length > 0; lines = lines.subarray(end)) {
      end = lines.lastIndexOf(NEWLINE, BATCH_BYTES) + 1 || lines.length;
      const reply = await this.#host.kb("/import", lines.subarray(0, end), "?partial=1");
      this.counts.created += reply.created;
      this.counts.updated += reply.updated;
      source = this.#decide({ source, now, report: { imported: reply.notes } }).head.source;
      if (reply.stopped) throw new Error(reply.stopped);
    }
    if (isPage) this.counts.pages++;
    return source;
  }

  /** @param {Set<string>} met */
  async #askAboutMissing(met) {
    this.#met = undefined;
    const { source, scope } = this.state;
    for (let after = 0; after !== null;) {
      const { tickets, next } = await savedSources(this.#host.kb, { list: scope, after });
      this.#unasked.push(...tickets.filter(({ name }) => !met.has(name.toLowerCase())));
      after = next;
    }
    const missing = { unasked: this.#unasked.splice(-1), met: met.size };
    this.state = this.#decide({ source, missing }).head;
  }

  /**
   * @param {SyncStep} step
   * @param {Uint8Array} lines its own
   * @returns {Uint8Array} those that are due
   */
  #due({ holds, missing }, lines) {
    if (!missing) return holds ? NO_BYTES : lines;
    this.#deletions += new TextDecoder().decode(lines);
    return missing.deletes ? new TextEncoder().encode(this.#deletions) : NO_BYTES;
  }

  /**
   * Makes the next request, which must be due. Any failure ends the run as `failed`, with the
   * cursor before the page that was not stored.
   */
  async step() {
    const { source, missing } = this.state;
    if (missing?.unasked.length === 1) missing.unasked.unshift(...this.#unasked.splice(-1));
    const { reply, body } = await askTracker(this.#host.fetch, this.state, this.#credential);
    try {
      const now = Date.now();
      const { head, body: bytes } = this.#decide({ source, now, missing, reply }, body);
      this.#held = head.holds ? bytes : NO_BYTES;
      head.source = await this.#store(head.source, this.#due(head, bytes), now);
      if (head.save) await savedSources(this.#host.kb, { save: head.source });
      this.state = head;
      for (const remark of head.remarks) this.#remarks.set(remark.slice(0, 2).join(), remark);
      for (const name of head.met) this.#met?.add(name.toLowerCase());
      if (this.#met && !head.request && !head.failed) await this.#askAboutMissing(this.#met);
    } catch (error) {
      const failure = `A page could not be stored: ${Object(error).message}`;
      this.state = await saveFailure(this.#host, source, failure);
    }
    if (!this.state.request)
      this.#decide({ source, report: { remarks: [...this.#remarks.values()] } });
  }
}
