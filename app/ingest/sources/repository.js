// What git tells of the repository around a folder.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { openCore } from "../../../shim/node/open-core.js";

/**
 * @typedef {object} Repository
 * @property {string} root its working tree, or the folder of a bare one
 * @property {string} [ref] the branch to read, in place of HEAD
 * @property {string} name the same in every clone and fork
 * @property {string} remote the address of its remote, which may hold a password; or empty
 * @property {{ origin: string, repository: string }} pages where the remote's web pages are
 */

// That setting names a program, which a repository that was unpacked here could choose.
const SETTINGS = ["-c", "core.fsmonitor="];
// A partial clone would fetch what it lacks. An older git knows only the second way to forbid that.
const offline = () => ({ ...process.env, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" });

/** @param {unknown} error */
const cannotRun = (error) =>
  new Error(`git cannot be run (${Object(error).code}). Is it installed?`);

/**
 * @param {string} folder
 * @param {string[]} args
 * @returns {string} the output, without its last line break
 */
export function git(folder, ...args) {
  const words = ["-C", folder, ...SETTINGS, ...args];
  const { error, status, stdout, stderr } = spawnSync("git", words, {
    encoding: "utf8",
    maxBuffer: Infinity,
    env: offline(),
  });
  if (error) throw cannotRun(error);
  // A question that git answers with "no" has the status 1, and no output.
  if (status !== 0 && status !== 1)
    throw new Error(`git cannot read ${folder}: ${stderr.trim().replace(/^fatal: /, "")}`);
  return stdout.replace(/\n$/, "");
}

/**
 * Whether the file may have come with a clone.
 * @param {string} folder
 * @param {string} name
 */
export function isTracked(folder, name) {
  try {
    return git(folder, "ls-files", "--", `:(icase)${name}`) !== "";
  } catch {
    return false;
  }
}

/**
 * A long output, some lines at a time. It throws after the last of them if git has failed.
 * @param {string} folder
 * @param {string[]} args
 * @param {string} terminator of a line
 * @returns {AsyncGenerator<string[]>}
 */
export async function* gitOutput(folder, args, terminator, input = "") {
  const child = spawn("git", ["-C", folder, ...SETTINGS, ...args], { env: offline() });
  await once(child, "spawn").catch((error) => Promise.reject(cannotRun(error)));
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  // If git stops before it has read everything, its status tells why.
  child.stdin.on("error", () => {}).end(input);
  let unfinished = "";
  for await (const piece of child.stdout.setEncoding("utf8")) {
    const lines = piece.split(terminator);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    yield lines;
  }
  const [[status], complaint] = await ended;
  if (status !== 0) throw new Error(`git failed: ${complaint.trim()}`);
}

/**
 * A fork's issues are those of its upstream.
 * @param {string} folder
 */
function remoteOf(folder) {
  const names = git(folder, "remote").split("\n");
  const name = ["upstream", "origin"].find((usual) => names.includes(usual)) ?? names[0];
  return name && git(folder, "remote", "get-url", "--", name);
}

/**
 * Throws if the folder is in no repository.
 * @param {string} folder
 * @returns {Repository}
 */
export function openRepository(folder) {
  const hasTree = git(folder, "rev-parse", "--is-inside-work-tree") === "true";
  const root = path.resolve(
    git(folder, "rev-parse", hasTree ? "--show-toplevel" : "--absolute-git-dir"),
  );
  const remote = remoteOf(root);
  const pages = openCore({}).call("remote", { address: remote }).head;
  const name = path.basename(pages.repository || root, ".git").toLowerCase();
  return { root, name, remote, pages };
}

/** @type {Map<string, string>} by root, since git walks the whole history to tell */
const firstCommits = new Map();

/**
 * What its clones and forks share. It is empty before the first commit.
 * @param {Repository} repository
 */
export function firstCommit({ root }) {
  const first =
    firstCommits.get(root) ??
    git(root, "rev-list", "--max-parents=0", "--first-parent", "--ignore-missing", "HEAD", "--");
  firstCommits.set(root, first);
  return first;
}

/** @param {string} root */
export const isShallow = (root) => git(root, "rev-parse", "--is-shallow-repository") === "true";
