// HTTPS_PROXY, for everything that calls a tracker or a team's server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { proxiedFetch } from "../../plugin/client/proxy.js";
import { searchServer } from "../../plugin/client/search.js";
import { workspace } from "../support/cli.js";
import { SKIP_WAITS } from "../support/clocks.js";
import { listen } from "../support/loopback-server.js";
import { needsProxies, startRefusingProxy } from "../support/proxy-mock.js";
import { madeUpToken } from "../support/tracker-mock.js";

test("a sync, --url and the hook ask for a tunnel, and show no token", needsProxies, async (t) => {
  const { heads, origin } = await startRefusingProxy(t);
  const server = await listen((_, response) => response.end());
  t.after(server.stop);
  const url = server.origin.replace("http:", "https:");
  const token = madeUpToken("proxy");
  const HTTPS_PROXY = origin;
  const env = { HTTPS_PROXY, https_proxy: HTTPS_PROXY, NO_PROXY: "", no_proxy: "" };
  const cli = workspace({
    vars: { ...env, ...SKIP_WAITS, JIRA_TOKEN: token, CASEBOOK_TOKEN: token },
  });
  const assertAsked = (told) => {
    assert.match(told, /403/);
    assert.ok(!heads.join().includes(token));
    assert.match(heads.splice(0)[0], RegExp(`^CONNECT ${new URL(url).host} `));
  };
  for (const args of [
    ["sync", "jira", url],
    ["stats", "--url", url],
    ["member", "list", "--url", url],
  ])
    assertAsked((await cli.run(args)).stderr);
  t.mock.property(process, "env", env);
  assertAsked(await searchServer({ url, token, signal: t.signal }, "Stall").catch(String));
});

test("a compressed reply is unpacked", async (t) => {
  const server = await listen((_, response) =>
    response.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync("Stall")),
  );
  t.after(server.stop);
  assert.equal(await (await proxiedFetch(server.origin, { signal: t.signal })).text(), "Stall");
});
