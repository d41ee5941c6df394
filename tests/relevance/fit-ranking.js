// `node tools/build/run.js tests/relevance/fit-ranking.js score|verdict [--write]`: fits the weights
// of one file in wasm/search/rank. The verdict depends on the score, so it comes second.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../support/paths.js";
import { fitScore } from "./fit-score.js";
import { fitVerdict } from "./fit-verdict.js";

const ROW = /X\((\w+), (-?[\d.]+)F, (-?[\d.]+)F\) */g;
const FITS = { score: ["weights.h", fitScore], verdict: ["verdict_weights.h", fitVerdict] };

const [, , name, flag] = process.argv;
if (!Object.hasOwn(FITS, name)) {
  console.error(`Say which weights to fit: ${Object.keys(FITS).join(" or ")}.`);
  process.exit(2);
}
const [header, fit] = FITS[name];
const file = path.join(ROOT, "wasm/search/rank", header);
const text = readFileSync(file, "utf8");
const rows = await fit([...text.matchAll(ROW)].map((row) => row.slice(2).map(Number)));
const fitted = text.replace(ROW, (row, input) => {
  const numbers = rows.shift().map((number) => `${number.toFixed(2)}F`);
  return `X(${input}, ${numbers.join(", ")})`.padEnd(row.endsWith(" ") ? row.length : 0);
});
console.log(fitted);
if (flag === "--write") writeFileSync(file, fitted);
