// MCP over standard input and output: one message a line.
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { failureReply } from "../common/http/http.js";

const NEWLINE = 10;
const MOST_IN_FLIGHT = 32;

/**
 * @param {AsyncIterable<Buffer>} input
 * @param {number} maxBytes
 * @returns {AsyncGenerator<Buffer | undefined>} undefined for a longer line, which is dropped
 */
export async function* readLines(input, maxBytes) {
  /** @type {Buffer[]} */
  let parts = [];
  let length = 0;
  for await (let chunk of input) {
    for (let end; chunk.length > 0; chunk = chunk.subarray(end + 1)) {
      const found = chunk.indexOf(NEWLINE);
      end = found < 0 ? chunk.length : found;
      const wasShort = length <= maxBytes;
      length += end;
      if (length <= maxBytes) parts.push(chunk.subarray(0, end));
      else if (wasShort) yield undefined;
      if (found < 0) continue;
      if (length <= maxBytes) yield Buffer.concat(parts);
      [parts, length] = [[], 0];
    }
  }
  if (length > 0 && length <= maxBytes) yield Buffer.concat(parts);
}

/** @param {Uint8Array} reply */
function send(reply) {
  if (reply.length > 0) process.stdout.write(Buffer.concat([reply, Buffer.of(NEWLINE)]));
}

/**
 * Serves until the input ends and every reply is written.
 * @param {import("./folder.js").Folder} folder
 * @param {import("../common/core/abi.js").Caller} [caller] without one, the tools are the public ones
 */
export async function serveStdio({ core, team }, caller) {
  /** @type {import("../common/core/abi.js").Transport} */
  const transport = {};
  /** @param {Buffer} line */
  async function answer(line) {
    try {
      const { version, body } = await team.answer(caller, transport, line);
      if (version) transport.version = version;
      send(body);
    } catch (error) {
      send(failureReply(core, error, transport.version, line));
    }
  }

  const inFlight = new Set();
  for await (const line of readLines(process.stdin, core.settings.maxMessageBytes)) {
    if (!line) send(core.call("refuse", { reason: "size", version: transport.version }).body);
    if (!line?.some((byte) => byte > 32)) continue;
    const task = answer(line).finally(() => inFlight.delete(task));
    inFlight.add(task);
    // Messages are answered in order, but one that waits for the registry holds up no other.
    await Promise.race([task, setImmediate()]);
    if (inFlight.size >= MOST_IN_FLIGHT) await Promise.race(inFlight);
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }
  await Promise.all(inFlight);
}
