// The knowledge base that a command acts on: a data folder, or a server.
import { dataFolder, openDataFolder } from "./data-folder.js";
import { tell } from "../terminal.js";

/** @import { Folder } from "../../shim/node/folder.js" */
/** @import { Post } from "../../shim/common/core/abi.js" */

/**
 * Names the target on standard error, and runs `work` on it.
 * @template T
 * @param {{ url?: string, writes?: boolean, encodes?: boolean, quiet?: boolean }} options
 * @param {(post: Post, folder?: Folder) => Promise<T>} work
 */
export async function withTarget({ url, writes = false, encodes = false, quiet }, work) {
  if (url !== undefined) {
    // Loading node:http takes longer than a local search does.
    const { remotePost, serverRoot, tokenHeaders } = await import("./remote.js");
    const root = serverRoot(url);
    if (!quiet) tell(`Server: ${root}`);
    return work(remotePost(root, tokenHeaders(process.env)));
  }
  if (!quiet) tell(`Data folder: ${dataFolder(process.env)}`);
  const folder = await openDataFolder(process.env, { writes, encodes, background: false });
  try {
    // No server may be running to finish a rebuild of the index. A full disk must not stop a read.
    await settle(folder).catch((error) => {
      if (writes) throw error;
    });
    const result = await work(folder.post, folder);
    await folder.embedder?.arrival;
    return result;
  } finally {
    await folder.close();
  }
}

/**
 * Does all the maintenance that needs no model.
 * @param {Folder} folder
 * @returns {Promise<number>} how many records lack a vector
 */
export async function settle({ team }) {
  for (;;) {
    const { more, pending } = await team.step(0);
    if (!more) return pending;
  }
}
