// Markdown files as the items that wasm/ingest/markdown/markdown.h describes.
import { createReadStream, existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import { decoded } from "../decoding.js";
import { bounded, gunzipped } from "../unpacking.js";
import { bytesOf, jsonLines } from "./finder.js";
import { endsOf } from "./long-text.js";
import { firstCommit, openRepository } from "./repository.js";

/** @import { Repository } from "./repository.js" */

const MOST_BYTES = 1_000_000;
const MOST_FILE_MB = 50;

/** @type {Map<string, Repository | undefined>} by folder */
const repositories = new Map();

/** @param {string} folder */
function repositoryOf(folder) {
  if (repositories.has(folder)) return repositories.get(folder);
  try {
    repositories.set(folder, openRepository(folder));
  } catch {
    // A document needs no repository.
    repositories.set(folder, undefined);
  }
  return repositories.get(folder);
}

/**
 * As many of the blocks as fit in `bytesLeft` bytes, from the first on.
 * @param {object[]} blocks
 * @param {number} bytesLeft
 */
function fitting(blocks, bytesLeft) {
  const end = blocks.findIndex((block) => (bytesLeft -= bytesOf(block)) < 0);
  return end < 0 ? blocks : blocks.slice(0, end);
}

/**
 * A pasted log can make a document too large for the core. Its start and its end tell the most.
 * @param {object[]} blocks
 */
function withoutMiddle(blocks) {
  if (fitting(blocks, MOST_BYTES).length === blocks.length) return blocks;
  const start = fitting(blocks, MOST_BYTES / 2);
  return [...start, ...fitting(blocks.toReversed(), MOST_BYTES / 2).reverse()];
}

/**
 * The file as one line of JSON, for the converter.
 * @param {string} file
 * @param {object} options
 * @param {"postmortem" | "any"} [options.takes]
 * @param {Repository} [options.within] its repository, if that is known
 * @param {string} [options.encoding]
 * @param {(warning: string) => void} [options.onGuess]
 * @param {(bytes: number) => void} [options.onRead]
 */
export async function* documentItem(file, { takes, within, onRead, ...decoding }) {
  const stored = bounded(gunzipped(createReadStream(file), onRead), MOST_FILE_MB, "a document");
  const text = (await buffer(decoded(stored, decoding))).toString();
  const ends = endsOf(text, MOST_BYTES).map(stripVTControlCharacters);
  // The parsers take a while to load, and an import of tickets needs none.
  const { parseMarkdown } = await import("./markdown-blocks.js");
  const parts = ends.map(parseMarkdown);
  const blocks = parts.flatMap((part) => part.blocks);
  const kept = withoutMiddle(blocks);
  const real = realpathSync.native(file);
  const repository = within ?? repositoryOf(path.dirname(real));
  const place = repository ? path.relative(repository.root, real) : real;
  const item = {
    path: place.replaceAll(path.sep, "/").replace(/\.gz$/i, "").normalize(),
    repository: repository?.name,
    remote: repository?.remote,
    first_commit: repository && firstCommit(repository),
    takes,
    front_matter: parts[0].frontMatter,
    markdown_blocks: kept,
    is_cut: ends.length > 1 || kept.length < blocks.length,
  };
  yield jsonLines([item]);
}

/**
 * A document's line again, with the answer to which of the stored documents that are like it have
 * lost their file. It is such a one, renamed.
 * @param {Uint8Array} line
 * @param {string} file
 * @param {string[]} places as the stored documents have them
 */
export function withMissingFiles(line, file, places) {
  const root = repositoryOf(path.dirname(realpathSync.native(file)))?.root;
  const isMissing = (/** @type {string} */ place) =>
    (root !== undefined || path.isAbsolute(place)) &&
    !["", ".gz"].some((ending) => existsSync(path.resolve(root ?? "", place + ending)));
  const record = JSON.parse(Buffer.from(line).toString());
  record._import.missing_files = places.filter(isMissing);
  return jsonLines([record]);
}
