// Bytes as C source, for the scripts in tools/generate.

const BYTES_A_LINE = 24;

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function byteArray(name, bytes) {
  let lines = "";
  for (let at = 0; at < bytes.length; at += BYTES_A_LINE) {
    lines += `${bytes.subarray(at, at + BYTES_A_LINE).join(",")},\n`;
  }
  return `static const unsigned char ${name}[] = {\n${lines}};\n`;
}
