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
 * @property {(sql: string, params: (number | string | Uint8Array | null)[]) => SqlValue[][]} query
 * @property {(writes: boolean, work: () => void) => void} transact rolls back if `work` throws
 * @property {Files} files
 * @property {(work: () => unknown) => void} [withoutWaiting] fails where another process is writing
 * @property {() => number} [rowsLeft] that imports and scrubs may write today, if there is a budget
 */

/**
 * What a scrub must know of a database's files.
 * @typedef {object} Files
 * @property {() => number} usedBytes of the pages that are not free
 * @property {() => boolean} hasFreePages
 * @property {() => void} [checkFreeSpace] throws if the disk cannot take a copy of the tables
 * @property {() => Promise<void>} clearLog leaves no old page in the write-ahead log
 */

/**
 * @typedef {object} Settings
 * @property {number} rateLimit requests a minute for an address; 0 for no limit
 * @property {number} tokenRateLimit the same for a token
 * @property {number} dailyEncodings for all anonymous callers together
 * @property {number} dailyRows that a team's object may write before imports and scrubs wait; or 0
 * @property {string} embedBackend
 * @property {number} maxImportLines
 * @property {number} maxMessageBytes
 * @property {number} maxFetchBytes
 * @property {number} fetchTimeoutMs
 * @property {number} fetchesAtOnce
 * @property {SignInSettings} signIn
 * @property {string[]} warnings
 */

/** @typedef {{ mode: "off" | "invite" | "oidc", issuer: string, clientId: string, scopes: string, problem: string, switchPrompt: string }} SignInSettings */

/** @typedef {{ name: string, rights: "read" | "write" | "admin" }} Caller */
/** @typedef {Caller & { team: string }} TeamCaller */

/** @typedef {{ text: string, sha256: string }} Secret random text, and its hash */

/**
 * What the transport says about a message.
 * @typedef {object} Transport
 * @property {boolean} [http]
 * @property {string | null} [version] the header, or on stdio what `initialize` agreed
 * @property {string} [path] /mcp unless given
 * @property {string} [self] the scheme and host that it was sent to
 * @property {string} [query] the URL's, with its question mark
 * @property {string | null} [mcpMethod]
 * @property {string | null} [mcpName]
 * @property {Quota} [quota] once an anonymous batch's calls have been counted
 */

/** @typedef {{ calls: number, limit: number, waitSeconds: number }} Quota */

/** @typedef {{ kind: "query" | "case" | "record", hash: string, key: number, chunks?: number }} Label */
/** @typedef {{ embed: string[], label: Label }} Text */
/** @typedef {{ fetch: string, for: string }} Fetch */
/** @typedef {{ refresh: string, ids?: string[], waitMs?: number }} Refresh */
/** @typedef {Fetch | Refresh | Text | { wait: number } | { forward: true } | BatchNeed} Need */
/** @typedef {{ calls: number } | { entryBytes: number }} BatchNeed */

/**
 * Has the registry's primary answer a message. It gives nothing if the primary cannot be reached.
 * @typedef {(transport: Transport, message: Uint8Array) => Promise<Answer | undefined>} Forward
 */

/**
 * A core's copy of the registry.
 * @typedef {object} CopyState
 * @property {number} stamp higher for a newer copy; 0 for none
 * @property {boolean} loaded whether it has the cases
 * @property {boolean} whole false if it came without the part of a snapshot that the primary needs
 * @property {boolean} settled whether a search would now fetch nothing
 * @property {{ stamp: number, at: number }} incoming how much of a snapshot has arrived
 */

/** @typedef {{ stamp: number, at: number, total: number, bytes: Uint8Array }} Piece */

/**
 * For each label, the vectors of its text's parts, end to end. All zeros stand for a part that is
 * empty, or that the model cannot read. Several labels may share one array.
 * @typedef {{ model: string, labels: Label[], vectors: Uint8Array[] }} Vectors
 */

/**
 * Where a caller's texts get their vectors.
 * @typedef {object} Embedder
 * @property {() => boolean} available whether asking is worth a round
 * @property {(texts: Text[], background: boolean) => Promise<Vectors[]>} embed may leave texts out
 */

/**
 * What a message is answered with. An anonymous request has no caller, database or tenant.
 * @typedef {object} CallerContext
 * @property {Embedder} [embedder]
 * @property {Caller} [caller]
 * @property {Database} [database]
 * @property {(calls: number) => Promise<Quota>} [admitCalls] with it, a batch is paced
 * @property {Forward} [forward] with this or a `refresher`, the request never fetches the registry
 * @property {import("../registry/refresher.js").Refresher} [refresher]
 * @property {number} [tenant] keys a team's entries in the core's cache
 */

/**
 * One POST to a knowledge base, here or deployed.
 * @typedef {(path: string, query: string, body: Uint8Array) =>
 *   Promise<{ status: number, body: Uint8Array }>} Post
 */

/** @typedef {{ row?: number, column?: string, cause: string }} Flaw */

/**
 * What a piece of a file turned into, beside its JSON Lines.
 * @typedef {object} Converted
 * @property {string} [format]
 * @property {{ column: string, field: string }[]} [mapping]
 * @property {number[]} rows each line's row in the file
 * @property {object[]} members of a backup
 * @property {Flaw[]} problems
 * @property {Flaw[]} warnings
 * @property {number} repeats
 * @property {{ count: number, total: number, hasLast: boolean }} [paging] at the end of a file of
 *   an API's pages; `total` is 0 if they do not tell it
 * @property {string} [skipped] why the file is rightly left out, as a template is
 * @property {string} [refusal] why the file cannot be read at all
 */

/**
 * @typedef {{
 *   map?: Record<string, string>, dateOrder?: string, zone?: string, repository?: string, site?: string,
 *   includeRestricted?: boolean,
 * }} FileOptions
 */

/**
 * A tracker's tickets, and how far their sync has come. Times are in epoch seconds.
 * @typedef {object} SyncSource
 * @property {string} name
 * @property {string} [tracker]
 * @property {string} [address]
 * @property {string} [query]
 * @property {boolean} [include_restricted]
 * @property {object} [progress] the core's own
 * @property {boolean} [running]
 * @property {number} [due_at] no request may be made sooner
 * @property {number} [last_success]
 * @property {{ at: number, message: string }} [last_error]
 * @property {string} [saved_by]
 * @property {string} [login_check]
 */

/** @typedef {{ url: string, login: "basic" | "bearer", body?: object }} TrackerRequest */

/**
 * @typedef {{
 *   status: number, cause?: string, tooLarge?: boolean, date?: number, retryAfter?: number,
 *   exhausted?: boolean, resetAt?: number, loginFailed?: boolean, user?: string | null,
 * }} TrackerReply
 */

/** @typedef {{ kind: string, cause: string }} SyncNote about a ticket that was refused or cut */

/**
 * `reply` is absent at first. With a `report` instead, a step gives only `source`, `failed` and `notes`.
 * @typedef {{
 *   source: SyncSource, now: number, secrets?: string[], hasEmail?: boolean, full?: boolean,
 *   reply?: TrackerReply, missing?: object,
 *   report?: { failure?: string, imported?: object[], remarks?: unknown[] },
 * }} SyncInput
 */

/**
 * Store its lines, and only then `save` its source. The run is over once there is no `request`.
 * `met` names the page's tickets, and `scope` lets POST /sync list those that are stored.
 * @typedef {{
 *   source: SyncSource, save: boolean, holds: boolean, request?: TrackerRequest,
 *   maxReplyBytes: number, waiting: string, failed: boolean, notes: SyncNote[], reached: number,
 *   remaining?: number, met: string[], remarks: unknown[][], missing?: any, scope: object,
 * }} SyncStep
 */

/**
 * @typedef {object} Answered
 * @property {number} status HTTP's
 * @property {string} version what `initialize` agreed; else empty
 * @property {"" | "later" | "now"} maintenance whether `maintain` has work; "now" is before replying
 * @property {boolean} [unsaved] whether `saveUsage` has counts to save
 */

/** @typedef {Answered & { body: Uint8Array<ArrayBuffer> }} Answer */

/**
 * A status of 0 means that the body is a message for `answer`.
 * @typedef {{ status: number, counted: boolean, headers: Record<string, string> }} HttpHead
 */

/**
 * `to` says whose database the message needs. With `metadata` the route takes access tokens, and a
 * 401 points there. With `signIn` there is no message, and that handler of app/auth answers.
 * @typedef {HttpHead & {
 *   to?: "team" | "members" | "none", needsCaller?: boolean, metadata?: string, signIn?: string,
 * }} RouteHead
 */

/**
 * One decision of wasm/members/sign_in.c. `sha256` names the credential that is presented: a link
 * for `invitation` and `join`, a grant from `redeem` on, and otherwise a browser's cookie. `fresh`
 * will name the one that the step makes.
 * @typedef {{ step: "invitation" | "browser" | "cookie" | "redeem" | "refresh" | "disconnect", sha256: string }
 *   | { step: "join" | "session", sha256?: string, claims?: object, fresh: string, replaces: string }
 *   | { step: "consent", sha256?: string, claims?: object, rights: string, client: string, fresh: string }
 *   | { step: "offer" | "client", sha256: string, scope: string[] }} SignInStep
 */

/**
 * @typedef {object} SignInReply
 * @property {TeamCaller} [caller] none if the step was refused
 * @property {number} [seconds] for which what it made or renewed lasts
 * @property {string[]} [choices] the rights that a consent page offers
 * @property {string} [chosen]
 * @property {string[]} [scope] that was granted
 * @property {string} [refusal] why none was
 */

/**
 * @typedef {{ reason: "token" | "anonymous", metadata?: string }
 *   | { reason: "busy" | "form" }
 *   | { reason: "size", version?: string | null }
 *   | { reason: "rate", limit: number, waitSeconds: number }
 *   | { reason: "failure", version?: string | null, cause: string }} Refusal
 */

/**
 * Each operation's input head and output head. The input also gets `now`, and the output of one
 * that reaches a database may be an `error` instead.
 * @typedef {{
 *   variables: [{}, { names: string[] }],
 *   configure: [{ variables: Record<string, string> }, Settings],
 *   warmUp: [{}, {}],
 *   route: [
 *     {
 *       method: string, path: string, origin: string | null, self: string, accept: string | null,
 *       loopbackOnly: boolean,
 *     },
 *     RouteHead,
 *   ],
 *   refuse: [Refusal, HttpHead],
 *   repeatable: [{ path?: string }, { repeatable: boolean }],
 *   signIn: [SignInStep, SignInReply],
 *   identify: [{ sha256: string }, { caller?: TeamCaller }],
 *   answer: [
 *     Transport & {
 *       caller?: Caller, tenant?: number, canEncode?: boolean, rowsLeft?: number,
 *       secret?: Secret, listed?: TeamCaller[],
 *       registry?: "forward" | "delegate", paced?: boolean,
 *     },
 *     Answered | { needs: Need[] },
 *   ],
 *   deliver: [{ for: string, status: number, timedOut: boolean }, { used: boolean }],
 *   refresh: [Refresh, { needs: Need[] }],
 *   copyState: [{}, CopyState],
 *   writeSnapshot: [{}, { sharedBytes: number }],
 *   readSnapshot: [Omit<Piece, "bytes">, { refused: boolean }],
 *   vectors: [{ model: string, labels: Label[], tenant?: number }, {}],
 *   scrub: [{ tenant: number, done: number }, { due: number }],
 *   saveUsage: [{ tenant: number, rowsLeft?: number }, {}],
 *   redact: [{}, {}],
 *   maintain: [
 *     { tenant: number, batch: number, canEncode: boolean, rowsLeft?: number },
 *     { more: boolean, scrub: boolean, pending: number, needs: Text[] },
 *   ],
 *   cacheTake: [{ model: string, texts: Text[] }, { labels: Label[], queued: boolean }],
 *   cacheNext: [{}, { texts: Text[] }],
 *   cacheStore: [{ model: string, labels: Label[] }, {}],
 *   beginFile: [FileOptions, { error?: string }],
 *   convert: [{ last: boolean }, Converted],
 *   findChanges: [{ known: number } | { links: true }, {}],
 *   remote: [{ address: string }, { origin: string, repository: string }],
 *   sync: [SyncInput, SyncStep],
 *   tabulate: [{ header: boolean }, {}],
 * }} Operations
 */

export {};
