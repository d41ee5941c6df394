// `casebook [--transport stdio|http]`
import { once } from "node:events";
import { log } from "../../../shim/common/log.js";
import { dataFolder, holdsBase, openDataFolder } from "../../client/data-folder.js";
import { LOCAL_USER } from "../../../shim/node/folder.js";
import { isLoopback, listenHttp } from "../../../shim/node/http-server.js";
import { serveStdio } from "../../../shim/node/stdio.js";
import { UsageError } from "../../terminal.js";
import { startCatchingUp } from "../catch-up.js";
import { listedTokens } from "../../client/token-list.js";

const USUAL_PORT = 8082;

/** @param {string | undefined} text */
const isPort = (text) => /^\d{1,5}$/.test(text?.trim() ?? "") && Number(text) < 65536;

/** @param {string | undefined} flag */
function portOf(flag) {
  if (flag !== undefined && !isPort(flag)) throw new UsageError("--port must be from 0 to 65535.");
  const text = flag ?? process.env.MCP_HTTP_PORT;
  if (text && !isPort(text)) log("warning", `MCP_HTTP_PORT is not a port; using ${USUAL_PORT}.`);
  return isPort(text) ? Number(text) : USUAL_PORT;
}

/** @param {{ transport?: string, host?: string, port?: string, "if-present"?: boolean }} options */
export async function run({ transport = "stdio", ...flags }) {
  if (transport !== "stdio" && transport !== "http")
    throw new UsageError("--transport must be stdio or http.");
  if (flags["if-present"] && transport === "http")
    throw new UsageError("--if-present goes with stdio.");
  const host = flags.host ?? (process.env.MCP_HTTP_HOST?.trim() || "127.0.0.1");
  const address = transport === "http" && { host, port: portOf(flags.port), listed: listedTokens };
  if (address && !listedTokens()?.length && !isLoopback(host)) {
    throw new Error(
      `Serving on ${host} needs a token. Run casebook token add NAME, or set CASEBOOK_TOKENS.`,
    );
  }
  const writes = !flags["if-present"] || holdsBase(dataFolder(process.env));
  const folder = await openDataFolder(process.env, { writes, encodes: writes });
  const facts = { folder: folder.location };
  const stopCatchingUp = startCatchingUp(folder);
  try {
    if (!address) {
      log("info", "Serving on standard input and output", facts);
      return await serveStdio(folder, writes ? LOCAL_USER : undefined);
    }
    const server = await listenHttp(folder, address);
    const { port } = Object(server.address());
    const url = `http://${host.includes(":") ? `[${host}]` : host}:${port}/mcp`;
    log("info", "Serving over HTTP", { url, ...facts });
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    server.close().closeAllConnections();
  } finally {
    await stopCatchingUp();
    await folder.close();
  }
}
