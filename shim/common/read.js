// Reading a body whose sender cannot be trusted to stop.

/**
 * @param {Request | Response} source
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
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(total);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
