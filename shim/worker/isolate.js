// The core instance of this isolate. Wasm memory never shrinks, so the front Worker and every
// team's object share one.
import module from "../../dist/casebook.wasm";
import { Core } from "../common/core.js";

/**
 * @typedef {object} Env
 * @property {DurableObjectNamespace<import("./team-object.js").TeamObject>} TEAMS
 * @property {string} [CASEBOOK_TOKENS]
 */

/** @type {Core | undefined} */
let core;

/** @param {Env} env */
export const coreOf = (env) => (core ??= new Core(module, env));
