// One endpoint serves every protocol version, each by its own rules.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  connect,
  inProtocolVersion,
  LEGACY_VERSIONS,
  META,
  MODERN_VERSION,
  request,
  textOf,
  toolCall,
} from "../support/mcp.js";
import { suiteStack } from "../support/stack.js";

const stack = suiteStack();
const callerOn = (version) => connect(stack.worker.url, { version });
const clientInfo = { name: "test", version: "1" };
const initialize = async (protocolVersion) =>
  (await stack.mcp.rpc("initialize", { protocolVersion, capabilities: {}, clientInfo })).result;

function assertOpening({ capabilities, instructions }) {
  assert.equal(typeof capabilities.tools, "object");
  assert.doesNotMatch(JSON.stringify(capabilities), /"listChanged":true/);
  assert.match(instructions, /find_precedents/);
  assert.ok(instructions.length <= 4096, "Claude Code cuts longer instructions");
}

for (const version of LEGACY_VERSIONS) {
  describe(version, () => {
    test("initialize echoes it", async () => {
      const result = await initialize(version);
      assert.equal(result.protocolVersion, version);
      assert.equal(result.serverInfo.name, "casebook-mcp");
      assert.match(result.serverInfo.version, /^\d+\.\d+\.\d+/);
      assertOpening(result);
    });

    test("ping is answered", async () => {
      assert.deepEqual((await callerOn(version).rpc("ping")).result, {});
    });

    for (const [method, params, code] of [
      ["nope", {}, -32601],
      ["resources/read", { uri: "casebook://nothing" }, -32002],
    ]) {
      test(`${method} fails with ${code} and HTTP 200`, async () => {
        assert.equal((await callerOn(version).rpc(method, params)).error.code, code);
      });
    }
  });
}

for (const version of [undefined, ...LEGACY_VERSIONS, MODERN_VERSION]) {
  describe(`a caller on ${version ?? "no named protocol version"}`, () => {
    test("gets the lists and the same case", async () => {
      const mcp = callerOn(version);
      for (const list of ["tools", "resources", "prompts"]) {
        assert.ok((await mcp.rpc(`${list}/list`)).result[list][0].name, list);
      }
      const args = { id: "CB-0001" };
      assert.deepEqual(await mcp.call("get_case", args), await stack.mcp.call("get_case", args));
    });

    const asResult = version >= "2025-11-25";
    test(`learns of a bad argument by ${asResult ? "isError" : "-32602"}`, async () => {
      const reply = await callerOn(version).callRaw("search_cases", { query: " " });
      if (asResult) assert.equal(reply.result.isError, true);
      else assert.equal(reply.error.code, -32602);
      assert.match(
        asResult ? textOf(reply) : reply.error.message,
        /query must be a non-empty string/,
      );
    });

    test("learns of an unknown tool by -32602", async () => {
      const { json } = await callerOn(version).send(toolCall("burn", {}));
      assert.equal(json.error.code, -32602);
    });
  });
}

test("initialize without a version offers 2025-03-26", async () => {
  assert.equal((await initialize(undefined)).protocolVersion, "2025-03-26");
});

for (const asked of ["1999-01-01", MODERN_VERSION]) {
  test(`initialize for ${asked} offers a protocol version that has initialize`, async () => {
    assert.ok(LEGACY_VERSIONS.includes((await initialize(asked)).protocolVersion));
  });
}

test("an unsupported version header is 400", async () => {
  const { status } = await stack.mcp.post(request("ping"), {
    "MCP-Protocol-Version": "1999-01-01",
  });
  assert.equal(status, 400);
});

describe(MODERN_VERSION, () => {
  const getCase = toolCall("get_case", { id: "CB-0001" });
  const modern = (message) => inProtocolVersion(MODERN_VERSION, message);
  const post = ({ message, headers }) => stack.mcp.post(message, headers);

  function withHeader(name, value) {
    const sent = modern(getCase);
    if (value === undefined) delete sent.headers[name];
    else sent.headers[name] = value;
    return sent;
  }

  function withoutMeta(key) {
    const sent = modern(getCase);
    delete sent.message.params._meta[META + key];
    return sent;
  }

  test("server/discover opens", async () => {
    const { result } = await callerOn(MODERN_VERSION).rpc("server/discover");
    assert.ok(result.supportedVersions.includes(MODERN_VERSION));
    assertOpening(result);
  });

  for (const method of ["server/discover", "tools/list", "resources/list", "prompts/list"]) {
    test(`${method} is complete and carries cache hints`, async () => {
      const { result } = await callerOn(MODERN_VERSION).rpc(method);
      assert.equal(result.resultType, "complete");
      assert.ok(result.ttlMs >= 0);
      assert.match(result.cacheScope, method === "tools/list" ? /^private$/ : /^(private|public)$/);
    });
  }

  for (const [name, sent] of [
    ["a call", modern(getCase)],
    ["a failed call", modern(toolCall("get_case", { id: "nope" }))],
    ["a call with Mcp-Name in base64", withHeader("Mcp-Name", `=?base64?${btoa("get_case")}?=`)],
  ]) {
    test(`${name} is complete and names the server`, async () => {
      const { result } = (await post(sent)).json;
      assert.equal(result.resultType, "complete");
      assert.equal(result._meta[`${META}serverInfo`].name, "casebook-mcp");
    });
  }

  for (const [name, sent, status, code] of [
    ["no version in _meta", withoutMeta("protocolVersion"), 400, -32602],
    ["no capabilities in _meta", withoutMeta("clientCapabilities"), 400, -32602],
    ["no version header", withHeader("MCP-Protocol-Version"), 400, -32020],
    ["another version header", withHeader("MCP-Protocol-Version", "2025-11-25"), 400, -32020],
    ["no Mcp-Method", withHeader("Mcp-Method"), 400, -32020],
    ["another Mcp-Method", withHeader("Mcp-Method", "tools/list"), 400, -32020],
    ["no Mcp-Name", withHeader("Mcp-Name"), 400, -32020],
    ["another Mcp-Name", withHeader("Mcp-Name", "list_tags"), 400, -32020],
    ["broken base64 in Mcp-Name", withHeader("Mcp-Name", "=?base64?*?="), 400, -32020],
    ...["nope", "ping", "initialize", "logging/setLevel"].map((method) => [
      `the method ${method}`,
      modern(request(method)),
      404,
      -32601,
    ]),
  ]) {
    test(`${name} gives ${status} and ${code}`, async () => {
      const response = await post(sent);
      assert.deepEqual([response.status, response.json.error?.code], [status, code]);
    });
  }

  test("an unsupported version is told the supported ones", async () => {
    const { status, json } = await post(inProtocolVersion("2099-01-01", getCase));
    assert.deepEqual([status, json.error.code], [400, -32022]);
    assert.equal(json.error.data.requested, "2099-01-01");
    assert.ok(json.error.data.supported.includes(MODERN_VERSION));
  });

  test("an unknown resource is -32602, with its URI", async () => {
    const uri = "casebook://nothing";
    const { error } = (await post(modern(request("resources/read", { uri })))).json;
    assert.deepEqual([error.code, error.data.uri], [-32602, uri]);
  });
});
