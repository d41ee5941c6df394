// JSON-RPC framing: ids, malformed messages, batches and the limits on a body.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { dataOf, notification, request, toolCall } from "../support/mcp.js";
import { suiteStack } from "../support/stack.js";

const MAX_BODY_BYTES = 4 * 2 ** 20;
const PING = JSON.stringify(request("ping"));
const stack = suiteStack();

function assertError({ status, json }, want) {
  const { code, message } = json.error;
  assert.deepEqual({ status, id: json.id, code, message }, want);
}

for (const id of ['"init-a"', '"7"', '""', '"é🔥"', "0", "-3", "9007199254740993"]) {
  test(`the id ${id} comes back as it was sent`, async () => {
    const { text } = await stack.mcp.post(`{"jsonrpc":"2.0","id":${id},"method":"ping"}`);
    assert.equal(/"id":\s*("[^"]*"|[^,}\s]+)/.exec(text)[1], id);
  });
}

for (const [name, body] of [
  ["nothing", ""],
  ["prose", "hello"],
  ["a cut message", PING.slice(0, -5)],
  ["trailing junk", `${PING} junk`],
  ["two messages", PING + PING],
  ["a trailing comma", PING.replace("}", ",}")],
  ["bytes that are not text", Uint8Array.of(0xff, 0xfe, 0x00, 0x80)],
]) {
  test(`a body of ${name} is a parse error that gives its cause`, async () => {
    const response = await stack.mcp.post(body);
    assertError(response, { status: 400, id: null, code: -32700, message: "Parse error" });
    assert.match(JSON.stringify(response.json.error.data), /[a-z]+ [a-z]+/i);
  });
}

test("a byte-order mark and white space around a message are harmless", async () => {
  assert.deepEqual((await stack.mcp.post(`\uFEFF\r\n ${PING}\r\n`)).json.result, {});
});

for (const entry of [
  { id: 1, method: "ping" },
  { jsonrpc: "1.0", id: 1, method: "ping" },
  { jsonrpc: "2.0", id: 1 },
  { jsonrpc: "2.0", id: 1, method: 7 },
  { JSONRPC: "2.0", id: 1, METHOD: "ping" },
  42,
  null,
]) {
  test(`${JSON.stringify(entry)} is an invalid request`, async () => {
    const want = { status: 200, id: null, code: -32600, message: "Invalid request" };
    assertError(await stack.mcp.post(entry), want);
  });
}

for (const [message, code, text] of [
  [request("cases/burn"), -32601, "Method not found: cases/burn"],
  [toolCall("burn", {}), -32602, "Unknown tool: burn"],
  [toolCall("LIST_TAGS", {}), -32602, "Unknown tool: LIST_TAGS"],
  [toolCall("half \ud83d pair", {}), -32602, "Unknown tool: half \uFFFD pair"],
  ...[[], "text", 7, true, null].map((args) => [
    toolCall("list_tags", args),
    -32602,
    "Invalid params",
  ]),
]) {
  test(`${JSON.stringify(message.params ?? message.method)} gives ${code}`, async () => {
    assertError(await stack.mcp.post(message), { status: 200, id: 1, code, message: text });
  });
}

test("a NUL does not end a name", async () => {
  const { json } = await stack.mcp.post(toolCall("list_tags\0 and more", {}));
  assert.equal(json.error.code, -32602);
});

test("a call without params is refused", async () => {
  assert.equal((await stack.mcp.rpc("tools/call")).error.code, -32602);
});

describe("a batch", () => {
  const pings = (count) => Array.from({ length: count }, (_, id) => request("ping", {}, id));

  for (const size of [1, 100]) {
    test(`of ${size} gives an array, in order`, async () => {
      const { status, json } = await stack.mcp.post(pings(size));
      assert.equal(status, 200);
      assert.deepEqual(
        json,
        pings(size).map(({ id }) => ({ jsonrpc: "2.0", id, result: {} })),
      );
    });
  }

  for (const size of [0, 101]) {
    test(`of ${size} is refused whole`, async () => {
      const want = { status: 400, id: null, code: -32600, message: "Invalid Request" };
      assertError(await stack.mcp.post(pings(size)), want);
    });
  }

  test("carries on past a bad entry, and leaves out notifications", async () => {
    const { json } = await stack.mcp.post([
      request("nope", {}, "a"),
      notification("notifications/initialized"),
      [request("ping")],
      toolCall("get_case", { id: "CB-0002" }, "b"),
    ]);
    assert.deepEqual(
      json.map(({ id, error }) => [id, error?.code]),
      [
        ["a", -32601],
        [null, -32600],
        ["b", undefined],
      ],
    );
    assert.equal(dataOf(json[2]).caseNumber, "CB-0002");
  });
});

describe("limits", () => {
  const streamed = (text) =>
    stack.mcp.http({ method: "POST", duplex: "half", body: new Blob([text]).stream() });

  for (const [name, post] of [
    ["of known length", (text) => stack.mcp.post(text)],
    ["sent in chunks", streamed],
  ]) {
    test(`a body ${name} may have 4 MiB and no more`, async () => {
      assert.deepEqual((await post(PING.padEnd(MAX_BODY_BYTES))).json.result, {});
      const { status, json } = await post(PING.padEnd(MAX_BODY_BYTES + 1));
      assert.equal(status, 413);
      assert.match(JSON.stringify(json), /4 MiB|4194304/);
    });
  }

  // The message and its params are the first two levels.
  const nested = (depth) =>
    `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":${"[".repeat(depth - 2)}${"]".repeat(depth - 2)}}}`;

  for (const depth of [65, 500_000]) {
    test(`nesting ${depth} deep is refused, naming the limit`, async () => {
      const { status, text } = await stack.mcp.post(nested(depth));
      assert.equal(status, 400);
      assert.match(text, /\b64\b/);
    });
  }

  for (const [name, body] of [
    ["nesting 64 deep", nested(64)],
    ["brackets inside a string", request("ping", { x: `\\"${"[{".repeat(200)}` })],
  ]) {
    test(`${name} is served`, async () => {
      assert.deepEqual((await stack.mcp.post(body)).json.result, {});
    });
  }

  test("a body of two million values gets an answer, and so does the next request", async () => {
    const { status, json } = await stack.mcp.post(request("ping", { x: Array(2_000_000).fill(0) }));
    assert.ok([200, 400, 413].includes(status), `status ${status}`);
    assert.ok(json.result ?? json.error.message);
    assert.deepEqual((await stack.mcp.rpc("ping")).result, {});
  });
});
