// The labelled answers of two trackers' tickets, and how an `answer` is measured against them.
import { readFileSync } from "node:fs";
import { workspace } from "../support/cli.js";
import { readSharedLines } from "../support/shared-data.js";

export const FILES = [
  "eval/titanium.answers.jsonl",
  "imports/titanium-jira.jsonl.gz",
  "imports/gui-github.jsonl.gz",
];

// The closed issues with an odd number. Nothing may be tuned on them.
export const HELD_OUT = "GitHub, held out";

const GITHUB_SETS = {
  CLOSED: ["GitHub, tuned on", HELD_OUT],
  OPEN: ["Open, tuned on", "Open, held out"],
};

export const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function jiraTickets() {
  const labels = readSharedLines(FILES[0]).map((label) => ({ ...label, set: "Jira, tuned on" }));
  const ids = new Set(labels.map(({ id }) => id));
  return { labels, issues: readSharedLines(FILES[1]).filter(({ key }) => ids.has(key)) };
}

/** The texts are other people's, so a label only says where among their letters its quote lies. */
function githubTickets() {
  const issues = readSharedLines(FILES[2]);
  const lines = readFileSync(new URL("gui.answers.jsonl", import.meta.url), "utf8");
  const labels = lines
    .trimEnd()
    .split("\n")
    .map((line) => {
      const { id, passages } = JSON.parse(line);
      const issue = issues.find(({ number }) => id.endsWith(`#${number}`));
      const quoteOf = ({ part, at, letters }) =>
        [...lettersOf([issue, ...issue.comments][part].body)].slice(at, at + letters).join("");
      return {
        id,
        set: GITHUB_SETS[issue.state][issue.number % 2],
        passages: passages.map((passage) => ({ ...passage, quote: quoteOf(passage) })),
      };
    });
  return { labels, issues };
}

/** Imports each tracker with the command. Gives its workspace, and its labels. */
export async function importLabelled() {
  const trackers = [];
  for (const { labels, issues } of [jiraTickets(), githubTickets()]) {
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
