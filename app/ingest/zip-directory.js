// What a ZIP archive's directory says of its entries. The library neither checks nor gives this.

// Offsets within each kind of record, from PKWARE's APPNOTE.TXT.
const END = { mark: "PK\x05\x06", directory: 16 };
const LOCATOR_64 = { mark: "PK\x06\x07", bytes: 20, end: 8 };
const END_64 = { directory: 48 };
const ENTRY = { mark: "PK\x01\x02", crc: 16, lengths: [28, 30, 32], header: 42, name: 46 };
const HEADER = { lengths: [26], name: 30 };
const IN_EXTRA_FIELD = 0xffffffff;

/**
 * Throws if the directory cannot be read, or names an entry otherwise than its own header does.
 * @param {Buffer} zip
 * @returns {number[]} each entry's CRC-32, in order
 */
export function listedChecksums(zip) {
  const markAt = (/** @type {number} */ at) => zip.toString("latin1", at, at + 4);
  /** @type {(at: number, kind: typeof HEADER) => string} */
  const nameAt = (at, { name, lengths }) =>
    zip.toString("latin1", at + name, at + name + zip.readUInt16LE(at + lengths[0]));
  const end = zip.lastIndexOf(END.mark);
  const locator = end - LOCATOR_64.bytes;
  let at = zip.readUInt32LE(
    markAt(locator) === LOCATOR_64.mark
      ? zip.readUInt32LE(locator + LOCATOR_64.end) + END_64.directory
      : end + END.directory,
  );
  const checksums = [];
  while (markAt(at) === ENTRY.mark) {
    const [name, extra, comment] = ENTRY.lengths.map((offset) => zip.readUInt16LE(at + offset));
    const header = zip.readUInt32LE(at + ENTRY.header);
    if (header !== IN_EXTRA_FIELD && nameAt(header, HEADER) !== nameAt(at, ENTRY))
      throw new Error("an entry has two names");
    checksums.push(zip.readUInt32LE(at + ENTRY.crc));
    at += ENTRY.name + name + extra + comment;
  }
  return checksums;
}
