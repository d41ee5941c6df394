// Calling the routes for members. A change is sent once, since a second would be refused.
import { existsSync } from "node:fs";
import { databaseFile, LOCAL_USER } from "../../shim/node/folder.js";
import { LocalMembers } from "../../shim/node/members.js";
import { openCore } from "../../shim/node/open-core.js";
import { ask } from "../reply.js";
import { sendOnce, serverRoot, tokenHeaders } from "./remote.js";
import { listedTokens } from "./token-list.js";

/** @import { Post } from "../../shim/common/core/abi.js" */

/**
 * @typedef {object} Credential
 * @property {string} id
 * @property {string} kind
 * @property {string} label
 * @property {string} rights
 * @property {number | null} expires_at
 * @property {string} made_by
 * @property {boolean} expired
 * @property {number | null} last_used_at
 */

/** @typedef {{ name: string, rights: string, state: string, credentials: Credential[] }} Member */

/**
 * @typedef {object} Listing
 * @property {string} team
 * @property {string} sign_in
 * @property {Member[]} members
 * @property {string | null} next
 * @property {{ tokens: { id: string, name: string, rights: string }[], other_teams: number }} token_list
 */

/** @param {string} url */
export const toServer = (url) => sendOnce(serverRoot(url), tokenHeaders(process.env));

/**
 * Whoever can write the folder's files is its admin, and needs no token.
 * @param {string} folder
 * @returns {Post}
 */
export const toFolder = (folder) => async (path, query, body) => {
  if (!existsSync(databaseFile(folder)))
    throw new Error(
      `There is no knowledge base in ${folder}. Set SI_DATA_DIR as its server has it.`,
    );
  const members = new LocalMembers(openCore(process.env), folder, LOCAL_USER.team);
  try {
    return await members.answer(LOCAL_USER, { path, query }, body, listedTokens() ?? []);
  } finally {
    members.close();
  }
};

/**
 * @param {Post} post
 * @param {string} route after /team/members
 * @param {object} [change]
 */
export const askMembers = (post, route, change) =>
  ask(post, `/team/members${route}`, JSON.stringify(change)).catch((error) => {
    if (error.status !== 401) throw error;
    throw new Error(
      "Set CASEBOOK_TOKEN to an admin's token that this server knows. For a data folder, --local needs none.",
    );
  });

/**
 * @param {Post} post
 * @returns {Promise<Listing>} all its pages as one
 */
export async function listMembers(post) {
  /** @type {Listing} */
  const listing = await askMembers(post, "");
  while (listing.next) {
    const { members, next } = await askMembers(post, `?after=${listing.next}`);
    listing.members.push(...members);
    listing.next = next;
  }
  return listing;
}
