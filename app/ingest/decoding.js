// Bytes to text: jschardet names the encoding, unless the user has, and iconv-lite decodes it.
// Both are slow to load, and plain ASCII needs neither.
import { isAscii } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { UsageError } from "../terminal.js";

/**
 * @typedef {object} Decoding
 * @property {string} [encoding] as --encoding gives it
 * @property {(warning: string) => void} [onGuess] for an encoding that only statistics can tell
 */

// Each further candidate takes some short texts away from these.
const CANDIDATES = `utf-8 utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 cp1253 cp1254 cp1255
  cp1256 cp874 cp932 euc-jis-2004 gb18030 big5hkscs cp949`.split(/\s+/);
const WINDOW_BYTES = 1024 * 1024;

const CORRECTION = "--encoding can correct that";
const NOT_TEXT =
  "it is not text; tickets are read from CSV, JSON and .xlsx, and documents from Markdown";

/** @param {string | undefined} encoding */
export function checkEncoding(encoding) {
  try {
    new TextDecoder(encoding);
  } catch {
    throw new UsageError(
      `--encoding "${encoding}" is unknown. Use one such as utf-8, utf-16le, windows-1251 or shift_jis.`,
    );
  }
}

/**
 * The detector weighs only the start of what it is shown, so long runs of ASCII are left out. So
 * are the first two letters, for which it would take "BMW" for a bitmap, and the zeros of a pasted
 * log, for which it would take the whole file for UTF-16.
 * @param {Buffer} bytes
 * @param {boolean} opensWithZeros
 */
function excerpt(bytes, opensWithZeros) {
  const text = bytes
    .toString("latin1")
    .replaceAll("\0", opensWithZeros ? "\0" : "")
    .replace(/(?<=[\t-~]{16})[\t-~]{32}(?=[\t-~]{16})/g, "");
  return Buffer.from(text.replace(/^\w\w/, "  "), "latin1");
}

/**
 * @param {Buffer} bytes
 * @param {boolean} opensWithZeros
 * @param {Decoding["onGuess"]} onGuess
 */
async function detected(bytes, opensWithZeros, onGuess) {
  const { detect } = await import("jschardet");
  const { encoding } = detect(excerpt(bytes, opensWithZeros), { detectEncodings: CANDIDATES });
  if (encoding === null) throw new Error(NOT_TEXT);
  if (/^utf-16-/i.test(encoding))
    onGuess?.(`it has no byte-order mark, and was read as ${encoding}; ${CORRECTION}`);
  // With a mark, both byte orders have one name, by which the decoder means little-endian.
  if (/^utf/i.test(encoding))
    return encoding === "UTF-16" && bytes[0] === 0xfe ? "utf-16be" : encoding;
  // One stray byte makes the detector give up UTF-8, which would garble every other accent.
  const beyondAscii = bytes.toString().replace(/\p{ASCII}+/gu, "");
  const isDamaged = beyondAscii.replaceAll("\uFFFD", "").length * 2 >= beyondAscii.length;
  onGuess?.(
    isDamaged
      ? "it is UTF-8 with stray bytes of another encoding; save it again as UTF-8"
      : `it is not valid UTF-8, and was read as ${encoding}; ${CORRECTION}`,
  );
  return isDamaged ? "utf-8" : encoding;
}

/**
 * A stream as UTF-8.
 * @param {AsyncIterable<Uint8Array> | Uint8Array[]} source
 * @param {Decoding & { fatal?: boolean }} options `fatal` throws at a byte that has no character
 * @returns {AsyncGenerator<Uint8Array>}
 */
export async function* decoded(source, { encoding, onGuess, fatal = true }) {
  /** @type {Uint8Array[]} from the first piece that is not ASCII, until there is a decoder */
  const held = [];
  let heldBytes = 0;
  /** @type {boolean | undefined} as Latin letters in UTF-16 do, which are ASCII bytes too */
  let opensWithZeros;
  /** @type {{ write(bytes: Buffer): string, end(): string | undefined } | undefined} */
  let decoder;
  const release = async (/** @type {boolean} */ isLast) => {
    const bytes = Buffer.concat(held.splice(0));
    encoding ??= await detected(bytes, opensWithZeros === true, onGuess);
    try {
      decoder ??= (await import("iconv-lite")).default.getDecoder(encoding, { fatal });
      return Buffer.from(decoder.write(bytes) + ((isLast && decoder.end()) || ""));
    } catch (cause) {
      throw new Error(`it is not valid ${encoding}; name its encoding with --encoding`, { cause });
    }
  };
  for await (const piece of source) {
    opensWithZeros ??= piece.subarray(0, 64).includes(0);
    if (!encoding && heldBytes === 0 && !opensWithZeros && isAscii(piece)) {
      yield piece;
    } else {
      held.push(piece);
      if ((heldBytes += piece.length) >= WINDOW_BYTES) yield release(false);
    }
  }
  if (heldBytes > 0) yield release(true);
}

/**
 * @param {Uint8Array} bytes one that the encoding does not allow becomes U+FFFD
 * @param {Decoding} [options]
 */
export async function decodeText(bytes, options) {
  return (await buffer(decoded([bytes], { ...options, fatal: false }))).toString();
}
