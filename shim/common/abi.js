// The types of the core's exports and operations; wasm/host/operations.c is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(head: number, body: number, extra: number) => number} core_reserve
 * @property {() => number} core_run
 */

/**
 * @typedef {object} Settings
 * @property {number} rateLimit requests a minute; 0 for no limit
 * @property {number} maxMessageBytes
 * @property {number} maxFetchBytes
 * @property {number} fetchTimeoutMs
 * @property {string[]} warnings
 */

/**
 * What the transport says about a message.
 * @typedef {object} Transport
 * @property {boolean} http
 * @property {string | null} version the header, or on stdio what `initialize` agreed
 * @property {string | null} [mcpMethod]
 * @property {string | null} [mcpName]
 */

/** @typedef {{ fetch: string, for: string } | { wait: number }} Need */

/**
 * A status of 0 means that the body is a message for `answer`.
 * @typedef {{ status: number, counted: boolean, headers: Record<string, string> }} HttpHead
 */

/** @typedef {{ reason: "size" } | { reason: "rate", limit: number, waitSeconds: number }} Refusal */

/**
 * Each operation's input head and output head.
 * @typedef {{
 *   variables: [{}, { names: string[] }],
 *   configure: [{ variables: Record<string, string> }, Settings],
 *   route: [
 *     { method: string, path: string, origin: string | null, self: string, loopbackOnly?: boolean },
 *     HttpHead,
 *   ],
 *   refuse: [Refusal, HttpHead],
 *   answer: [Transport & { now: number }, { status: number, version: string } | { needs: Need[] }],
 *   deliver: [{ for: string, status: number, timedOut: boolean, now: number }, { used: boolean }],
 * }} Operations
 */

export {};
