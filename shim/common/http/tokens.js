// Bearer tokens: their forms, and the list of them in CASEBOOK_TOKENS. Only hashes are ever kept.

/** @typedef {import("../core/abi.js").TeamCaller & { sha256: string }} Grant */

export const RIGHTS = ["read", "write", "admin"];

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} token */
export async function hashToken(token) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(token));
  return hex(new Uint8Array(digest));
}

/**
 * @param {any} entry
 * @returns {string | undefined} what is wrong with it
 */
function flawOf(entry) {
  const blank = ["name", "team"].find(
    (key) => typeof entry?.[key] !== "string" || !entry[key].trim(),
  );
  if (blank) return `${blank} must be a non-empty string`;
  if (!RIGHTS.includes(entry.rights)) return `rights must be one of ${RIGHTS.join(", ")}`;
  if (!/^[0-9a-f]{64}$/i.test(entry.sha256)) return "sha256 must be 64 hex digits";
  return undefined;
}

/**
 * Reads a list such as CASEBOOK_TOKENS. No problem quotes it, in case it holds a token by mistake.
 * @param {unknown} list JSON text, or its value
 * @returns {{ grants: Grant[], problems: string[] }} the good entries, and a phrase for each other
 */
export function readGrants(list) {
  let entries = list ?? [];
  try {
    if (typeof entries === "string") entries = JSON.parse(entries.trim() || "[]");
  } catch {
    return { grants: [], problems: ["it is not valid JSON"] };
  }
  if (!Array.isArray(entries)) return { grants: [], problems: ["it is not a JSON array"] };
  const flaws = entries.map(flawOf);
  return {
    grants: entries.filter((_, index) => !flaws[index]),
    problems: flaws.flatMap((flaw, index) => (flaw ? [`entry ${index + 1}: ${flaw}`] : [])),
  };
}

/**
 * Clients send a bare "Bearer" when their token's variable is unset.
 * @param {string | null} authorization
 * @returns {string} empty if there is none
 */
export const bearerToken = (authorization) =>
  authorization?.replace(/^\s*bearer(\s+|$)/i, "").trim() ?? "";

/** @param {{ get(name: string): string | null }} headers whose cookie may name a browser's session */
export const sessionSecret = (headers) =>
  /(?:^|; *)__Host-casebook=(cbm_[0-9a-f]{64})/.exec(headers.get("cookie") ?? "")?.[1] ?? "";

/** @param {string} token is worth looking up only if it has the form of a member's */
export const isMemberToken = (token) => /^cbm_[0-9a-f]{64}$/.test(token);

/** @param {string} token likewise, for an OAuth access token */
export const isAccessToken = (token) => /^[0-9a-f]{32}:[\w-]{1,64}:[\w-]{1,64}$/.test(token);

/** @returns {Promise<import("../core/abi.js").Secret>} for a member's token, an invite or a cookie */
export async function newSecret() {
  const text = `cbm_${hex(crypto.getRandomValues(new Uint8Array(32)))}`;
  return { text, sha256: await hashToken(text) };
}
