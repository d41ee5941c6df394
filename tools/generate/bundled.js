// Writes the bundled cases and tags as C arrays of minified JSON: bundled.js OUT
import { readFileSync, writeFileSync } from "node:fs";
import { byteArray } from "../build/c-array.js";

/** @param {string} name a file in data/, less its extension */
function minified(name) {
  const file = `data/${name}.json`;
  const bytes = readFileSync(new URL(`../../${file}`, import.meta.url));
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return Buffer.from(JSON.stringify(JSON.parse(text)));
  } catch (error) {
    throw new Error(`${file} is not JSON in UTF-8`, { cause: error });
  }
}

/** @param {string} name */
const asArray = (name) => byteArray(`bundled_${name}_json`, minified(name));

const notice = "// Generated from data/ by tools/generate/bundled.js.\n";
writeFileSync(process.argv[2], notice + asArray("cases") + asArray("tags"));
