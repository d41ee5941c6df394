// What Casebook has to say of each event.
import { LogExcerpt } from "../app/client/log-excerpt.js";
import { findUndone, undoneSentence } from "../app/client/undone.js";
import { headOf } from "../app/ingest/sources/git-log.js";
import { isShallow } from "../app/ingest/sources/repository.js";
import { precedentIn, vouchedFor } from "../plugin/client/precedent.js";
import { callServer, searchServer } from "../plugin/client/search.js";
import { precedentBlock, quoted } from "./markdown.js";
import { shownOf } from "./shown.js";

/**
 * @typedef {object} Job
 * @property {any} event
 * @property {import("./github.js").GitHub} github
 * @property {import("../plugin/client/search.js").Server} server
 * @property {import("../shim/common/core/abi.js").Post} post
 * @property {string} workspace
 */
/** @typedef {{ number?: number, section: string, blocks: string[] }} Finding */

const QUERY_CHARACTERS = 30_000;
const MOST_LINKS = 5;
const MOST_JOBS = 10;

/**
 * @param {Job} job
 * @param {string} opening
 * @param {import("../plugin/client/precedent.js").Precedent} [hit]
 */
async function blocksOf(job, opening, hit) {
  const shown = hit && (await shownOf(job, hit));
  return shown ? [precedentBlock(opening, shown)] : [];
}

/**
 * A group may be shown as a duplicate that holds the fix, so links are followed to the original.
 * @param {Job["server"]} server
 * @param {Record<string, any>} first
 */
async function originalOf(server, first) {
  let hit = first;
  for (let links = 0; hit.duplicate_of && links < MOST_LINKS; links++) {
    const args = { ticket_id: hit.duplicate_of, outcome: true, masked: true };
    const record = await callServer(server, "get_analysis", args);
    hit = { ...record, ...record.outcome };
  }
  if (!hit.ticket_id || hit.duplicate_of || hit.verdict === "duplicate") return;
  return vouchedFor(hit);
}

/**
 * @param {Job} job
 * @returns {Promise<Finding>}
 */
export async function onIssue(job) {
  const { number, title, body, created_at } = job.event.issue;
  const query = `${title}\n\n${body ?? ""}`.slice(0, QUERY_CHARACTERS).toWellFormed();
  const own = `${job.github.repository}#${number}`;
  const reply = await searchServer(job.server, query, { exclude: own, before: created_at });
  const hit = reply.match === "strong" ? await originalOf(job.server, reply.results[0]) : undefined;
  const isOther = hit?.ticket_id.toLowerCase() !== own.toLowerCase();
  const blocks = isOther ? await blocksOf(job, "This may be the same failure as", hit) : [];
  return { number, section: "issue", blocks };
}

/**
 * The event names no pull request of a fork, so GitHub is asked. A run that a later commit has
 * overtaken belongs to none.
 * @param {Job} job
 */
async function pullOfRun({ github, event }) {
  const { head_repository, head_branch, head_sha } = event.workflow_run;
  const head = encodeURIComponent(`${head_repository?.owner.login}:${head_branch}`);
  /** @type {any[]} */
  const pulls = (await github.get(`pulls?head=${head}`)) ?? [];
  return pulls.find((pull) => pull.head.sha === head_sha)?.number;
}

/**
 * @param {Job} job
 * @returns {Promise<Finding | undefined>}
 */
export async function onRun(job) {
  const { id, workflow_id, conclusion } = job.event.workflow_run;
  if (conclusion !== "failure" && conclusion !== "success") return;
  const jobs =
    conclusion === "failure" ? await job.github.list(`actions/runs/${id}/jobs`, "jobs") : [];
  const blocks = new Map();
  for (const failed of jobs.filter((each) => each.conclusion === "failure").slice(0, MOST_JOBS)) {
    const log = new LogExcerpt();
    for await (const bytes of await job.github.log(failed.id)) log.add(bytes);
    const hit = log.text ? precedentIn(await searchServer(job.server, log.text)) : undefined;
    if (!hit || blocks.has(hit.ticket_id)) continue;
    const opening = `The failure of ${quoted(failed.name)} has a precedent in`;
    blocks.set(hit.ticket_id, await blocksOf(job, opening, hit));
  }
  return {
    number: await pullOfRun(job),
    section: `run-${workflow_id}`,
    blocks: [...blocks.values()].flat(),
  };
}

/**
 * The diff comes from GitHub as text, and the history from the base, so no fork is checked out.
 * @param {Job} job
 * @returns {Promise<Finding>}
 */
export async function onPullRequest(job) {
  const { github, post, workspace: root } = job;
  const { number, base } = job.event.pull_request;
  if (!headOf({ root, ref: base.sha }) || isShallow(root))
    throw new Error("The clone lacks the base's history. Check out with fetch-depth: 0.");
  const patch = await github.get(`pulls/${number}`, "application/vnd.github.diff");
  if (patch === undefined) throw new Error("GitHub gives no diff of a pull request of this size.");
  const blocks = [];
  for (const undone of await findUndone(post, root, { base: base.sha, patch })) {
    const hit = vouchedFor({ ...undone.hit, commit: undone.commit });
    const shown = await shownOf(job, hit);
    // What was reverted need not have been a fix.
    if (shown && undone.undoes === "revert") delete shown.state;
    if (shown) blocks.push(precedentBlock(undoneSentence(undone, quoted), shown));
  }
  return { number, section: "check", blocks };
}
