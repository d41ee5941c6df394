// What the mock trackers share: a loopback server that keeps its requests and can be made to fail.
import { text } from "node:stream/consumers";
import { listen } from "./loopback-server.js";

/** Each is a reply, or what happens to the connection instead. */
export const FAULTS = {
  throttled: { status: 429, headers: { "Retry-After": "0" }, body: { message: "Slow down" } },
  unavailable: { status: 503, headers: { "Retry-After": "0" }, body: "<html>Upkeep</html>" },
  broken: { status: 500, body: { errorMessages: ["Internal server error"] } },
  gateway: { status: 502, body: "<html>Bad gateway</html>" },
  dropped: { drop: true },
  cutShort: { cut: true },
};

/**
 * `answer` gives `{status, headers, body}` for a request. The mock's `fault`, if set, may give a
 * reply in its place, and its `now` is the time that replies carry.
 */
export async function startTracker(answer) {
  const mock = { requests: [], fault: undefined, now: () => Date.now() };
  const server = await listen(async (incoming, response) => {
    const request = {
      url: new URL(incoming.url, mock.origin),
      headers: incoming.headers,
      body: await text(incoming).catch(() => ""),
      at: mock.now(),
    };
    const fault = await mock.fault?.(request, mock.requests.length);
    mock.requests.push(request);
    if (fault?.drop) return response.destroy();
    const date = new Date(mock.now()).toUTCString();
    const { status = 200, headers, body = "" } = fault?.status ? fault : await answer(request);
    const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
    response.writeHead(status, { Date: date, "Content-Length": bytes.length, ...headers });
    if (!fault?.cut) return response.end(bytes);
    response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
  });
  return Object.assign(mock, server);
}

/** A token that no scanner takes for a real one. */
export const madeUpToken = (name) => ["made", "up", name, "0123456789"].join("-");
