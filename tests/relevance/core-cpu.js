// The CPU that the core spends on a warm call, measured in this process with no HTTP in the way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { runRequest } from "../../shim/common/core/run-request.js";
import { Core } from "../../shim/common/core/core.js";
import { dataOf, toolCall } from "../support/mcp.js";
import { ROOT } from "../support/paths.js";
import { startRegistry } from "../support/registry-mock.js";

const PASSES = 10;
const TRANSPORT = { http: true };

/** Asks `similar_failures` for each of `texts` in turn, over a registry that holds `content`. */
export async function warmCallCpu(content, texts) {
  const module = new WebAssembly.Module(readFileSync(path.join(ROOT, "dist/casebook.wasm")));
  const registry = await startRegistry(content);
  try {
    const core = new Core(module, { CASEBOOK_REGISTRY_URL: registry.origin });
    const messages = texts.map((description) =>
      Buffer.from(JSON.stringify(toolCall("similar_failures", { description }))),
    );
    // Loads the cases and their lessons, and lets the engine optimise the module.
    for (const message of [...messages, ...messages]) {
      const { body } = await runRequest(core, TRANSPORT, message);
      assert.match(dataOf(JSON.parse(Buffer.from(body))).source, /^live/);
    }
    const asked = registry.requests.length;
    const start = process.cpuUsage();
    for (let pass = 0; pass < PASSES; pass++) {
      for (const message of messages) await runRequest(core, TRANSPORT, message);
    }
    const { user, system } = process.cpuUsage(start);
    assert.equal(registry.requests.length, asked, "the calls were not warm");
    const calls = PASSES * messages.length;
    return { meanMs: (user + system) / 1000 / calls, calls };
  } finally {
    await registry.stop();
  }
}
