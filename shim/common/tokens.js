// Bearer tokens: who an Authorization header belongs to. Only hashes are ever kept.

/** @typedef {import("./abi.js").Caller & { team: string, sha256: string }} Grant */

export const RIGHTS = ["read", "write", "admin"];

/** @param {string} token */
export async function hashToken(token) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(token));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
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
 * @param {Grant[]} grants
 * @param {string | null} authorization
 * @returns {Promise<Grant | "none" | "wrong">}
 */
export async function identify(grants, authorization) {
  // Clients send a bare "Bearer" when their token's variable is unset.
  const token = authorization?.replace(/^\s*bearer(\s+|$)/i, "").trim();
  if (!token) return "none";
  // Comparing hashes leaks nothing of a token through timing.
  const hash = await hashToken(token);
  return grants.find((grant) => grant.sha256.toLowerCase() === hash) ?? "wrong";
}
