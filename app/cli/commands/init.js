// `casebook init`
import path from "node:path";
import { createInterface } from "node:readline";
import { embedMissing } from "../embedding/embed-missing.js";
import { tellOfPending } from "../embedding/pending.js";
import { findModel } from "../../model/index.js";
import { documentItem } from "../../ingest/sources/documents.js";
import { countCommits, headOf } from "../../ingest/sources/git-log.js";
import { importHistory } from "../../ingest/sources/history.js";
import { findPostmortems } from "../../ingest/sources/postmortems.js";
import { git, openRepository } from "../../ingest/sources/repository.js";
import { dataFolder } from "../../client/data-folder.js";
import { importAndFollow } from "../../client/followed-branches.js";
import { summary, tellNote } from "../../ingest/import-report.js";
import { Importer } from "../../ingest/importer.js";
import { findAgents } from "../init/agents.js";
import { connect, disconnect } from "../init/connect.js";
import { serverRoot, tokenHeaders } from "../../client/remote.js";
import { settle, withTarget } from "../../client/target.js";
import { counted, show, tell, UsageError } from "../../terminal.js";
import { callTool } from "../../client/tool-call.js";
import { run as sync } from "./sync.js";

/** @import { Post } from "../../../shim/common/core/abi.js" */
/** @import { Folder } from "../../../shim/node/folder.js" */
/** @typedef {{ yes?: boolean, undo?: boolean, api?: string, url?: string }} Options */
/** @typedef {Awaited<ReturnType<typeof survey>>} Plan */

const SHOWN_FOLDERS = 5;
// A small history is then whole at once. A large one would not be, so it gets only a start.
const EMBEDDING_MS = 15_000;
const LARGE_HISTORY = { records: 2000, ms: 2000 };

/** @param {Options} options */
async function survey({ api, url }) {
  const repository = openRepository(process.cwd());
  const { root, pages } = repository;
  if (git(root, "rev-parse", "--is-inside-work-tree") !== "true")
    throw new Error(`${root} has no working tree. casebook import --git reads its history.`);
  if (api !== undefined && !pages.repository)
    throw new UsageError("--api needs a remote that names the repository.");
  const head = headOf(repository);
  if (!process.env.SI_DATA_DIR?.trim()) process.env.SI_DATA_DIR = path.join(root, "si_data");
  const folder = dataFolder(process.env);
  // The token goes to no other host unless the user names it.
  const isOnGitHub = api !== undefined || pages.origin === "https://github.com";
  return {
    repository,
    folder,
    agents: findAgents(),
    server: url === undefined ? undefined : serverRoot(url),
    commits: head ? countCommits(repository, [head, "--"]) : 0,
    postmortems: await findPostmortems(repository),
    github: isOnGitHub ? pages.repository : undefined,
  };
}

/** @param {Plan} plan */
function describe({ repository, folder, agents, server, commits, postmortems, github }) {
  const { root, pages } = repository;
  const folders = [...new Set(postmortems.map((file) => path.relative(root, path.dirname(file))))];
  const shown = folders.slice(0, SHOWN_FOLDERS).map((name) => `${name || "."}/`);
  const places = shown.join(", ") + (folders.length > shown.length ? " and more" : "");
  const steps = [
    commits > 0 && `import the changes of its ${counted(commits, "commit")}`,
    postmortems.length > 0 && `import ${counted(postmortems.length, "postmortem")} from ${places}`,
    github && `sync the GitHub issues of ${github}`,
    server ? `store the records on ${server}` : `store the records in ${folder}`,
    !server && "keep the knowledge base out of git",
    `connect ${new Intl.ListFormat("en-GB").format(agents.map(({ name }) => name))}${server ? ", with your CASEBOOK_TOKEN" : ""}`,
  ];
  const lacks = [
    postmortems.length === 0 &&
      "It found no postmortems. casebook import FOLDER reads any Markdown.",
    !github &&
      pages.origin.includes("github") &&
      `To sync the issues on ${pages.origin}, give --api.`,
  ];
  return [
    `In ${root}, Casebook will:`,
    ...steps.flatMap((step) => (step ? [`  - ${step}`] : [])),
    ...lacks.flatMap((lack) => lack || []),
  ];
}

async function confirmed() {
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write("Go on? [Y/n] ");
  const { value, done } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (done)
    throw new Error("There was no answer, so nothing was changed. --yes skips the question.");
  return /^(y|yes|)$/i.test(value.trim());
}

/** @param {Folder} folder */
async function embedBriefly(folder) {
  const backend = folder.core.settings.embedBackend;
  const pending = await settle(folder);
  if (pending === 0 || backend === "hashing") return;
  const model = await findModel({ backend });
  const ms = pending > LARGE_HISTORY.records ? LARGE_HISTORY.ms : EMBEDDING_MS;
  if (model) await embedMissing(folder.team, model.path, ms);
  await tellOfPending(folder);
}

/**
 * Syncs the issues, and gives them the commits that name them. A failure leaves the rest of use.
 * @param {Post} post
 * @param {Plan} plan
 * @param {Options} options
 */
async function addIssues(post, { repository, commits, github = "" }, { api, url }) {
  const countRecords = async () => (await callTool(post, "get_kb_stats")).total_records;
  const before = await countRecords();
  let status = 1;
  try {
    status = await sync({ api, url }, ["github", github]);
  } catch (error) {
    tell(`failed: ${Object(error).message}`);
  }
  if (status !== 0)
    tell("warning: GitHub's issues are not all in. Mend that, and run casebook init again.");
  if (commits === 0 || (await countRecords()) === before) return;
  const importer = new Importer(post, { onNote: tellNote });
  await importHistory(post, importer, repository, { all: true });
}

/** @param {Plan} plan */
const connectAgents = ({ repository: { root }, agents, server, folder }) =>
  connect(root, agents, {
    url: server && `${server}/mcp`,
    token: server && tokenHeaders(process.env).Authorization?.replace("Bearer ", ""),
    folder,
    isProjects: folder === path.join(root, "si_data"),
  });

async function undo() {
  const succeeded = await disconnect(openRepository(process.cwd()).root);
  if (succeeded)
    show(["No agent that init connected here is left. The records stay where they are."]);
  return succeeded ? 0 : 1;
}

/** @param {Options} options */
export async function run(options) {
  if (options.undo) return undo();
  const plan = await survey(options);
  const { repository, postmortems, commits, github } = plan;
  show(describe(plan));
  if (!options.yes && !(await confirmed())) return show(["Nothing was changed."]);
  return withTarget({ url: options.url, writes: true }, async (post, folder) => {
    const importer = new Importer(post, { onNote: tellNote });
    for (const file of postmortems)
      await importer.addItems(file, documentItem(file, { within: repository }));
    const read = () => importHistory(post, importer, repository, {});
    if (commits > 0) await importAndFollow(folder, repository, undefined, read);
    const counts = await importer.finish();
    show(summary(counts, false));
    const isConnected = await connectAgents(plan);
    // The issues may take long, so all else can be searched by then.
    if (github) await addIssues(post, plan, options);
    if (folder) await embedBriefly(folder);
    const flag = plan.server ? `--url ${plan.server} ` : "";
    show([
      `Ask your agent whether a failure has happened before, or: casebook search ${flag}"TEXT"`,
    ]);
    return isConnected && counts.failed === 0 ? 0 : 1;
  });
}
