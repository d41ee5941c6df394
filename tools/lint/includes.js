// Checks that C's includes and JavaScript's imports point down, and that no files form a cycle.
import { posix } from "node:path";

const WORKER_ENTRY = "shim/worker/index.js";

/** Each layer, with those right below it. It may use those and whatever they may. */
const BELOW = new Map([
  ["host", ["precedents", "encoder", "ingest/sync", "members"]],
  ["ingest/sync", ["ingest/table"]],
  ["ingest/table", ["ingest/git"]],
  ["ingest/git", ["ingest/markdown", "secrets"]],
  ["ingest/markdown", ["ingest/tracker"]],
  ["ingest/tracker", ["ingest/ticket"]],
  ["ingest/ticket", ["kb/record"]],
  ["members", ["kb/store"]],
  ["precedents", ["registry", "kb/tools", "ingest/git"]],
  ["registry", ["search_tools"]],
  ["kb/tools", ["kb/routes"]],
  ["kb/routes", ["kb/merge", "search_tools"]],
  ["kb/merge", ["kb/fix"]],
  ["kb/fix", ["kb"]],
  ["search_tools", ["mcp", "search", "secrets"]],
  ["kb", ["kb/vectors", "search", "secrets"]],
  ["kb/vectors", ["kb/index"]],
  ["kb/index", ["kb/store", "kb/answer", "search/index"]],
  ["kb/store", ["kb/record"]],
  ["kb/answer", ["kb/record"]],
  ["kb/record", ["search/text", "call"]],
  ["search", ["search/rank"]],
  ["search/rank", ["search/query", "search/groups"]],
  ["search/groups", ["search/index"]],
  ["search/query", ["search/index"]],
  ["search/index", ["search/text", "call"]],
  ["search/text", ["search/trace"]],
  ["search/trace", ["base"]],
  ["mcp", ["call"]],
  ["call", ["base"]],
  ["encoder", ["base"]],
  ["secrets", ["base"]],
  ["base", []],

  [WORKER_ENTRY, ["app/auth", "app/ingest"]],
  ["app/auth", ["shim/worker"]],
  ["app/cli", ["app/investigator", "app/web", "tools/build", "tools/setup"]],
  ["action", ["app/client"]],
  ["app/investigator", ["app/client"]],
  ["app/web", ["app/client"]],
  ["app/client", ["app/model", "app/ingest"]],
  ["app/model", ["app"]],
  ["app/ingest", ["app"]],
  ["app", ["shim/node", "plugin/client"]],
  ["shim/worker", ["shim/common", "dist"]],
  ["shim/node", ["shim/common"]],
  ["shim/common", []],
  // Claude Code copies the plugin's folder alone.
  ["plugin/hooks", ["plugin/client"]],
  ["plugin/client", []],
]);

const INCLUDE = /^[ \t]*#\s*include\s*["<]([^">]+)/gm;
// Static, dynamic, or for a type in JSDoc. A name that is computed is matched as none.
const IMPORT = /\b(?:from |import |import\(\s*)["`]([^"`]+)|\bimport\(/g;

/** @param {string} file */
const isC = (file) => file.startsWith("wasm/");

/**
 * Each folder of wasm/ is a layer. Elsewhere, a layer includes its subfolders.
 * @param {string} file from the checkout's root
 */
const layerOf = (file) =>
  isC(file)
    ? posix.dirname(file.slice("wasm/".length))
    : posix.dirname(file).split("/", 2).join("/");

/**
 * @param {string} file
 * @param {string} name as an include or an import writes it
 * @returns {string | undefined} the file that it names, unless that is a library's
 */
function resolve(file, name) {
  if (!isC(file)) return name.startsWith(".") ? posix.join(file, "..", name) : undefined;
  const header = posix.join("wasm", name);
  return BELOW.has(layerOf(header)) ? header : undefined;
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {boolean}
 */
const reaches = (from, to) => from === to || (BELOW.get(from) ?? []).some((l) => reaches(l, to));

/**
 * @param {string} file
 * @param {string} [name]
 * @returns {string | undefined} what is wrong with using it
 */
function faultOf(file, name) {
  const layer = file === WORKER_ENTRY ? file : layerOf(file);
  if (!name) return "a computed import cannot be checked";
  if (/^(emscripten[/.]|wasi\/)/.test(name) && layer !== "host")
    return "only host knows Emscripten or WASI";
  if (isC(file) && name.split("/").includes("..")) return "name it from wasm/, without ..";
  const used = resolve(file, name);
  if (used && !reaches(layer, layerOf(used))) return `${layerOf(used)} is not below ${layer}`;
  return undefined;
}

/**
 * @param {string} file from the checkout's root
 * @param {string} source
 * @returns {string[]} a line for each fault
 */
export function includeFaults(file, source) {
  if (!BELOW.has(layerOf(file)))
    return [`${file}: its folder is not a layer in tools/lint/includes.js`];
  return [...source.matchAll(isC(file) ? INCLUDE : IMPORT)].flatMap(({ 1: name, index }) => {
    const fault = faultOf(file, name);
    const line = source.slice(0, index).split("\n").length;
    return fault ? [`${file}:${line}: uses ${name ?? "import()"}, but ${fault}`] : [];
  });
}

/**
 * A header and the .c file of its name count as one module. A type in JSDoc loads nothing, so it
 * makes no cycle.
 * @param {Map<string, string>} sources by their paths from the checkout's root
 * @returns {string[]} a line for each cycle
 */
export function includeCycles(sources) {
  /** @param {string} path */
  const moduleOf = (path) => path.replace(/^wasm\/|\.[ch]$/g, "");
  /** @type {Map<string, string[]>} */
  const uses = new Map();
  for (const [file, source] of sources) {
    const found = source.replace(/\/\*\*\s[^]*?\*\//g, "").matchAll(isC(file) ? INCLUDE : IMPORT);
    const used = [...found].flatMap(([, name = ""]) => resolve(file, name) ?? []);
    uses.set(moduleOf(file), [...(uses.get(moduleOf(file)) ?? []), ...used.map(moduleOf)]);
  }
  /** @type {string[]} */
  const cycles = [];
  const seen = new Set();
  /** @param {string[]} path */
  function visit(path) {
    const name = path[path.length - 1];
    seen.add(name);
    for (const next of new Set(uses.get(name))) {
      if (next !== name && path.includes(next)) {
        cycles.push(`A cycle: ${[...path.slice(path.indexOf(next)), next].join(" -> ")}`);
      } else if (!seen.has(next)) visit([...path, next]);
    }
  }
  for (const name of uses.keys()) if (!seen.has(name)) visit([name]);
  return cycles;
}
