// The commands and their options, from which both parsing and --help follow.
import { aligned } from "../terminal.js";

/**
 * @typedef {object} Command
 * @property {string} does
 * @property {string} [takes] its arguments
 * @property {Record<string, { does: string, value?: string, multiple?: boolean }>} options
 */

const url = { value: "URL", does: "Use this server with CASEBOOK_TOKEN, instead of SI_DATA_DIR" };
const usualUrl = { value: "URL", does: "Default: CASEBOOK_MCP_URL, or else SI_DATA_DIR" };
const encoding = { value: "NAME", does: "Such as shift_jis. Default: guessed from the text" };
const includeRestricted = {
  does: "Also store what the tracker shows only to some people, for the whole team to read",
};
const json = { does: "Print JSON" };
/** @param {string} field */
const filter = (field) => ({ value: "VALUE", does: `Keep only records with this ${field}` });
const exclude = {
  value: "ID",
  multiple: true,
  does: "Leave out this ticket, such as the one in hand",
};
const filters = {
  component: filter("component"),
  product: filter("product"),
  verdict: filter("verdict"),
  "error-type": filter("error type"),
  after: { value: "DATE", does: "Keep only records from this date on, such as 2025-03-01" },
  before: { value: "DATE", does: "Keep only records from before this date" },
};

/** @type {Record<string, Command>} */
export const COMMANDS = {
  serve: {
    does: "Serve MCP from SI_DATA_DIR. This is the default command.",
    options: {
      transport: { value: "stdio|http", does: "Default: stdio" },
      host: { value: "ADDRESS", does: "Default: MCP_HTTP_HOST, or 127.0.0.1" },
      port: { value: "PORT", does: "Default: MCP_HTTP_PORT, or 8082" },
      "if-present": { does: "Where there is no knowledge base, make none: serve the public tools" },
    },
  },
  init: {
    does: "Import this repository's changes, postmortems and GitHub issues, and connect your agents.",
    options: {
      yes: { does: "Do not ask first" },
      undo: { does: "Disconnect the agents that init connected here, and keep the records" },
      api: { value: "URL", does: "The API of GitHub Enterprise, if the remote is there" },
      url,
    },
  },
  import: {
    does: "Load a tracker's or Casebook's exports, Markdown postmortems, or git history.",
    takes: "FILE_OR_FOLDER...",
    options: {
      git: { value: "PATH", multiple: true, does: "Take the changes in this repository's history" },
      branch: { value: "NAME", does: "With --git: read this, and not the one that is checked out" },
      markdown: { does: "Read a folder's Markdown even if it also holds exports" },
      all: { does: "Read commits that were read before, and skip no Markdown file" },
      "dry-run": { does: "Show the mapping, the counts and the billed rows; store nothing" },
      map: {
        value: "COLUMN=field",
        multiple: true,
        does: "Send a column to a field, or to ignore",
      },
      "date-order": { value: "dmy|mdy", does: "How to read a date such as 03/04/2024" },
      zone: { value: "UTC+8", does: "The offset of a zone with several meanings, such as CST" },
      repo: {
        value: "OWNER/NAME",
        does: "The repository of issues without a URL, or of a commit's #12",
      },
      source: {
        value: "NAME",
        does: "The tracker's address or a name for it, if the export tells none",
      },
      "include-restricted": includeRestricted,
      encoding,
      url,
    },
  },
  sync: {
    does: "Pull what changed in GitHub or Jira. Without arguments, repeat the saved sources.",
    takes: "[github OWNER/NAME | jira URL]",
    options: {
      jql: { value: "QUERY", does: "Which of Jira's tickets. Default: all that you can see" },
      api: { value: "URL", does: "The API of GitHub Enterprise" },
      full: { does: "Read every ticket again, and delete those that the tracker has deleted" },
      "include-restricted": includeRestricted,
      forget: { does: "Stop syncing this source, and keep its records" },
      url,
    },
  },
  export: {
    does: "Write every record to standard output, as JSON Lines.",
    options: {
      out: { value: "FILE", does: "Write to this file, which appears only when complete" },
      history: { does: "Make a backup, with revisions, deletions, sources and members" },
      format: { value: "jsonl|csv", does: "Default: jsonl" },
      url,
    },
  },
  search: {
    does: "Find the team's records that are like a text. With -, read it from standard input.",
    takes: "TEXT",
    options: {
      limit: { value: "N", does: "Most results to show" },
      ...filters,
      file: { value: "PATH", does: "Keep only what changed this file, or one in this folder" },
      version: { value: "NAME", does: "Tell whether this release has each fix" },
      exclude,
      "no-collapse": { does: "Show each duplicate, instead of one result for its group" },
      ranking: {
        value: "NAME",
        does: "semantic (the default), hybrid, bm25, tfidf, weighted or overlap",
      },
      encoding,
      json,
      url,
    },
  },
  run: {
    does: "Run a command. If it fails as something has before, add the precedent on standard error.",
    takes: "-- COMMAND...",
    options: { url: usualUrl },
  },
  check: {
    does: "Say if the uncommitted change, or a range of commits, undoes a recorded fix.",
    takes: "[main..HEAD | HASH^!]",
    options: {
      staged: { does: "Check only what is staged" },
      fail: { does: "Exit with 1 if a fix is undone, or if the check cannot be made" },
      json,
      url: usualUrl,
    },
  },
  recurring: {
    does: "List the failures that keep coming back, the most frequent first.",
    options: {
      days: { value: "N", does: "The period, counted back from today or --before. Default: 90" },
      ...filters,
      limit: { value: "N", does: "Most failures to show" },
      offset: { value: "N", does: "How many to skip" },
      json,
      url,
    },
  },
  redact: {
    does: "Replace the secrets in what is stored, revisions included. It needs admin rights.",
    options: { "dry-run": { does: "List the tickets that hold some; change nothing" }, url },
  },
  get: { does: "Show one record, whole.", takes: "ID", options: { json, url } },
  stats: { does: "Count the records.", options: { json, url } },
  evaluate: {
    does: "Measure the search on your own duplicate links. It changes nothing.",
    options: {
      limit: { value: "N", does: "Replay only the latest N duplicates. Default: 2000" },
      json: { does: "Print JSON, with the outcome of each search" },
      url,
    },
  },
  seed: { does: "Load ten sample analyses. Running it twice does no harm.", options: { url } },
  embed: { does: "Make the missing vectors of SI_DATA_DIR now, on all cores.", options: {} },
  token: {
    does: "Keep the list of bearer tokens for CASEBOOK_TOKENS.",
    takes: "add NAME | list | revoke NAME",
    options: {
      name: { value: "NAME", does: "The same as the argument NAME" },
      team: { value: "TEAM", does: "Whose knowledge base it opens. Default: default" },
      rights: { value: "read|write|admin", does: "Default: write" },
      url: {
        value: "URL",
        does: "The server's address, for the printed line and to compare lists",
      },
    },
  },
  member: {
    does: "Manage a team's members on a server, with an admin's CASEBOOK_TOKEN.",
    takes: "list | add|invite|set|revoke|restore NAME",
    options: {
      rights: { value: "read|write|admin", does: "Default: write, or what the member has" },
      label: { value: "LABEL", does: "With add: tells a member's tokens apart. Default: default" },
      expires: {
        value: "WHEN",
        does: "Such as 12h, 90d or 2030-01-31. Default: never; 7d for an invite",
      },
      token: { value: "LABEL|ID", does: "With revoke: end only this, and keep the member" },
      json,
      url: { value: "URL", does: "Default: CASEBOOK_MCP_URL, or http://localhost:8787" },
      local: { does: "Act on SI_DATA_DIR itself, which needs no token and no server" },
    },
  },
  investigate: {
    does: "Draft a postmortem from an incident's precedents. With -, read standard input.",
    takes: "INCIDENT",
    options: {
      file: { value: "FILE", does: "Read the incident from this file" },
      encoding,
      out: { value: "FILE", does: "Default: postmortem-draft.md" },
      exclude,
      "dry-run": { does: "Use no model: build the draft from the precedents alone" },
      url: {
        value: "URL",
        does: "Default: CASEBOOK_MCP_URL, or http://localhost:8787 if it answers, or else SI_DATA_DIR",
      },
      local: { does: "Use SI_DATA_DIR, even if there is a server" },
    },
  },
  doctor: {
    does: "Check the data folder, or a server and CASEBOOK_TOKEN, and say what to mend.",
    options: {
      repair: { does: "Make a copy, rebuild the index, and recover damaged records" },
      url,
    },
  },
};

/** @param {string[][]} rows */
const columns = (rows) => `  ${aligned(rows).join("\n  ")}`;

/** @param {Command} command */
const optionsOf = ({ options }) =>
  columns([
    ...Object.entries(options).map(([name, { value = "", does }]) => [`--${name} ${value}`, does]),
    ["-h, --help", "Show this"],
  ]);

/** @param {string} name */
export function helpOf(name) {
  const command = COMMANDS[name];
  const usage = `Usage: casebook ${name} [OPTIONS] ${command.takes ?? ""}`.trim();
  return `${usage}\n\n${command.does}\n\n${optionsOf(command)}`;
}

export const overview = () => `Usage: casebook [COMMAND] [OPTIONS]

Has this happened before, and what fixed it?

${columns(Object.entries(COMMANDS).map(([name, { does }]) => [name, does]))}

Each command has --help. Without a command:

${optionsOf(COMMANDS.serve)}`;
