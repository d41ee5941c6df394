// `casebook` as a server: stdio, HTTP, and the folder that Historical KB MCP left.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CLI, workspace } from "../support/cli.js";
import { grant, hostFor } from "../support/hosts.js";
import { parseLines } from "../support/json-lines.js";
import { enterLoopbackNamespace } from "../support/loopback-namespace.js";
import { connect, dataOf, request, toolCall } from "../support/mcp.js";
import { startRegistry } from "../support/registry-mock.js";
import { SAMPLE_REGISTRY } from "../support/sample-registry.js";

enterLoopbackNamespace();

const lines = (...messages) =>
  messages
    .map((message) => (typeof message === "string" ? message : JSON.stringify(message)))
    .join("\r\n");
const repliesOf = ({ stdout }) => parseLines(stdout);

test("the official client has all 16 tools over stdio", async (t) => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI],
      env: workspace().env,
      stderr: "ignore",
    }),
  );
  t.after(() => client.close());
  assert.equal((await client.listTools()).tools.length, 16);
  const result = await client.callTool({
    name: "store_analysis",
    arguments: { data: { ticket_id: "A-1" } },
  });
  assert.equal(dataOf({ result }).action, "created");
});

test("stdio refuses what is past each limit, and carries on to the last line", async () => {
  const input = lines(
    "x".repeat(9 << 20),
    "[".repeat(100_000),
    Array.from({ length: 101 }, (_, id) => request("ping", {}, id)),
    toolCall("search_similar", { query: "q".repeat(100_001) }),
    toolCall("store_analysis", { data: { ticket_id: "A-1", summary: "s".repeat(2e6) } }),
    "",
    request("ping", {}, "last"),
  );
  const outcome = await workspace({ vars: { NODE_OPTIONS: "--max-old-space-size=64" } }).run(
    ["--transport", "stdio"],
    input,
  );
  const texts = repliesOf(outcome).map((reply) => JSON.stringify(reply));
  [/4 MiB/, /depth limit/, /-32600/, /query/, /summary is too long/, /"last"/].forEach(
    (want, index) => assert.match(texts[index], want),
  );
  assert.deepEqual([texts.length, outcome.status], [6, 0]);
  for (const line of outcome.stderr.trim().split("\n")) assert.ok(JSON.parse(line).level);
});

test("a request that is cancelled on stdio gets no late reply, and its id can be used again", async (t) => {
  const registry = await startRegistry(SAMPLE_REGISTRY);
  t.after(registry.stop);
  const { release } = registry.hold();
  const { env, cwd } = workspace({ vars: { CASEBOOK_REGISTRY_URL: registry.origin } });
  const child = spawn(process.execPath, [CLI], { env, cwd, stdio: ["pipe", "pipe", "ignore"] });
  const search = (id) => toolCall("search_cases", { query: "agent" }, id);
  const cancel = (requestId) => ({
    jsonrpc: "2.0",
    method: "notifications/cancelled",
    params: { requestId },
  });
  child.stdin.end(
    lines(
      ...[search(1), search("1"), [search(2), search(3)]],
      ...[cancel(1), cancel(3), cancel(4), cancel({})],
      ...[search(4), request("ping", {}, "ping")],
    ),
  );
  const ids = [];
  for await (const line of createInterface(child.stdout)) {
    ids.push(...[JSON.parse(line)].flat().map(({ id }) => id));
    release();
  }
  assert.deepEqual(ids.sort(), ["1", 2, 4, "ping"]);
});

test("on loopback no token is needed, but Host and Origin are checked", async (t) => {
  const host = await hostFor(t, "local");
  assert.equal((await connect(host.url).call("get_kb_stats")).total_records, 0);
  assert.equal(
    (await connect(host.url).post(request("ping"), { Origin: "https://evil.example" })).status,
    403,
  );
  const [response] = await once(
    get(host.origin, { headers: { Host: "evil.example" } }),
    "response",
  );
  assert.equal(response.resume().statusCode, 403);
  assert.equal((await host.mcp.post("x".repeat(9 << 20))).status, 413);
  const { json } = await host.mcp.http({ path: "/health" });
  assert.partialDeepStrictEqual(json, { status: "ok", registry: { source: "bundled" } });
});

test("with no token, only the server's own page and those listed may call, and no proxy", async (t) => {
  const vars = { CASEBOOK_ALLOWED_ORIGINS: "http://localhost:5173" };
  const { origin, mcp } = await hostFor(t, "local", { vars });
  for (const [headers, status] of [
    [{ Origin: origin }, 200],
    [{ Origin: "http://localhost:5173" }, 200],
    [{ Origin: "http://localhost:3000" }, 403],
    [{ Origin: "http://127.0.0.1:3000" }, 403],
    [{ "X-Forwarded-For": "192.0.2.1" }, 401],
  ])
    assert.equal((await mcp.http({ path: "/export", method: "POST", headers })).status, status);
});

const tokenIn = (printed) => /Bearer (\S+)"/.exec(printed)[1];
/** The statuses of a route for readers, and of one for admins. */
const statusesOf = ({ url }, token) =>
  Promise.all(
    ["/export", "/redact"].map(
      async (path) => (await connect(url, { token }).http({ path, method: "POST" })).status,
    ),
  );

test("on loopback the first member ends access without a token for good, and the owner gets back in", async (t) => {
  const cli = workspace();
  const host = await hostFor(t, "local", { folder: cli.folder });
  await cli.ok("member", "list", "--url", host.url);
  assert.deepEqual(await statusesOf(host), [200, 200]);
  const added = await cli.run(["member", "add", "ana", "--rights", "read", "--url", host.url]);
  assert.match(added.stderr, /--rights admin --local/);
  const ana = tokenIn(added.stdout);
  assert.deepEqual(await statusesOf(host), [401, 401]);
  assert.deepEqual(await statusesOf(host, ana), [200, 403]);
  await cli.ok("member", "revoke", "ana", "--local");
  const restarted = await hostFor(t, "local", { folder: cli.folder });
  for (const token of [ana, undefined])
    assert.deepEqual(await statusesOf(restarted, token), [401, 401]);
  const own = tokenIn(await cli.ok("member", "add", "me", "--rights", "admin", "--local"));
  assert.deepEqual(await statusesOf(restarted, own), [200, 200]);
});

test("on loopback a token list holds from the next request, even an empty or a broken one", async (t) => {
  const cli = workspace();
  const CASEBOOK_TOKENS_FILE = path.join(cli.cwd, ".casebook-tokens.json");
  const host = await hostFor(t, "local", { vars: { CASEBOOK_TOKENS_FILE } });
  const token = tokenIn(await cli.ok("token", "add", "ci", "--rights", "read"));
  assert.deepEqual(await statusesOf(host), [401, 401]);
  assert.deepEqual(await statusesOf(host, token), [200, 403]);
  await cli.ok("token", "revoke", "ci");
  assert.deepEqual(await statusesOf(host, token), [401, 401]);
  writeFileSync(CASEBOOK_TOKENS_FILE, "[");
  assert.deepEqual(await statusesOf(host), [503, 503]);
  const vars = { CASEBOOK_TOKENS: JSON.stringify([grant("ci", "red", "read")]) };
  const listed = await hostFor(t, "local", { vars });
  assert.deepEqual(
    [await statusesOf(listed), await statusesOf(listed, "ci")],
    [
      [401, 401],
      [200, 403],
    ],
  );
});

test("on another address a token is required", async (t) => {
  const vars = { MCP_HTTP_HOST: "0.0.0.0" };
  const { status, stderr } = await workspace({ vars }).run(["--transport", "http", "--port", "0"]);
  assert.deepEqual([status, /needs a token/.test(stderr)], [1, true]);
  const CASEBOOK_TOKENS = JSON.stringify([grant("laptop", "red", "write")]);
  const host = await hostFor(t, "local", { vars: { ...vars, CASEBOOK_TOKENS } });
  assert.equal((await connect(host.url).callRaw("get_kb_stats")).result.isError, true);
  assert.equal(
    (await connect(host.url, { token: "laptop" }).call("get_kb_stats")).total_records,
    0,
  );
});

test("the records of Historical KB MCP are taken in once, and its files left alone", async () => {
  const cli = workspace();
  const folder = path.join(cli.folder, "kb/records");
  const old = {
    ticket_id: "NEX-1",
    record_id: "kb-0123456789ab",
    summary: "né",
    created_at: 1600000000.25,
    updated_at: 1600000009.5,
  };
  const files = {
    "kb-0123456789ab.json": JSON.stringify({ ...old, labels: [1], component: null }, null, 2),
    "kb-0123456789ab.NEX-1.backup.json": JSON.stringify({
      ...old,
      summary: "older",
      updated_at: 1600000001,
    }),
    "kb-ffffffffffff.json": '{"ticket_id": "NEX-2", "summ',
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  const first = await cli.run(
    [],
    lines(
      toolCall("get_analysis", { ticket_id: "NEX-1" }),
      toolCall("delete_analysis", { ticket_id: "NEX-1" }),
    ),
  );
  assert.partialDeepStrictEqual(dataOf(repliesOf(first)[0]), {
    ...old,
    custom_fields: { labels: [1] },
  });
  assert.match(first.stderr, /kb-ffffffffffff.json/);
  assert.equal((await cli.json("stats")).total_records, 0);
  for (const [name, text] of Object.entries(files))
    assert.equal(readFileSync(path.join(folder, name), "utf8"), text);
});
