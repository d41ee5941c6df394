// Where the investigator looks for precedents: a server, or the data folder.
import { once } from "node:events";
import { hashToken } from "../../shim/common/http/tokens.js";
import { listenHttp } from "../../shim/node/http-server.js";
import { remotePost, sendOnce, serverRoot, tokenHeaders } from "../client/remote.js";
import { withTarget } from "../client/target.js";
import { ask } from "../reply.js";
import { newToken } from "../client/token-list.js";

/** @import { Post } from "../../shim/common/core/abi.js" */
/** @typedef {{ root: string, headers: Record<string, string>, post: Post }} Server */

const USUAL_SERVER = "http://localhost:8787";

/**
 * The server that is named, or else the one of `npm start` if that answers.
 * @param {{ url?: string, local?: boolean }} flags
 * @returns {Promise<string | undefined>} undefined for the data folder
 */
export async function chooseServer({ url, local }) {
  if (local) return undefined;
  const named = url ?? (process.env.CASEBOOK_MCP_URL || undefined);
  if (named !== undefined) return named;
  const health = await ask(sendOnce(USUAL_SERVER), "/health").catch(() => ({}));
  return health.registry && USUAL_SERVER;
}

/**
 * The agent is another process. It reaches a data folder over loopback, by a token that can only
 * read and that ends with `work`.
 * @template T
 * @param {string | undefined} url
 * @param {(server: Server) => Promise<T>} work
 */
export const withServer = (url, work) =>
  withTarget({ url, encodes: true }, async (post, folder) => {
    if (!folder)
      return work({ root: serverRoot(String(url)), headers: tokenHeaders(process.env), post });
    const token = newToken();
    const sha256 = await hashToken(token);
    const server = await listenHttp(folder, {
      host: "127.0.0.1",
      port: 0,
      listed: () => [{ name: "investigator", team: "local", rights: "read", sha256 }],
    });
    const root = `http://127.0.0.1:${Object(server.address()).port}`;
    const headers = { Authorization: `Bearer ${token}` };
    try {
      return await work({ root, headers, post: remotePost(root, headers) });
    } finally {
      server.close().closeAllConnections();
      await once(server, "close");
    }
  });
