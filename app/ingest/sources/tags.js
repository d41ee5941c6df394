// Tells a knowledge base which tags first contain each commit, as wasm/kb/store/release_rows.h has it.
import { createHash } from "node:crypto";
import { ask } from "../../reply.js";
import { counted, tell } from "../../terminal.js";
import { commitsIn } from "./git-log.js";
import { firstCommit, git, isShallow } from "./repository.js";

/** @import { Post } from "../../../shim/common/core/abi.js" */
/** @import { Repository } from "./repository.js" */

const HASH_DIGITS = 12;
const MOST_MERGED = 1000;
// Each hit reads all its repository's tags.
const MOST_TAGS = 10_000;
const PAGES = 256;
const REQUEST_CHARACTERS = 1_000_000;
const COPIED =
  /(?:cherry[- ]picked from commit|backport of(?: commit)?) ([\da-f]{12,})|^commit ([\da-f]{40}) upstream/gim;
const REVERTED = /^This reverts commit ([\da-f]{12,})/gm;
// What a backport or a forge adds to a subject.
const DECORATION = /^(\[[^\]]*\]\s*)+|(\s*\((#|GH-)\d+\))+$/g;

/**
 * A change, with its cherry-picks. The first tags of each are a set of bits.
 * @typedef {{ firsts: Set<bigint>, all: bigint, reverts: Change[] }} Change
 */

/**
 * Parents come before their children. To revert or pick a merge is to do so with all that it brought.
 * @param {Repository} repository
 * @param {string[]} heads
 */
async function readCommits(repository, heads) {
  const short = (/** @type {string} */ hash) => hash.slice(0, HASH_DIGITS);
  const commits = [];
  for await (const commit of commitsIn(repository, [
    "--ignore-missing",
    "--tags",
    ...heads,
    "--",
  ])) {
    const { git_commit: hash, parents, email, authored_at: time, message } = commit;
    const named = (/** @type {RegExp} */ pattern) =>
      [...message.matchAll(pattern)].map(([, a, b]) => short(a ?? b));
    commits.push({
      hash: short(hash),
      parents: parents.map(short),
      identity: `${email} ${time} ${message.split("\n", 1)[0].replace(DECORATION, "")}`,
      copied: named(COPIED),
      reverted: named(REVERTED),
      all: 0n,
      first: 0n,
    });
  }
  const merges = new Set(commits.flatMap(({ hash, parents }) => (parents[1] ? hash : [])));
  const brought = (/** @type {string} */ hash) =>
    merges.has(hash)
      ? git(repository.root, "rev-list", `--max-count=${MOST_MERGED}`, `${hash}^1..${hash}`, "--")
          .split("\n")
          .map(short)
      : hash;
  for (const commit of commits) {
    commit.copied = commit.copied.flatMap(brought);
    commit.reverted = commit.reverted.flatMap(brought);
  }
  return commits;
}

/** @typedef {Awaited<ReturnType<typeof readCommits>>} Commits */

/** @param {bigint} bits */
function placesIn(bits) {
  const digits = bits.toString(2);
  const places = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1))
    places.push(digits.length - 1 - at);
  return places;
}

/**
 * @param {string} root
 * @returns {[string, string][]} each one's name and the start of its commit's hash
 */
function listTags(root) {
  // An annotated tag's second line names its commit.
  const lines = git(root, "show-ref", "--tags", "--dereference").matchAll(
    /^(\w+) refs\/tags\/([^^\n]+)/gm,
  );
  const all = [...new Map([...lines].map(([, hash, name]) => [name, hash.slice(0, HASH_DIGITS)]))];
  const tags = all.length > MOST_TAGS ? all.filter(([name]) => /\d\.\d/.test(name)) : all;
  if (tags.length <= MOST_TAGS) return tags;
  tell(`warning: ${root}: it has over ${counted(MOST_TAGS, "release tag")}, so none is read`);
  return [];
}

/**
 * Hands the tags that contain each commit down to its parents, and notes `all` and the `first`.
 * @param {Commits} commits
 * @param {[string, string][]} listed
 */
function walk(commits, listed) {
  const tagsOf = Map.groupBy(listed, ([, hash]) => hash);
  /** @type {{ name: string, next: bigint }[]} the latest first, each with those right after it */
  const tags = [];
  /** @type {Map<string, { all: bigint, later: bigint, first?: bigint }>} */
  const waiting = new Map();
  for (const commit of commits.toReversed()) {
    const above = waiting.get(commit.hash) ?? { all: 0n, later: 0n };
    waiting.delete(commit.hash);
    let sets = above;
    for (const [name] of tagsOf.get(commit.hash) ?? []) {
      sets = { all: sets.all | (1n << BigInt(tags.length)), later: above.all };
      tags.push({ name, next: above.all & ~above.later });
    }
    for (const parent of commit.parents) {
      const { all, later } = waiting.get(parent) ?? sets;
      const isSame = all === sets.all && later === sets.later;
      waiting.set(parent, isSame ? sets : { all: all | sets.all, later: later | sets.later });
    }
    commit.all = sets.all;
    commit.first = sets.first ??= sets.all & ~sets.later;
  }
  return tags;
}

/**
 * @param {Commits} commits
 * @returns {Map<string, Change>} by hash
 */
function changesOf(commits) {
  /** @type {Map<string, Change>} */
  const byIdentity = new Map();
  /** @type {Map<string, Change>} */
  const byHash = new Map();
  for (const { hash, identity, first, all, reverted } of commits) {
    /** @type {Change} */
    const fresh = { firsts: new Set(), all, reverts: [] };
    const twin = byIdentity.get(identity);
    // To pick a change again after its revert undoes that.
    const undone = twin?.reverts.find((revert) => (all & ~revert.all) === 0n);
    const change = undone || !twin ? fresh : twin;
    undone?.reverts.push(change);
    change.firsts.add(first);
    byIdentity.set(identity, change);
    byHash.set(hash, change);
    for (const other of reverted) byHash.get(other)?.reverts.push(change);
  }
  // A backport may be read before its original.
  for (const { hash, first, copied } of commits) {
    const undoing = byHash.get(hash)?.reverts ?? [];
    for (const original of copied.flatMap((other) => byHash.get(other) ?? [])) {
      original.firsts.add(first);
      original.reverts = [...new Set([...original.reverts, ...undoing])];
      // A backport of several commits is not any one of them.
      if (copied.length === 1) byHash.set(hash, original);
    }
  }
  return byHash;
}

/**
 * @param {Commits} commits
 * @param {ReturnType<typeof walk>} tags
 * @param {string} state
 * @returns {[string, string][]} the page of tags comes last, since its state says that all is in
 */
function pagesOf(commits, tags, state) {
  /** @type {Map<bigint, string>} */
  const spelt = new Map();
  const spell = (/** @type {bigint} */ bits) => {
    if (!spelt.has(bits))
      spelt.set(
        bits,
        placesIn(bits)
          .map((at) => tags[at].name)
          .sort()
          .join(" "),
      );
    return spelt.get(bits);
  };
  /** @type {string[][]} */
  const pages = Array.from({ length: PAGES }, () => []);
  for (const [hash, change] of changesOf(commits)) {
    const steps = [];
    const met = new Set([change]);
    for (let step = [change]; step.length > 0;) {
      const firsts = step.flatMap(({ firsts }) => [...firsts].map(spell));
      steps.push(firsts.filter(Boolean).join("^"));
      step = step.flatMap(({ reverts }) => reverts).filter((each) => met.size < met.add(each).size);
    }
    pages[parseInt(hash.slice(0, 2), 16)].push(`${hash} ${steps.join(":")}\n`);
  }
  const lines = tags.map(({ name }) => [name]);
  for (const [at, { next }] of tags.entries())
    for (const later of placesIn(next)) lines[later].push(String(tags.length - 1 - at));
  const graph = [state, ...lines.reverse().map((words) => words.join(" "))].join("\n");
  /** @type {[string, string][]} */
  const named = pages.map((page, at) => [at.toString(16).padStart(2, "0"), page.sort().join("")]);
  return [...named, ["", graph]];
}

/**
 * @param {Post} post
 * @param {Repository} repository
 * @param {string[]} heads the commits that have been imported, with all before them
 * @param {{ all?: boolean }} options with `all`, it is sent even if it seems to be there
 */
export async function importTags(post, repository, heads, { all }) {
  const { root, pages, name } = repository;
  const key = pages.repository || `${name} ${firstCommit(repository)}`;
  const send = async (/** @type {[string, string][]} */ some) => {
    const body = JSON.stringify({ repository: key, pages: Object.fromEntries(some) });
    return (await ask(post, "/releases", body)).state;
  };
  const listed = listTags(root);
  const hashes = [...new Set(heads.filter((hash) => /^[\da-f]+$/.test(hash)))].sort();
  const depth = isShallow(root) ? "shallow" : "whole";
  const state = `${depth} ${createHash("sha256").update([listed, hashes].join()).digest("hex")}`;
  const held = await send([]);
  const knowsLess = depth === "shallow" && held.startsWith("whole");
  if ((held === state && !all) || knowsLess || (!held && listed.length === 0)) return;
  const commits = await readCommits(repository, hashes);
  const some = [];
  let length = 0;
  for (const page of pagesOf(commits, walk(commits, listed), state)) {
    some.push(page);
    length += page[1].length;
    if (length < REQUEST_CHARACTERS && page[0] !== "") continue;
    await send(some.splice(0));
    length = 0;
  }
}
