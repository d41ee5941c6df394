// Requests through the environment's proxy. Unlike `fetch`, an agent can be given one without giving
// it to the whole process.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/**
 * @param {URL} url
 * @param {http.RequestOptions & { body?: string | Uint8Array }} options
 * @returns {Promise<http.IncomingMessage>}
 */
export async function send(url, { body, ...options }) {
  const request = (url.protocol === "http:" ? http : https).request(url, options).end(body);
  // A failure after the head is also the body's, and is reported there.
  request.on("error", () => {});
  return (await once(request, "response", { signal: options.signal }))[0];
}

/**
 * @param {URL} url
 * @param {NodeJS.ProcessEnv} proxyEnv
 * @param {boolean} [keepAlive]
 */
export const agentFor = ({ protocol }, proxyEnv, keepAlive) =>
  new (protocol === "http:" ? http : https).Agent(
    /** @type {http.AgentOptions} */ ({ proxyEnv, keepAlive }),
  );

/** @type {Record<string, http.Agent>} */
const agents = {};

/**
 * As `fetch`, but it follows no redirect. Plain http takes no proxy, which would read its token.
 * @param {string} address
 * @param {{ method?: string, headers?: HeadersInit, body?: string | Uint8Array, signal: AbortSignal }} init
 */
export async function proxiedFetch(address, init) {
  const url = new URL(address);
  const agent = (agents[url.protocol] ??= agentFor(
    url,
    url.protocol === "https:" ? process.env : {},
    true,
  ));
  const headers = {
    "user-agent": "casebook",
    "accept-encoding": "gzip",
    ...Object.fromEntries(new Headers(init.headers)),
  };
  const reply = await send(url, { ...init, agent, headers });
  const body =
    reply.headers["content-encoding"] === "gzip"
      ? pipeline(reply, createGunzip(), () => {})
      : reply;
  const status = Number(reply.statusCode);
  const stream = [204, 205, 304].includes(status)
    ? null
    : /** @type {any} */ (Readable.toWeb(body));
  return new Response(stream, { status, headers: /** @type {any} */ (reply.headers) });
}
