// Reads a large file through one small buffer, since fresh memory costs more than the reading does.
import { closeSync, openSync, readSync } from "node:fs";

/**
 * @param {string} file
 * @returns {Generator<Buffer>} each piece lasts until the next is asked for
 */
export function* piecesOf(file) {
  const buffer = Buffer.alloc(1 << 18);
  const descriptor = openSync(file, "r");
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
