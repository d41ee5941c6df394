// The bounds on what anonymous callers together can take of an isolate. The hosts' shared code runs
// in this process, where a test knows how far each request has come.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { runRequest } from "../../shim/common/core/run-request.js";
import { serveHttp } from "../../shim/common/http/http.js";
import { noteTeamRequest, pace } from "../../shim/common/http/pacing.js";
import { RateLimiter } from "../../shim/common/http/rate-limit.js";
import { Busy } from "../../shim/common/http/semaphore.js";
import { openCore } from "../../shim/node/open-core.js";
import { ADMIN, grant } from "../support/hosts.js";
import { request, toolCall } from "../support/mcp.js";
import { TEST_VARS } from "../support/worker.js";

const LARGE = JSON.stringify(request("ping")).padEnd(4_000_000);

const core = openCore(TEST_VARS);
const site = {
  core,
  limiter: new RateLimiter(),
  grants: [grant(ADMIN, "red", "admin")],
  askTeam: (caller, transport, message) => runRequest(core, transport, message, { caller }),
};

/** Starts a request, whose body is held back until `finish`. */
async function start(text, headers) {
  const held = Promise.withResolvers();
  const sent = { isRead: false, finish: () => (held.resolve(), sent.response) };
  async function* body() {
    sent.isRead = true;
    await held.promise;
    yield Buffer.from(text);
  }
  sent.response = serveHttp(
    site,
    {
      url: "http://localhost/mcp",
      method: "POST",
      headers: new Headers({ "Content-Length": text.length, ...headers }),
      body: body(),
    },
    "127.0.0.1",
  );
  await nextTurn();
  return sent;
}

const statusOf = async (sent) => (await (await sent).finish()).status;

test("a third large body waits for one of two to end, and small ones and teams do not", async (t) => {
  const [first, second, third] = [await start(LARGE), await start(LARGE), await start(LARGE)];
  const longQuery = toolCall("similar_failures", { description: "refund loop ".repeat(8000) });
  assert.equal(await statusOf(start(JSON.stringify(longQuery))), 200);
  assert.equal(await statusOf(start(LARGE, { Authorization: `Bearer ${ADMIN}` })), 200);
  assert.deepEqual([first.isRead, second.isRead, third.isRead], [true, true, false]);
  assert.deepEqual([await statusOf(first), await statusOf(third)], [200, 200]);

  const fourth = await start(LARGE);
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const refused = await start(LARGE);
  t.mock.timers.tick(21_000);
  const { status, headers } = await refused.response;
  assert.deepEqual([status, headers.get("Retry-After")], [429, "10"]);
  t.mock.timers.reset();
  assert.deepEqual([await statusOf(second), await statusOf(fourth)], [200, 200]);
});

test("an anonymous batch lets other requests in between its calls", async () => {
  const call = toolCall("similar_failures", { description: "refund loop" });
  let response;
  (await start(JSON.stringify(Array(50).fill(call)))).finish().then((one) => (response = one));
  let turns = 0;
  for (; !response; turns++) await nextTurn();
  assert.ok(turns >= 25, `${turns} turns of the event loop`);
  assert.equal((await response.json()).filter(({ result }) => result).length, 50);
});

test("calls are spaced out only while a team is active, and the queue has an end", (t) => {
  t.mock.timers.enable({ apis: ["Date", "setTimeout"], now: Date.now() + 61_000 });
  const atOnce = (count) => Array.from({ length: count }, () => pace(100)).filter((p) => !p).length;
  assert.equal(atOnce(100), 100);
  noteTeamRequest();
  assert.equal(atOnce(100), 4);
  assert.throws(() => atOnce(10_000), Busy);
  t.mock.timers.tick(61_000);
  assert.equal(atOnce(100), 100);
});
