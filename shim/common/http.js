// One HTTP request to its response. The core decides; this reads the body and keeps the counters.
import { converse } from "./converse.js";
import { log } from "./log.js";
import { readBounded } from "./read.js";

/** @import { Refusal } from "./abi.js" */
/** @import { Core } from "./core.js" */

/**
 * @typedef {object} Site
 * @property {Core} core
 * @property {import("./rate-limit.js").RateLimiter} limiter
 */

const JSON_TYPE = { "Content-Type": "application/json" };

/**
 * @param {number} status
 * @param {Record<string, string>} headers
 * @param {Uint8Array<ArrayBuffer>} body
 */
function respond(status, headers, body) {
  if (body.length === 0) return new Response(null, { status, headers });
  return new Response(body, { status, headers: { ...JSON_TYPE, ...headers } });
}

/**
 * @param {Site} site
 * @param {Request} request
 * @param {string} address the caller's IP address
 */
async function route({ core, limiter }, request, address) {
  const url = new URL(request.url);
  const { head, body } = core.call("route", {
    method: request.method,
    path: url.pathname,
    origin: request.headers.get("origin"),
    self: url.origin,
  });
  /** @param {Refusal} refusal */
  const refuse = (refusal) => {
    const reply = core.call("refuse", refusal);
    return respond(reply.head.status, { ...head.headers, ...reply.head.headers }, reply.body);
  };

  const limit = core.settings.rateLimit;
  const waitSeconds = head.counted ? limiter.take(address, limit) : 0;
  if (waitSeconds > 0) return refuse({ reason: "rate", limit, waitSeconds });
  if (head.status !== 0) return respond(head.status, head.headers, body);

  const message = await readBounded(request, core.settings.maxMessageBytes);
  if (!message) return refuse({ reason: "size" });
  const transport = {
    http: true,
    version: request.headers.get("mcp-protocol-version"),
    mcpMethod: request.headers.get("mcp-method"),
    mcpName: request.headers.get("mcp-name"),
  };
  const answer = await converse(core, transport, message);
  return respond(answer.status, head.headers, answer.body);
}

/**
 * @param {Site} site
 * @param {Request} request
 * @param {string} address the caller's IP address
 * @returns {Promise<Response>} never rejects
 */
export async function serveHttp(site, request, address) {
  try {
    return await route(site, request, address);
  } catch (error) {
    log("error", "A request failed", { cause: String(error) });
    const failure = { code: -32603, message: "Internal error. The server's log has the cause." };
    return Response.json({ jsonrpc: "2.0", id: null, error: failure }, { status: 500 });
  }
}
