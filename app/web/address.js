// The page's state is its address: #/SCREEN/ID?NAME=VALUE. A browser never sends that part.

/**
 * @typedef {object} Address
 * @property {string} screen
 * @property {string} id
 * @property {Record<string, string>} query
 */

const LONGEST_SHARED = 200;
const PASTED = "casebook-pasted-";

/** @returns {Address} */
export function currentAddress() {
  const [, screen = "", id = "", search] =
    /^#\/([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return {
    screen,
    // Unlike decodeURIComponent, this accepts a stray % in an address that was typed.
    id: new URLSearchParams(`id=${id.replace(/[+&]/g, encodeURIComponent)}`).get("id") ?? "",
    query: Object.fromEntries(new URLSearchParams(search)),
  };
}

/**
 * A link within the page. Empty values are left out.
 * @param {string} screen
 * @param {string} [id]
 * @param {Record<string, unknown>} [query]
 */
export function href(screen, id = "", query = {}) {
  const filled = Object.entries(query).filter(([, value]) => value);
  const search = new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
  return `#/${screen}${id && `/${encodeURIComponent(id)}`}${filled.length > 0 ? `?${search}` : ""}`;
}

/** @param {Address} address of any page of a list. Gives a link to its first. */
export const withoutOffset = ({ screen, id, query }) => href(screen, id, { ...query, offset: 0 });

/**
 * The address's values for a search text. A pasted log may hold secrets, so it stays in this tab
 * and out of the browser's history. Only a short line can be shared as a link.
 * @param {string} text
 */
export function textToQuery(text) {
  if (text.length <= LONGEST_SHARED && !text.includes("\n")) return { q: text };
  const pasted = Date.now().toString(36);
  const earlier = Object.keys(sessionStorage).filter((key) => key.startsWith(PASTED));
  for (const key of earlier.sort().slice(0, -9)) sessionStorage.removeItem(key);
  sessionStorage.setItem(PASTED + pasted, text);
  return { pasted };
}

/** @param {Address["query"]} query */
export const textOfQuery = ({ q, pasted }) => q ?? sessionStorage.getItem(PASTED + pasted) ?? "";
