// Writes the Unicode tables of wasm/encoder/characters.c, from Node's own Unicode data.
import { writeFileSync } from "node:fs";

// The blocks whose characters BERT takes as a word each.
const IDEOGRAPH =
  /[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/u;

/** @type {[string, RegExp][]} The first that matches holds. */
const KINDS = [
  ["SPACE", /[\t\n\r\p{Z}]/u],
  ["DROPPED", /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\ufffd]/u],
  ["PUNCTUATION", /[\p{P}$+<=>^`|~]/u],
  ["IDEOGRAPH", IDEOGRAPH],
  ["ACCENT", /\p{Mn}/u],
  ["LATIN", /[\p{Script=Latin}0-9]/u],
  ["FOREIGN", /\p{L}/u],
  ["SYMBOL", /./su],
];
// C takes these apart by arithmetic.
const HANGUL_SYLLABLE = /[\uac00-\ud7a3]/u;

/**
 * A Spelling, with all its braces: gcc takes minutes to warn of thousands of missing ones.
 * @param {string} text
 */
const spelling = (text) => `{{${Array.from(text || "\0", (c) => c.codePointAt(0))}}}`;

/** @type {Record<string, string[]>} */
const tables = { kinds: [], lowered: [], bare: [] };
let lastKind;
for (let point = 0; point <= 0x10ffff; point++) {
  const character = String.fromCodePoint(point);
  const kind = KINDS.find(([, pattern]) => pattern.test(character))?.[0];
  if (kind !== lastKind) tables.kinds.push(`{${point}, CHARACTER_${kind}}`);
  lastKind = kind;
  const lowered = character.toLowerCase();
  if (lowered !== character) tables.lowered.push(`{${point}, ${spelling(lowered)}}`);
  const decomposed = character.normalize("NFD");
  if (decomposed !== character && kind !== "ACCENT" && !HANGUL_SYLLABLE.test(character)) {
    tables.bare.push(`{${point}, ${spelling(decomposed.replace(/\p{Mn}/gu, ""))}}`);
  }
}

writeFileSync(
  process.argv[2],
  `static const KindRun kind_runs[] = {\n${tables.kinds.join(",\n")}};
static const Mapping lowered[] = {\n${tables.lowered.join(",\n")}};
static const Mapping bare[] = {\n${tables.bare.join(",\n")}};\n`,
);
