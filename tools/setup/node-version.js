// Which versions of Node will do. Every command asks this, so it imports nothing.

/**
 * Node 23 ended before node:sqlite had `setReturnArrays`, which 22 was given later.
 * @param {string} version
 */
export function suitsCasebook(version) {
  const [major, minor] = version.split(".").map(Number);
  return major > 23 || (major === 22 && minor >= 19);
}
