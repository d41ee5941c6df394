// The frame of the encoder's model file: header, aligned sections, id and checksum.
// wasm/encoder/model.c reads it, and lists the sections in order.
import { createRequire } from "node:module";

const { createHash } = createRequire(import.meta.url)("node:crypto"); // As in cache.js.

/** Raise this with MODEL_VERSION in C whenever the same model would give other vectors. */
export const FORMAT_VERSION = 2;

const MAGIC = "CBEM";
const CHECKSUM_AT = 8;
const ID_AT = 16;
const SHAPE_AT = 24;
const ALIGNMENT = 16;

/**
 * Fletcher's two sums over the 32-bit words that follow the checksum.
 * @param {Iterable<Buffer>} pieces of the file, all but the last a whole number of words
 */
function checksums(pieces) {
  const sums = new Int32Array(2);
  let stored;
  for (const piece of pieces) {
    addWords(sums, stored ? piece : piece.subarray(ID_AT));
    stored ??= Buffer.from(piece.subarray(CHECKSUM_AT, ID_AT));
  }
  return { actual: Buffer.from(sums.buffer), stored };
}

/**
 * @param {Int32Array} sums
 * @param {Buffer} bytes
 */
function addWords(sums, { buffer, byteOffset, length }) {
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  let sum = sums[0];
  let sumOfSums = sums[1];
  for (let at = 0; at < words.length; at++) {
    sum = (sum + words[at]) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  sums[0] = sum;
  sums[1] = sumOfSums;
}

/**
 * Writes the checksum of a file's present content into it.
 * @param {Buffer<ArrayBuffer>} file
 */
export function addChecksum(file) {
  checksums([file]).actual.copy(file, CHECKSUM_AT);
  return file;
}

/** @param {Iterable<Buffer>} pieces */
export function isIntact(pieces) {
  const { actual, stored } = checksums(pieces);
  return stored !== undefined && actual.equals(stored);
}

/**
 * @param {number[]} shape the header's whole numbers, in the order of `ModelShape` in C
 * @param {number} epsilon
 * @param {ArrayBufferView[]} sections
 */
export function frame(shape, epsilon, sections) {
  const header = Buffer.alloc(SHAPE_AT + 4 * shape.length + 4);
  header.write(MAGIC);
  header.writeUInt32LE(FORMAT_VERSION, MAGIC.length);
  shape.forEach((value, i) => header.writeUInt32LE(value, SHAPE_AT + 4 * i));
  header.writeFloatLE(epsilon, header.length - 4);
  const file = Buffer.concat(
    [header, ...sections].flatMap(({ buffer, byteOffset, byteLength }) => [
      new Uint8Array(buffer, byteOffset, byteLength),
      new Uint8Array(-byteLength & (ALIGNMENT - 1)),
    ]),
  );
  createHash("sha256")
    .update(file)
    .digest()
    .copy(file, ID_AT, 0, SHAPE_AT - ID_AT);
  return addChecksum(file);
}
