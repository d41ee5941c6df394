// Writes the tables of wasm/base/unicode.c from the Unicode data that Node carries.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";

// In the order of CharClass. The first pattern that matches decides, from the end.
const CLASSES = [
  /^/u,
  /[\p{L}\p{M}\p{Nl}]/u,
  /[\p{Lu}\p{Lt}]/u,
  /\p{Nd}/u,
  // Marks that writers often leave out, and invisible ones; the vowel signs of Indic scripts stay.
  /(?=[\p{M}\p{Cf}\p{Lm}])(?!\u200b)[\p{sc=Inherited}\p{Cf}\u0591-\u05c7\u0610-\u065f\uff9e\uff9f]/u,
];
const ACCENT = 4;
const UNSPACED = 5;
const UNSPACED_SCRIPTS =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ]/u;

/** Letters that Unicode does not take apart, but that people type without their stroke. */
const PLAIN = new Map(
  Object.entries({ ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", ı: "i", ς: "σ" }),
);

/** @param {string} char */
function classOf(char) {
  const found = CLASSES.findLastIndex((pattern) => pattern.test(char));
  return found === 1 && UNSPACED_SCRIPTS.test(char) ? UNSPACED : found;
}

/** @param {string} char */
function fold(char) {
  if (/\p{sc=Hangul}/u.test(char)) return char;
  return [...char.normalize("NFKD").toLowerCase()]
    .filter((part) => ![0, ACCENT].includes(classOf(part)))
    .map((part) => PLAIN.get(part) ?? part)
    .join("");
}

/** @type {Record<string, number[]>} */
const tables = {
  class_runs: [],
  fold_codes: [],
  fold_starts: [0],
  fold_bytes: [],
  upper_codes: [],
  lower_codes: [],
};

// Nothing past the fourth plane is a letter.
for (let code = 0, previous = -1; code <= 0x40000; code++) {
  const char = String.fromCodePoint(code);
  const kind = classOf(char);
  if (kind !== previous) tables.class_runs.push(code * 8 + kind);
  previous = kind;
  if (code < 0x80 || kind === 0) continue;
  const folded = kind === ACCENT ? "" : fold(char);
  if (folded !== char) {
    tables.fold_codes.push(code);
    tables.fold_starts.push(tables.fold_bytes.push(...Buffer.from(folded)));
  }
  const lower = char === "ς" ? "σ" : char.toLowerCase();
  if (lower !== char) {
    tables.upper_codes.push(code);
    tables.lower_codes.push(Number(lower.codePointAt(0)));
  }
}

const arrays = Object.entries(tables).map(([name, values]) => {
  const bits = { fold_bytes: 8, fold_starts: 16 }[name] ?? 32;
  return `static const uint${bits}_t ${name}[] = {${values.join(",")}};\n`;
});
const version = createHash("sha256").update(arrays.join("")).digest().readUInt32LE();
writeFileSync(
  process.argv[2],
  `${arrays.join("")}static const uint32_t tables_version = ${version}U;\n`,
);
