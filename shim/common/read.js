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
 * @param {{ body: AsyncIterable<Uint8Array> | null }} source such as a Request or a Response
 * @param {number} maxBytes
 * @returns {Promise<Uint8Array | undefined>} undefined as soon as it proves larger than `maxBytes`
 */
export async function readBounded(source, maxBytes) {
  const chunks = [];
  let total = 0;
  for await (const chunk of source.body ?? []) {
    total += chunk.length;
    if (total > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}
