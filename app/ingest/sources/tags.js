// Tells a knowledge base which tags first contain each commit, as wasm/kb/store/release_rows.h has it.
import { createHash } from "node:crypto";
import { ask } from "../../reply.js";
import { counted, tell } from "../../terminal.js";
import { askFinder, batchesOf, OWN_CORE } from "./finder.js";
import { commitsIn } from "./git-log.js";
import { firstCommit, git, isShallow } from "./repository.js";

/** @import { Post } from "../../../shim/common/core/abi.js" */
/** @import { Finder } from "./finder.js" */
/** @import { Commit } from "./git-log.js" */
/** @import { Repository } from "./repository.js" */

const HASH_DIGITS = 12;
const MOST_MERGED = 1000;
// Each hit reads all its repository's tags.
const MOST_TAGS = 10_000;
const PAGES = 256;
const REQUEST_CHARACTERS = 1_000_000;
const ABBREVIATED_DIGITS = 7;
const HASH = /[\da-f]{7}/i;

/**
 * A change, with its cherry-picks. The first tags of each are a set of bits.
 * @typedef {{ firsts: Set<bigint>, all: bigint, reverts: Change[] }} Change
 */

/** @param {string} hash */
const short = (hash) => hash.slice(0, HASH_DIGITS);

/**
 * The core tells which commits copy or undo others. It is spared those that cannot: they name no
 * hash, and no other has their author and time.
 * @param {Commit[]} commits
 * @param {Finder} finder
 */
async function linksOf(commits, finder) {
  const offered = [...Map.groupBy(commits, (one) => `${one.email} ${one.authored_at}`).values()]
    .filter((group) => group.length > 1 || HASH.test(group[0].message))
    .flat();
  /** @type {Map<Commit, { id: string, copied: string[], reverted: string[] }>} */
  const links = new Map();
  for await (const batch of batchesOf(offered, finder.commits, finder.bytes)) {
    const found = await askFinder(finder, { links: true }, batch);
    batch.forEach((commit, at) => links.set(commit, found[at]));
  }
  return links;
}

/**
 * Parents come before their children. To revert or pick a merge is to do so with all that it brought.
 * @param {Repository} repository
 * @param {string[]} heads
 * @param {Finder} finder
 */
async function readCommits(repository, heads, finder) {
  const range = ["--ignore-missing", "--tags", ...heads, "--"];
  const commits = await Array.fromAsync(commitsIn(repository, range));
  const links = await linksOf(commits, finder);
  const byStart = Map.groupBy(commits, (one) => one.git_commit.slice(0, ABBREVIATED_DIGITS));
  /** @param {string} named */
  function brought(named) {
    const alike = byStart.get(named.slice(0, ABBREVIATED_DIGITS)) ?? [];
    const [commit, other] = alike.filter(({ git_commit }) => git_commit.startsWith(named));
    if (!commit || other) return named;
    if (commit.parents.length < 2) return short(commit.git_commit);
    const merged = `${commit.git_commit}^1..${commit.git_commit}`;
    return git(repository.root, "rev-list", `--max-count=${MOST_MERGED}`, merged, "--")
      .split("\n")
      .map(short);
  }
  return commits.map((commit) => {
    const { id = commit.git_commit, copied = [], reverted = [] } = links.get(commit) ?? {};
    return {
      hash: short(commit.git_commit),
      parents: commit.parents.map(short),
      identity: id,
      copied: copied.flatMap(brought),
      reverted: reverted.flatMap(brought),
      all: 0n,
      first: 0n,
    };
  });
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
  const all = [...new Map([...lines].map(([, hash, name]) => [name, short(hash)]))];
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
 * @param {{ all?: boolean, finder?: Finder }} options with `all`, it is sent even if it seems to be there
 */
export async function importTags(post, repository, heads, { all, finder = OWN_CORE }) {
  const { root, pages, name } = repository;
  const key = pages.repository || `${name} ${firstCommit(repository)}`;
  const send = async (/** @type {[string, string][]} */ some) => {
    const body = JSON.stringify({ repository: key, pages: Object.fromEntries(some) });
    return (await ask(post, "/releases", body)).state;
  };
  const listed = listTags(root);
  const hashes = [...new Set(heads)].sort();
  const depth = isShallow(root) ? "shallow" : "whole";
  const state = `${depth} ${createHash("sha256").update([listed, hashes].join()).digest("hex")}`;
  const held = await send([]);
  const knowsLess = depth === "shallow" && held.startsWith("whole");
  if ((held === state && !all) || knowsLess || (!held && listed.length === 0)) return;
  const commits = await readCommits(repository, hashes, finder);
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
