// Which web pages may call the endpoint, and the CORS headers that they need.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { request } from "../support/mcp.js";
import { suiteStack } from "../support/stack.js";

const LOOPBACK = [
  "http://localhost:5173",
  "http://localhost",
  "http://127.0.0.1:1",
  "http://[::1]:80",
];
const CLIENT_HEADERS = [
  "content-type",
  "authorization",
  "mcp-protocol-version",
  "mcp-method",
  "mcp-name",
];

for (const { setting, allowed, refused } of [
  {
    setting: undefined,
    allowed: LOOPBACK,
    refused: [
      "https://app.example",
      "http://localhost.example",
      "http://127.0.0.1.example",
      "null",
    ],
  },
  {
    setting: "https://app.example, https://ops.example:8443",
    allowed: ["https://app.example", "https://ops.example:8443", LOOPBACK[0]],
    refused: [
      "http://app.example",
      "https://app.example.test",
      "https://app.ex",
      "https://ops.example",
    ],
  },
  { setting: "*", allowed: ["https://any.example"], refused: [] },
]) {
  describe(`CASEBOOK_ALLOWED_ORIGINS ${setting ?? "unset"}`, () => {
    const stack = suiteStack({ vars: { CASEBOOK_ALLOWED_ORIGINS: setting } });
    const post = (Origin, body = request("ping")) => stack.mcp.post(body, { Origin });
    const preflight = (Origin) =>
      stack.mcp.http({
        method: "OPTIONS",
        headers: {
          Origin,
          "Access-Control-Request-Method": "POST",
          "Access-Control-Request-Headers": CLIENT_HEADERS.join(","),
        },
      });

    for (const origin of allowed) {
      test(`${origin} may call, and may read errors too`, async () => {
        const responses = [await preflight(origin), await post(origin), await post(origin, "{")];
        assert.deepEqual(
          responses.map(({ status }) => status),
          [204, 200, 400],
        );
        for (const { headers } of responses) {
          assert.equal(headers.get("Access-Control-Allow-Origin"), origin);
          assert.match(headers.get("Vary"), /origin/i);
        }
        const { headers } = responses[0];
        assert.match(headers.get("Access-Control-Allow-Methods"), /POST/);
        const names = headers.get("Access-Control-Allow-Headers").toLowerCase().split(/,\s*/);
        assert.deepEqual(
          CLIENT_HEADERS.filter((name) => !names.includes(name)),
          [],
        );
      });
    }

    for (const origin of refused) {
      test(`${origin} is refused, and told why`, async () => {
        for (const { status, headers, text } of [await preflight(origin), await post(origin)]) {
          assert.equal(status, 403);
          assert.equal(headers.get("Access-Control-Allow-Origin"), null);
          assert.match(text, /origin/i);
        }
      });
    }
  });
}
