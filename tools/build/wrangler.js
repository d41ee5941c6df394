// Runs wrangler under a suitable Node.
import { runNode } from "../setup/node.js";
import { packageCommand } from "../setup/paths.js";

// Unless the user says otherwise, starting up contacts nobody.
const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

/** @param {string[]} args */
export async function wrangler(args) {
  const unset = Object.entries(OFFLINE).filter(([name]) => !(name in process.env));
  await runNode([packageCommand("wrangler"), ...args], Object.fromEntries(unset));
}
