// The types of the core's exports and operations; wasm/host/operations.c is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(head: number, body: number, extra: number) => number} core_reserve
 * @property {() => number} core_run
 * @property {(work: number, context: number) => number} core_work runs a transaction's body
 */

/** @typedef {number | string | Uint8Array | ArrayBuffer | null} SqlValue */

/**
 * One team's SQLite database.
 * @typedef {object} Database
 * @property {(sql: string, params: (number | Uint8Array | null)[]) => SqlValue[][]} query
 * @property {(writes: boolean, work: () => void) => void} transact rolls back if `work` throws
 * @property {() => Promise<void>} scrub leaves no deleted byte in the files
 */

/**
 * @typedef {object} Settings
 * @property {number} rateLimit requests a minute for an address; 0 for no limit
 * @property {number} tokenRateLimit the same for a token
 * @property {number} maxMessageBytes
 * @property {number} maxFetchBytes
 * @property {number} fetchTimeoutMs
 * @property {string[]} warnings
 */

/** @typedef {{ name: string, rights: "read" | "write" | "admin" }} Caller */

/**
 * What the transport says about a message.
 * @typedef {object} Transport
 * @property {boolean} http
 * @property {string | null} version the header, or on stdio what `initialize` agreed
 * @property {string} [path] /mcp unless given
 * @property {string} [query] the URL's, with its question mark
 * @property {string | null} [mcpMethod]
 * @property {string | null} [mcpName]
 */

/** @typedef {{ fetch: string, for: string } | { wait: number }} Need */

/**
 * @typedef {object} Answered
 * @property {number} status HTTP's
 * @property {string} version what `initialize` agreed; else empty
 * @property {"" | "later" | "now"} chores whether `maintain` has work; "now" is before replying
 */

/** @typedef {Answered & { body: Uint8Array<ArrayBuffer> }} Answer */

/**
 * A status of 0 means that the body is a message for `answer`.
 * @typedef {{ status: number, counted: boolean, headers: Record<string, string> }} HttpHead
 */

/**
 * @typedef {{ reason: "size" | "token" } | { reason: "rate", limit: number, waitSeconds: number }}
 *   Refusal
 */

/**
 * Each operation's input head and output head. `space` keys a team's entries in the core's cache.
 * @typedef {{
 *   variables: [{}, { names: string[] }],
 *   configure: [{ variables: Record<string, string> }, Settings],
 *   route: [
 *     { method: string, path: string, origin: string | null, self: string, loopbackOnly?: boolean },
 *     HttpHead,
 *   ],
 *   refuse: [Refusal, HttpHead],
 *   answer: [
 *     Transport & { now: number, caller?: Caller, space?: number },
 *     Answered | { needs: Need[] },
 *   ],
 *   deliver: [{ for: string, status: number, timedOut: boolean, now: number }, { used: boolean }],
 *   maintain: [
 *     { now: number, space: number, scrubbed: boolean },
 *     { more: boolean, scrub: boolean, error?: string },
 *   ],
 * }} Operations
 */

export {};
