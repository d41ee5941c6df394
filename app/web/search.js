// Searching. The weekly figures count a search once, however often this tab loads it.
import { withoutOffset } from "./address.js";
import { call } from "./server.js";

/**
 * @param {import("./context.js").Page} page whose address names the search
 * @param {string} tool
 * @param {object} args
 */
export async function search({ address, caller }, tool, args) {
  const key = `casebook-counted ${caller?.name} ${withoutOffset(address)}`;
  const reply = await call(tool, args, { "casebook/repeat": key in sessionStorage });
  sessionStorage.setItem(key, "");
  return reply;
}
