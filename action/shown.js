// What may be shown of a hit in this repository.

/** @import { GitHub } from "./github.js" */
/** @import { Precedent } from "../plugin/client/precedent.js" */
/**
 * `number` is that of an issue of this repository.
 * @typedef {Precedent & { number?: number, state?: string }} Shown
 */

const FIXED = ["code_fix", "config_change", "infra", "dependency", "data_issue"];

/**
 * What follows `prefix` in `text`, if it has that form.
 * @param {string} prefix
 * @param {RegExp} rest
 * @param {string} [text]
 */
const after = (prefix, rest, text = "") =>
  text.toLowerCase().startsWith(prefix.toLowerCase())
    ? rest.exec(text.slice(prefix.length))?.[0]
    : undefined;

/**
 * @param {GitHub} github
 * @param {Precedent} hit
 * @returns {Promise<any>} the issue of this repository that the hit stands for
 */
async function issueOf(github, { url, ticket_id }) {
  const number = url
    ? after(`${github.address}/issues/`, /^\d+$/, url)
    : after(`${github.repository}#`, /^\d+$/, ticket_id);
  return number && github.get(`issues/${number}`);
}

/**
 * @param {GitHub} github
 * @param {Precedent} hit
 * @returns {Promise<{ url: string, texts: string[] } | undefined>} its fix, if this repository has it
 */
async function changeOf(github, { fix_link, commit }) {
  const number = after(`${github.address}/pull/`, /^\d+$/, fix_link);
  const pull = number && (await github.get(`pulls/${number}`));
  if (pull) return { url: pull.html_url, texts: [pull.title, pull.body ?? ""] };
  const hash = after(`${github.address}/commit/`, /^[\da-f]{7,}$/, fix_link) ?? commit;
  const found = hash && (await github.get(`commits/${hash}`));
  if (!found) return;
  /** @type {{ patch?: string }[]} */
  const files = found.files ?? [];
  const added = files.map(({ patch = "" }) => patch.replace(/^[-+ ]/gm, ""));
  return { url: found.html_url, texts: [found.commit.message, ...added] };
}

/**
 * GitHub knows better than the knowledge base whether an issue is open.
 * @param {Precedent} hit
 * @param {any} [issue]
 */
function stateOf({ verdict, reverted_by }, issue) {
  if (issue?.state === "open") return "open";
  if (issue?.state_reason === "not_planned") return "closed as not planned";
  if (reverted_by !== undefined) return "not fixed, since the change was reverted";
  if (FIXED.includes(verdict)) return "fixed";
  return issue ? "closed, with no fix on record" : "not known to be fixed";
}

/** @param {string} text */
const spaced = (text) => text.replace(/\s+/g, " ").trim();

/**
 * Nothing is copied from the hit that GitHub does not show of this repository. A record's own marks
 * cannot tell that, since a member's analysis lies in the same record as the issue.
 * @param {GitHub} github
 * @param {Precedent} hit
 * @param {any} issue
 * @returns {Promise<Shown | undefined>}
 */
async function publicPart(github, hit, issue) {
  const change = await changeOf(github, hit);
  if (!issue && !change) return;
  const comments = issue ? await github.list(`issues/${issue.number}/comments`) : [];
  const texts = [
    issue?.body ?? "",
    ...comments.map(({ body = "" }) => body),
    ...(change?.texts ?? []),
  ].map(spaced);
  // A change's answer joins lines of its changelog and of its message.
  const isPublic = (/** @type {string} */ line) =>
    texts.some((whole) => whole.includes(spaced(line).replace(/…$/, "")));
  const releases = [];
  for (const name of hit.fixed_in?.split(", ") ?? []) {
    const tag = `git/ref/tags/${name.split("/").map(encodeURIComponent).join("/")}`;
    if (name === issue?.milestone?.title || (await github.get(tag))?.ref === `refs/tags/${name}`)
      releases.push(name);
  }
  return {
    number: issue?.number,
    url: issue ? undefined : change?.url,
    summary: issue ? hit.summary && issue.title : change?.texts[0].split("\n")[0],
    state: stateOf(hit, issue),
    fixed_in: releases.join(", "),
    fix_link: change?.url,
    answer: hit.answer
      .map((passage) => ({
        ...passage,
        text: passage.text.split("\n").filter(isPublic).join("\n"),
      }))
      .filter(({ text }) => text.trim()),
    tried: [],
  };
}

/**
 * @param {{ github: GitHub, event: any }} job
 * @param {Precedent} hit
 * @returns {Promise<Shown | undefined>}
 */
export async function shownOf({ github, event }, hit) {
  const issue = await issueOf(github, hit);
  if (issue?.state_reason === "duplicate") return;
  if (event.repository?.private !== true) return publicPart(github, hit, issue);
  return { ...hit, number: issue?.number, state: stateOf(hit, issue) };
}
