// Keeps a data folder's files from other users of the machine, and out of git.
import {
  appendFileSync,
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { git } from "../ingest/sources/repository.js";

// The folder may hold the user's own files too, now or later, so ours are named.
const PATTERNS = [
  "casebook.sqlite*",
  "casebook.*.sqlite*",
  "members.sqlite*",
  "case-vectors.sqlite*",
  "registry.snapshot*",
];
const DATA_FILE = new RegExp(
  `^(${PATTERNS.join("|").replaceAll(".", "\\.").replaceAll("*", ".*")})$`,
);

/** @param {string} name of a file in a data folder */
export const isDataFile = (name) => DATA_FILE.test(name);

/** @param {string} place a folder, as a pattern from the root of what it is written for */
const patternsIn = (place) => PATTERNS.map((pattern) => `${place}/${pattern}`).join("\n");
const IGNORE_FILE = `# Casebook's knowledge base.\n/.gitignore\n${patternsIn("")}\n`;

/** @param {string} root */
const excludeFile = (root) =>
  path.resolve(root, git(root, "rev-parse", "--git-path", "info/exclude"));

/**
 * Keeps files out of git, without changing a file that git tracks.
 * @param {string} root
 * @param {string} patterns as in .gitignore
 */
export function exclude(root, patterns) {
  const file = excludeFile(root);
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, `\n${patterns}\n`);
}

/**
 * Undoes `exclude`.
 * @param {string} root
 * @param {string} patterns
 */
export function include(root, patterns) {
  const file = excludeFile(root);
  if (existsSync(file))
    writeFileSync(file, readFileSync(file, "latin1").replace(`\n\n${patterns}\n`, "\n"), "latin1");
}

/**
 * A .gitignore among the user's files would be theirs to edit and commit, so there git is told
 * through its own folder.
 * @param {string} folder
 * @param {string[]} names all that it holds
 */
function keepOutOfGit(folder, names) {
  const own = path.join(folder, ".gitignore");
  if (names.every(isDataFile)) return writeFileSync(own, IGNORE_FILE, { flag: "wx" });
  if (names.includes(".gitignore") && readFileSync(own, "utf8") === IGNORE_FILE) return;
  // A clone can bring a folder that poses as a repository, with settings of its own.
  const root = git(folder, "-c", "safe.bareRepository=explicit", "rev-parse", "--show-toplevel");
  const samples = PATTERNS.map((pattern) => pattern.replaceAll("*", "x"));
  const ignored = git(folder, "check-ignore", "--", ...samples).split("\n");
  if (ignored.length === samples.length) return;
  const place = path.relative(root, realpathSync.native(folder)).replaceAll(path.sep, "/");
  exclude(root, patternsIn(place && `/${place.replace(/[\\*?[]/g, "\\$&")}`));
}

/**
 * New files are private by the command's umask. This sees to those that are there already.
 * @param {string} folder
 */
export function keepPrivate(folder) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const files = names.filter(isDataFile).map((name) => path.join(folder, name));
  if (files.length === 0) return;
  const steps = files.map((file) => () => {
    const stats = lstatSync(file);
    if (stats.isFile() && stats.mode & 0o077) chmodSync(file, stats.mode & 0o700);
  });
  for (const step of [...steps, () => keepOutOfGit(folder, names)]) {
    try {
      step();
    } catch {
      // The folder is read-only or another user's, or is in no repository.
    }
  }
}
