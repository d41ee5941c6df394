// The model-labelled queries in labels/, of which a fixed third is kept out of all tuning.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

export const readLabels = (name) =>
  readFileSync(new URL(`labels/${name}`, import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => (name.endsWith(".jsonl") ? JSON.parse(line) : line));

export const isHeldOut = ({ id, query, shared }) => shared || crc32(id ?? query) % 3 === 0;
