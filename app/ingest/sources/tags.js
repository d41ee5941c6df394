// Tells a knowledge base which tags first contain each commit, as wasm/kb/store/release_rows.h has it.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { acceptedText } from "../../reply.js";
import { firstCommit, git } from "./repository.js";

/** @import { Post } from "../../../shim/common/core/abi.js" */
/** @import { Repository } from "./repository.js" */

const LOG = `log --topo-order -z --no-show-signature --no-color --encoding=UTF-8 --ignore-missing
  --format=%H%n%P%n%ae%x20%at%n%B --tags`.split(/\s+/);
const HASH_DIGITS = 12;
const MOST_MERGED = 1000;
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
 * @param {string} root
 * @param {string[]} heads
 * @returns {AsyncGenerator<string[]>} each commit's lines, before those of its parents
 */
async function* commitsOf(root, heads) {
  const child = spawn("git", ["-C", root, ...LOG, ...heads, "--"], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  let unfinished = "";
  for await (const piece of child.stdout.setEncoding("utf8")) {
    const commits = (unfinished + piece).split("\0");
    unfinished = commits.pop() ?? "";
    for (const commit of commits) yield commit.split("\n");
  }
  const [[status], complaint] = await ended;
  if (status !== 0) throw new Error(`git log failed: ${complaint.trim()}`);
}

/** @param {bigint} bits */
function placesIn(bits) {
  const digits = bits.toString(2);
  const places = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1))
    places.push(digits.length - 1 - at);
  return places;
}

/**
 * @param {string} listing of `git show-ref --dereference`
 * @returns {Map<string, string[]>} the tags of each object
 */
function tagsByObject(listing) {
  const lines = listing.matchAll(/^(\w+) refs\/tags\/([^^\n]+)/gm);
  const objects = new Map([...lines].map(([, object, name]) => [name, object]));
  const byObject = new Map();
  for (const [name, object] of objects)
    byObject.set(object, [...(byObject.get(object) ?? []), name]);
  return byObject;
}

/**
 * Hands each commit's containing tags down to its parents.
 * @param {AsyncIterable<string[]>} commits
 * @param {Map<string, string[]>} tagsOf
 */
async function walk(commits, tagsOf) {
  /** @type {{ name: string, next: bigint }[]} the latest first, each with those right after it */
  const tags = [];
  /** @type {Map<string, { all: bigint, later: bigint, first?: bigint }>} */
  const waiting = new Map();
  const found = [];
  for await (const [hash, parents, authorship, subject = "", ...body] of commits) {
    let sets = waiting.get(hash) ?? { all: 0n, later: 0n };
    waiting.delete(hash);
    const above = sets;
    for (const name of tagsOf.get(hash) ?? []) {
      sets = { all: sets.all | (1n << BigInt(tags.length)), later: above.all };
      tags.push({ name, next: above.all & ~above.later });
    }
    for (const parent of parents.split(" ")) {
      const { all, later } = waiting.get(parent) ?? sets;
      const isSame = all === sets.all && later === sets.later;
      waiting.set(parent, isSame ? sets : { all: all | sets.all, later: later | sets.later });
    }
    const named = (/** @type {RegExp} */ pattern) =>
      [...body.join("\n").matchAll(pattern)].map(([, a, b]) => (a ?? b).slice(0, HASH_DIGITS));
    found.push({
      hash: hash.slice(0, HASH_DIGITS),
      identity: `${authorship} ${subject.replace(DECORATION, "")}`,
      isMerge: parents.includes(" "),
      all: sets.all,
      first: (sets.first ??= sets.all & ~sets.later),
      copied: named(COPIED),
      reverted: named(REVERTED),
    });
  }
  return { tags, commits: found.reverse() };
}

/**
 * To revert or pick a merge is to do so with each commit that it brought.
 * @param {string} root
 * @param {Awaited<ReturnType<typeof walk>>["commits"]} commits
 */
function includeMerged(root, commits) {
  const merges = new Set(commits.filter(({ isMerge }) => isMerge).map(({ hash }) => hash));
  const brought = (/** @type {string} */ hash) =>
    merges.has(hash)
      ? git(root, "rev-list", `--max-count=${MOST_MERGED}`, `${hash}^1..${hash}`, "--")
          .split("\n")
          .map((each) => each.slice(0, HASH_DIGITS))
      : hash;
  for (const commit of commits) {
    commit.copied = commit.copied.flatMap(brought);
    commit.reverted = commit.reverted.flatMap(brought);
  }
}

/**
 * @param {Awaited<ReturnType<typeof walk>>["commits"]} commits
 * @returns {Map<string, Change>} by hash
 */
function changesOf(commits) {
  /** @type {Map<string, Change>} */
  const [byIdentity, byHash] = [new Map(), new Map()];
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
 * @param {Awaited<ReturnType<typeof walk>>} walked
 * @param {string} state
 * @returns {[string, string][]} the page of tags comes last, since its state says that all is in
 */
function pagesOf({ tags, commits }, state) {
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
    return JSON.parse(acceptedText(await post("/releases", "", Buffer.from(body)))).state;
  };
  const listing = git(root, "show-ref", "--tags", "--dereference");
  const hashes = [...new Set(heads.filter((hash) => /^[\da-f]+$/.test(hash)))].sort();
  const depth = git(root, "rev-parse", "--is-shallow-repository") === "true" ? "shallow" : "whole";
  const state = `${depth} ${createHash("sha256").update(listing).update(hashes.join()).digest("hex")}`;
  const held = await send([]);
  const knowsLess = depth === "shallow" && held.startsWith("whole");
  if ((held === state && !all) || knowsLess || (!held && !listing)) return;
  const walked = await walk(commitsOf(root, hashes), tagsByObject(listing));
  includeMerged(root, walked.commits);
  const some = [];
  let length = 0;
  for (const page of pagesOf(walked, state)) {
    some.push(page);
    length += page[1].length;
    if (length < REQUEST_CHARACTERS && page[0] !== "") continue;
    await send(some.splice(0));
    length = 0;
  }
}
