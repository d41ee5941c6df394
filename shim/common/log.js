// The log: one line an event, on standard error. Never pass it a token or a user's text.

/**
 * @param {"info" | "warning" | "error"} level
 * @param {string} message
 * @param {Record<string, string | number | boolean>} [facts]
 */
export function log(level, message, facts = {}) {
  console.error(JSON.stringify({ level, message, ...facts }));
}
