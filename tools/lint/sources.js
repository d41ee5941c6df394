// Chooses the source files that the linters and formatters read.
import { filesUnder } from "../build/files.js";

const EVERYTHING = [
  "wasm",
  "shim",
  "app",
  "plugin",
  "action",
  "tests",
  "tools",
  "eslint.config.js",
];

/** @typedef {{c: string[], js: string[], page: string[]}} Sources */

/**
 * @param {string[]} paths files and folders; none means all of the project
 * @returns {Sources}
 */
export function sources(paths) {
  const files = filesUnder(paths.length > 0 ? paths : EVERYTHING);
  return {
    c: files.filter((file) => /\.[ch]$/.test(file)),
    js: files.filter((file) => /\.(m?js|jsx)$/.test(file)),
    page: files.filter((file) => /\.(css|html)$/.test(file)),
  };
}
