// The HTTP surface: which path and method gets which status.
import assert from "node:assert/strict";
import { test } from "node:test";
import { notification, REGISTRY_TOOLS, request } from "../support/mcp.js";
import { suiteStack } from "../support/stack.js";

const stack = suiteStack();

test("/ describes the server", async () => {
  const { status, json } = await stack.mcp.http({ path: "/" });
  assert.equal(status, 200);
  assert.match(json.name, /casebook/i);
  assert.match(json.description, /\w/);
  assert.equal(json.endpoint, "/mcp");
  for (const name of REGISTRY_TOOLS) assert.ok(json.tools.includes(name), name);
});

for (const accept of [
  "*/*",
  "text/html",
  "text/event-stream",
  "application/json, text/event-stream",
]) {
  test(`POST /mcp gives plain JSON, with no handshake, for Accept: ${accept}`, async () => {
    const { status, headers, json } = await stack.mcp.post(request("ping"), { Accept: accept });
    assert.equal(status, 200);
    assert.deepEqual(json, { jsonrpc: "2.0", id: 1, result: {} });
    assert.equal(headers.get("Mcp-Session-Id"), null);
  });
}

for (const [name, headers] of [
  ["a session id is ignored", { "Mcp-Session-Id": "never-issued" }],
  ["a bare Bearer is no token", { Authorization: "Bearer" }],
  [
    "curl's default content type is accepted",
    { "Content-Type": "application/x-www-form-urlencoded" },
  ],
]) {
  test(name, async () => {
    assert.deepEqual((await stack.mcp.post(request("ping"), headers)).json.result, {});
  });
}

for (const method of ["GET", "DELETE", "PUT", "PATCH", "HEAD", "OPTIONS"]) {
  test(`${method} /mcp is 405, never a stream`, async () => {
    const response = await stack.mcp.http({ method, headers: { Accept: "text/event-stream" } });
    assert.equal(response.status, 405);
    assert.equal(response.headers.get("Allow"), "POST");
    assert.equal(response.text, "");
  });
}

for (const [method, path] of [
  ["GET", "/.well-known/oauth-authorization-server"],
  ["GET", "/.well-known/oauth-protected-resource/mcp"],
  ["POST", "/register"],
  ["GET", "/nowhere"],
  ["POST", "/mcp/more"],
]) {
  test(`${method} ${path} is 404 with a JSON error`, async () => {
    const { status, json } = await stack.mcp.http({ method, path });
    assert.equal(status, 404);
    assert.equal(typeof json.error, "string");
  });
}

for (const [name, body] of [
  ["a notification", notification("notifications/initialized")],
  ["an unknown notification", notification("notifications/unheard-of")],
  ["a null id", request("ping", {}, null)],
  ["a batch of notifications", [notification("notifications/initialized"), notification("ping")]],
]) {
  test(`${name} gets 202 and no body`, async () => {
    const { status, text } = await stack.mcp.post(body);
    assert.deepEqual({ status, text }, { status: 202, text: "" });
  });
}
