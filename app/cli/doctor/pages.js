// The pages of a SQLite file that may be damaged, as https://sqlite.org/fileformat2.html lays them
// out. Node's SQLite is built without the recovery extension, and so is SQLite's own wasm.
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";

const MAGIC = "SQLite format 3\0";
const USUAL_PAGE_BYTES = 4096;
const [LOG_HEADER_BYTES, FRAME_HEADER_BYTES] = [32, 24];

/**
 * What lies past the end of the file reads as zeros.
 * @param {number} fd
 * @param {number} at
 * @param {number} length
 */
function readAt(fd, at, length) {
  const bytes = Buffer.alloc(length);
  readSync(fd, bytes, 0, length, at);
  return bytes;
}

/**
 * Where the write-ahead log holds the last committed form of each page.
 * @param {number} fd
 * @param {number} pageBytes
 */
function indexLog(fd, pageBytes) {
  const header = readAt(fd, 0, LOG_HEADER_BYTES);
  const read = header[3] & 1 ? "readUInt32BE" : "readUInt32LE";
  let [first, second] = [0, 0];
  const add = (/** @type {Buffer} */ bytes) => {
    for (let at = 0; at < bytes.length; at += 8) {
      first = (first + bytes[read](at) + second) >>> 0;
      second = (second + bytes[read](at + 4) + first) >>> 0;
    }
  };
  add(header.subarray(0, 24));
  /** @type {[number, number][]} */
  const frames = [];
  let committed = 0;
  const frameBytes = FRAME_HEADER_BYTES + pageBytes;
  for (let at = LOG_HEADER_BYTES, { size } = fstatSync(fd); at + frameBytes <= size;) {
    const frame = readAt(fd, at, frameBytes);
    add(frame.subarray(0, 8));
    add(frame.subarray(FRAME_HEADER_BYTES));
    if (first !== frame.readUInt32BE(16) || second !== frame.readUInt32BE(20)) break;
    frames.push([frame.readUInt32BE(0), at + FRAME_HEADER_BYTES]);
    if (frame.readUInt32BE(4)) committed = frames.length;
    at += frameBytes;
  }
  return new Map(frames.slice(0, committed));
}

/** Closing it ends every lock that this process holds on the file. */
export class Pages {
  #fd;
  #logFd;
  #logged;

  /** @param {string} file */
  constructor(file) {
    this.#fd = openSync(file, "r");
    const header = readAt(this.#fd, 0, 100);
    const stated = header.readUInt16BE(16);
    const isSize = header.toString("latin1", 0, 16) === MAGIC && stated >= 512;
    this.size = isSize && !(stated & (stated - 1)) ? stated : USUAL_PAGE_BYTES;
    this.#logFd = existsSync(`${file}-wal`) ? openSync(`${file}-wal`, "r") : undefined;
    this.#logged = this.#logFd === undefined ? new Map() : indexLog(this.#logFd, this.size);
    this.count = Math.ceil(fstatSync(this.#fd).size / this.size);
    for (const number of this.#logged.keys()) this.count = Math.max(this.count, number);
    const first = this.read(1);
    this.hasHeader = first.toString("latin1", 0, 16) === MAGIC;
    this.isCut = this.hasHeader && first.readUInt32BE(28) > this.count;
    this.userVersion = this.hasHeader ? first.readInt32BE(60) : undefined;
  }

  has = (/** @type {number} */ number) => number >= 2 && number <= this.count;

  /** @param {number} number from 1 */
  read(number) {
    const at = this.#logged.get(number);
    return at
      ? readAt(Number(this.#logFd), at, this.size)
      : readAt(this.#fd, (number - 1) * this.size, this.size);
  }

  /**
   * @param {number} number
   * @returns {{ next: number, leaves: number[] } | undefined} if it reads as a trunk of the freelist
   */
  #trunk(number) {
    const page = this.read(number);
    const [next, count] = [page.readUInt32BE(0), page.readUInt32BE(4)];
    if ((next && !this.has(next)) || count > this.size / 4 - 2) return;
    const leaves = Array.from({ length: count }, (_, at) => page.readUInt32BE(8 + 4 * at));
    return leaves.every(this.has) && new Set(leaves).size === count ? { next, leaves } : undefined;
  }

  /** Whether it would do as the whole of a freelist. So would a page that was blanked. */
  mayBeLoneTrunk = (/** @type {number} */ number) => !this.read(number).readBigUInt64BE(0);

  /**
   * The free pages, which keep old rows. Where the list is broken, its trunks are known by their form.
   * @returns {{ free: Set<number>, whole: boolean }}
   */
  freelist() {
    const first = this.read(1);
    const free = new Set();
    let number = first.readUInt32BE(32);
    for (let trunk; this.has(number) && !free.has(number) && (trunk = this.#trunk(number));) {
      for (const page of [number, ...trunk.leaves]) free.add(page);
      number = trunk.next;
    }
    if (this.hasHeader && !number && free.size === first.readUInt32BE(36))
      return { free, whole: true };
    free.clear();
    for (number = 2; number <= this.count; number++) {
      const leaves = this.#trunk(number)?.leaves;
      if (leaves?.length) for (const page of [number, ...leaves]) free.add(page);
    }
    return { free, whole: false };
  }

  close() {
    closeSync(this.#fd);
    if (this.#logFd !== undefined) closeSync(this.#logFd);
  }
}
