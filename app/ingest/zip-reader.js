// A worker thread that gives a workbook's sheets as CSV, or the exports in another ZIP archive.
import { parentPort, workerData } from "node:worker_threads";
import { crc32 } from "node:zlib";
import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { isExport, isHidden } from "./import-files.js";
import { listedChecksums } from "./zip-directory.js";

const DAMAGED = "it is damaged, encrypted or packed by an unusual method";

/** @type {{ zip: Uint8Array, mostMegabytes: number }} */
const { zip, mostMegabytes } = workerData;

/** @param {unknown} cell */
function csvCell(cell) {
  // A date is stored as a fraction of a day, which is seldom a whole second.
  if (cell instanceof Date) return new Date(Math.round(+cell / 1000) * 1000).toISOString();
  return cell === null ? "" : `"${String(cell).replaceAll('"', '""')}"`;
}

async function sheets() {
  // A double would round a long id, and some writers put text where a number belongs.
  const parseNumber = (/** @type {string} */ text) =>
    /^\d+$/.test(text) || !Number.isFinite(Number(text)) ? text : Number(text);
  const workbook = await readWorkbook(new Uint8Array(zip).buffer, { trim: false, parseNumber });
  return workbook.map(({ sheet, data }) => ({
    name: sheet,
    isSheet: true,
    bytes: Buffer.from(data.map((row) => `${row.map(csvCell).join()}\n`).join("")),
  }));
}

/** @param {string} name */
const isWanted = (name) =>
  isExport(name) && !isHidden(name) && !/^(attachments|xl)\/|\.xlsx$/.test(name);

/** The exports, and what a workbook is made of. No entry is unpacked beyond the size that it states. */
function unpack() {
  let statedBytes = 0;
  const isTooLarge = () => statedBytes > mostMegabytes * 1e6;
  /** @type {string[]} */
  const names = [];
  let entries, checksums;
  try {
    checksums = listedChecksums(Buffer.from(zip.buffer, zip.byteOffset, zip.length));
    entries = unzipSync(zip, {
      filter({ name, originalSize }) {
        names.push(name);
        const isRead = isWanted(name) || /\.(xml|rels)$/.test(name);
        if (isRead) statedBytes += originalSize;
        return isRead && !isTooLarge();
      },
    });
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  if (isTooLarge()) throw new Error(`it unpacks to over ${mostMegabytes} MB`);
  const listed = new Map(names.map((name, at) => [name, checksums[at]]));
  const differs = Object.keys(entries).some((name) => crc32(entries[name]) !== listed.get(name));
  if (differs || !names.length || names.length !== checksums.length) throw new Error(DAMAGED);
  return entries;
}

const entries = unpack();
parentPort?.postMessage(
  "xl/workbook.xml" in entries
    ? await sheets().catch((cause) => {
        throw new Error("its sheets are malformed; save it again, or as CSV", { cause });
      })
    : Object.entries(entries).flatMap(([name, bytes]) => (isWanted(name) ? { name, bytes } : [])),
);
