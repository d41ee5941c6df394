// A loopback stand-in for the registry, which records its requests and can be made to misbehave.
import { EventEmitter, once } from "node:events";
import { pipeline, Readable } from "node:stream";
import { listen } from "./loopback-server.js";
import { healthyReply } from "./registry-replies.js";

const HUGE_MIB = 256;
const MOVED = "/moved";

const send = (response, status, type, body) =>
  response.writeHead(status, { "Content-Type": type }).end(body);

/** The first half of a body, ending inside a quoted cell or string. */
function firstHalf(body) {
  const opening = body.lastIndexOf(',"', body.length / 2);
  return body.slice(0, opening + 4);
}

/** A body that stays well formed, by way of white space, but is larger than an isolate. */
function* padded(body) {
  yield body;
  const mebibyte = Buffer.alloc(2 ** 20, "\n");
  for (let sent = 0; sent < HUGE_MIB; sent++) yield mebibyte;
}

/** Each mode answers in place of the healthy reply. */
const MODES = {
  healthy: (response, { type, body }) => send(response, 200, type, body),
  outage: (response) => send(response, 500, "application/json", '{"error":"Export failed."}'),
  hang: () => {},
  reset: (response) => response.destroy(),
  html: (response) =>
    send(response, 200, "text/html", "<!doctype html>\n<h1>Back soon, sorry</h1>\n<p>503, 1</p>"),
  empty: (response, { type }) => send(response, 200, type, ""),
  "no rows": (response, { type, body }, { route }) => {
    const hollow = { export: body.split("\n", 1)[0], search: '{"posts":[]}', tags: "[]" };
    send(response, 200, type, hollow[route]);
  },
  truncated: (response, { type, body }) => send(response, 200, type, firstHalf(body)),
  // What did arrive ends with a whole row, so only the transfer shows that there was more.
  dropped: (response, { type, body }) => {
    response.writeHead(200, { "Content-Type": type, "Content-Length": Buffer.byteLength(body) });
    response.write(body.slice(0, -1).split("\n", 2).join("\n"), () => response.destroy());
  },
  huge: (response, { type, body }) => {
    response.writeHead(200, { "Content-Type": type });
    pipeline(Readable.from(padded(body)), response, () => {});
  },
  redirect: (response, reply, { url }) => {
    if (url.startsWith(MOVED)) MODES.healthy(response, reply);
    else response.writeHead(308, { Location: MOVED + url }).end();
  },
};

/** Serves `content`: `posts`, `tags` and perhaps `csv`. Assign to `content` to publish a change. */
export async function startRegistry(content) {
  const arrivals = new EventEmitter();
  let modeOf = () => "healthy";
  let gate;

  const server = await listen(async ({ method, url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, server.origin);
    const route = pathname.replace(MOVED, "").replace(/^\/api\//, "");
    const seen = { method, url, headers, route, q: searchParams.get("q") ?? "" };
    registry.requests.push(seen);
    arrivals.emit("request");
    // workerd silently repeats a request that fails on a reused connection, which would spoil counts.
    response.setHeader("Connection", "close");
    await gate;
    const reply = method === "GET" && healthyReply(registry.content, route, seen.q);
    if (reply) MODES[modeOf(route)](response, reply, seen);
    else send(response, 404, "text/plain", "Not found");
  });

  const registry = {
    ...server,
    content,
    requests: [],
    /** How many requests `route` has had: "export", "search" or "tags". */
    count: (route) => registry.requests.filter((seen) => seen.route === route).length,
    /** Puts one route into a mode and heals the others; with no route, puts all into it. */
    setMode(mode, only) {
      if (!(mode in MODES)) throw new RangeError(`unknown registry mode: ${mode}`);
      modeOf = (route) => (!only || route === only ? mode : "healthy");
    },
    /** Keeps replies back until `release()`; `arrived` settles with the next request. */
    hold() {
      const { promise, resolve } = Promise.withResolvers();
      gate = promise;
      return { arrived: once(arrivals, "request"), release: resolve };
    },
  };
  return registry;
}
