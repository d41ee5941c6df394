// Reading a body whose sender cannot be trusted to stop.

/** @param {Uint8Array[]} chunks */
export function joinBytes(chunks) {
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/**
 * As much of a Request or a Response as is read here.
 * @typedef {object} Source
 * @property {{ get: (name: string) => string | null }} headers
 * @property {AsyncIterable<Uint8Array> | null} body
 * @property {() => Promise<ArrayBuffer>} [arrayBuffer]
 */

/**
 * @param {Source} source
 * @param {number} maxBytes
 * @returns {Promise<Uint8Array | undefined>} undefined as soon as it proves larger than `maxBytes`
 */
export async function readBounded(source, maxBytes) {
  // HTTP holds a body to its stated length, unless it is compressed. A stream costs far more CPU.
  const stated = Number(source.headers.get("content-length") ?? Infinity);
  if (source.arrayBuffer && stated <= maxBytes && !source.headers.get("content-encoding")) {
    return new Uint8Array(await source.arrayBuffer());
  }
  const chunks = [];
  let total = 0;
  for await (const chunk of source.body ?? []) {
    total += chunk.length;
    if (total > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}
