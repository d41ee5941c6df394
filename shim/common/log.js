// The log: one line of JSON an event, on standard error. Never pass it a token or a user's text.

const LEVELS = ["info", "warning", "error", "critical"];
let least = 0;

/** @param {string} [name] as LOG_LEVEL gives it; an unknown one lets everything through */
export function setLogLevel(name = "") {
  least = LEVELS.findIndex((level) => level.startsWith(name.trim().toLowerCase()));
}

/**
 * @param {"info" | "warning" | "error"} level
 * @param {string} message
 * @param {Record<string, string | number | boolean>} [facts]
 */
export function log(level, message, facts = {}) {
  if (LEVELS.indexOf(level) < least) return;
  console.error(JSON.stringify({ time: new Date().toISOString(), level, message, ...facts }));
}
