// The labelled answers of three trackers' tickets, and how an `answer` is measured against them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { workspace } from "../support/cli.js";
import { parseLines } from "../support/json-lines.js";
import { readSharedLines } from "../support/shared-data.js";

export const FILES = [
  "eval/titanium.answers.jsonl",
  "imports/titanium-jira.jsonl.gz",
  "imports/gui-github.jsonl.gz",
];

// The issues of bitcoin-core/secp256k1. Nothing may be tuned on them.
export const HELD_OUT = "GitHub, held out";

// A clone of bitcoin-data/github-metadata-backup-bitcoin-core-secp256k1.
export const HELD_OUT_CLONE = process.env.CASEBOOK_EVAL_SECP256K1;

const TUNED_ON = { CLOSED: "GitHub, tuned on", OPEN: "Open, tuned on" };

export const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function jiraTickets() {
  const labels = readSharedLines(FILES[0]).map((label) => ({ ...label, set: "Jira, tuned on" }));
  const ids = new Set(labels.map(({ id }) => id));
  return { labels, issues: readSharedLines(FILES[1]).filter(({ key }) => ids.has(key)) };
}

/** An issue of the backup, as `gh` would export it. */
function backedUpIssue(number) {
  const file = execFileSync("git", ["-C", HELD_OUT_CLONE, "show", `HEAD:issues/${number}.json`]);
  const { issue, events } = JSON.parse(file.toString());
  const postOf = (post) => ({
    author: { login: (post.user ?? post.actor)?.login },
    authorAssociation: post.author_association,
    createdAt: post.created_at,
    body: post.body ?? "",
  });
  return {
    ...postOf(issue),
    number,
    url: issue.html_url,
    title: issue.title,
    state: issue.state.toUpperCase(),
    stateReason: issue.state_reason?.toUpperCase(),
    labels: issue.labels.map(({ name }) => ({ name })),
    updatedAt: issue.updated_at,
    closedAt: issue.closed_at,
    comments: events.filter(({ event }) => event === "commented").map(postOf),
  };
}

/** The texts are other people's, so a label only says where among their letters its quote lies. */
function githubTickets(file, issueOf, setOf) {
  const issues = [];
  const lines = readFileSync(new URL(file, import.meta.url), "utf8");
  const labels = parseLines(lines).map(({ id, passages }) => {
    const issue = issueOf(Number(id.split("#")[1]));
    issues.push(issue);
    const quoteOf = ({ part, at, letters }) =>
      [...lettersOf([issue, ...issue.comments][part].body)].slice(at, at + letters).join("");
    return {
      id,
      set: setOf(issue),
      passages: passages.map((passage) => ({ ...passage, quote: quoteOf(passage) })),
    };
  });
  return { labels, issues };
}

export function tunedOnTickets() {
  const issues = new Map(readSharedLines(FILES[2]).map((issue) => [issue.number, issue]));
  const issueOf = (number) => issues.get(number);
  return [
    jiraTickets(),
    githubTickets("gui.answers.jsonl", issueOf, ({ state }) => TUNED_ON[state]),
  ];
}

export const heldOutTickets = () =>
  githubTickets("secp256k1.answers.jsonl", backedUpIssue, () => HELD_OUT);

/** Imports each tracker with the command. Gives its workspace, and its labels. */
export async function importLabelled(sources) {
  const trackers = [];
  for (const { labels, issues } of sources) {
    const cli = workspace();
    const lines = issues.map((issue) => JSON.stringify(issue));
    await cli.ok("import", cli.write("issues.jsonl", lines.join("\n")));
    trackers.push({ cli, labels });
  }
  return trackers;
}

/** Each ticket is its label with the `answer` that it got. */
export function measureAnswers(tickets) {
  const marked = tickets.map(({ passages, answer }) => ({
    tells: passages.length > 0,
    right: answer.map(({ text }) =>
      passages.some(({ quote }) => lettersOf(text).includes(lettersOf(quote))),
    ),
  }));
  const share = (items, holds) => items.filter(holds).length / items.length;
  const told = marked.filter(({ tells }) => tells);
  const untold = marked.filter(({ tells }) => !tells);
  const passages = marked.flatMap(({ right }) => right);
  return {
    quoted: share(told, ({ right }) => right.includes(true)),
    first: share(told, ({ right }) => right[0]),
    right: share(passages, Boolean),
    silent: share(untold, ({ right }) => right.length === 0),
  };
}
