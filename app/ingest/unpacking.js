// What a file holds, if its first bytes are those of gzip or of a ZIP archive, as a workbook's are.
import { once } from "node:events";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { Worker } from "node:worker_threads";
import { createGunzip } from "node:zlib";

/** @typedef {AsyncIterable<Uint8Array>} Pieces */

export const PIECE_BYTES = 256 * 1024;
const MOST_ZIP_MB = 250;
const MOST_HEAP_MB = 1024;

/**
 * @param {Pieces} stream
 * @param {string} mark
 * @param {(bytes: number) => void} [onRead]
 * @returns {Promise<[boolean, Pieces]>} whether it starts with the mark, and the whole of it
 */
async function peek(stream, mark, onRead) {
  const pieces = stream[Symbol.asyncIterator]();
  const first = await pieces.next();
  async function* whole() {
    for (let next = first; !next.done; next = await pieces.next()) {
      onRead?.(next.value.length);
      yield next.value;
    }
  }
  return [Buffer.from(first.value ?? "").toString("latin1", 0, mark.length) === mark, whole()];
}

/**
 * The size is counted as it is unpacked, since a small file can unpack to any size.
 * @param {Pieces} pieces
 * @param {number} megabytes
 * @param {string} kind of file
 */
export async function* bounded(pieces, megabytes, kind) {
  let bytes = 0;
  for await (const piece of pieces) {
    if ((bytes += piece.length) > megabytes * 1e6)
      throw new Error(`it holds over ${megabytes} MB, which is too much for ${kind}`);
    yield piece;
  }
}

/**
 * @param {Pieces} stream
 * @param {(bytes: number) => void} [onRead] counts the bytes as they are stored
 * @returns {AsyncGenerator<Uint8Array>}
 */
export async function* gunzipped(stream, onRead) {
  const [isGzip, stored] = await peek(stream, "\x1F\x8B", onRead);
  if (!isGzip) return yield* stored;
  try {
    // A failure reaches the loop that reads, so the callback has nothing to do.
    yield* pipeline(stored, createGunzip({ chunkSize: PIECE_BYTES }), () => {});
  } catch (cause) {
    throw new Error(`it cannot be unpacked: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @param {Uint8Array} bytes */
async function* inPieces(bytes) {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

/**
 * A workbook's sheets, an archive's exports, or else the file itself, without a name.
 * @param {Pieces} stream
 * @returns {Promise<{ name?: string, isSheet?: boolean, pieces: Pieces }[]>}
 */
export async function partsOf(stream) {
  const [isZip, pieces] = await peek(stream, "PK\x03\x04");
  if (!isZip) return [{ pieces }];
  const zip = await buffer(bounded(pieces, MOST_ZIP_MB, "a ZIP archive; unpack it first"));
  // A few cells that lie far apart make a sheet of billions, so the reader gets a heap of its own.
  const reader = new Worker(new URL("./zip-reader.js", import.meta.url), {
    workerData: { zip, mostMegabytes: MOST_ZIP_MB },
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB },
  });
  const [parts] = await once(reader, "message").catch((cause) => {
    const why = cause.code === "ERR_WORKER_OUT_OF_MEMORY" ? "it is too large" : cause.message;
    throw new Error(`it cannot be read as a workbook or an archive: ${why}`, { cause });
  });
  return parts.map((/** @type {{ bytes: Uint8Array }} */ { bytes, ...part }) => ({
    ...part,
    pieces: gunzipped(inPieces(bytes)),
  }));
}
