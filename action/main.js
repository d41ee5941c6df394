// The GitHub Action. It runs with no build and no node_modules, and so must all that it imports.
import { appendFileSync, readFileSync } from "node:fs";
import { sendOnce, serverRoot, tokenHeaders } from "../app/client/remote.js";
import { UsageError } from "../app/terminal.js";
import { putSection } from "./comment.js";
import { onIssue, onPullRequest, onRun } from "./events.js";
import { GitHub } from "./github.js";
import { onPush } from "./import.js";

/** @import { Finding, Job } from "./events.js" */

const GIVE_UP_MS = 60_000;

/** @type {Record<string, (job: Job) => Promise<Finding | void>>} */
const HANDLERS = {
  issues: onIssue,
  pull_request: onPullRequest,
  pull_request_target: onPullRequest,
  workflow_run: onRun,
  push: onPush,
  schedule: onPush,
  workflow_dispatch: onPush,
};

/**
 * The runner takes some lines of output as commands, so a message must stay on one.
 * @param {"notice" | "warning" | "error"} level
 * @param {string} message
 */
const annotate = (level, message) =>
  console.log(`::${level} title=Casebook::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);

/** @param {NodeJS.ProcessEnv} env */
async function main(env) {
  const token = env.INPUT_TOKEN?.trim();
  const handle = HANDLERS[String(env.GITHUB_EVENT_NAME)];
  if (!handle) return annotate("notice", `There is nothing to do on ${env.GITHUB_EVENT_NAME}.`);
  if (!token) return annotate("notice", "There is no token. GitHub gives a fork's run no secrets.");
  const root = serverRoot(env.INPUT_URL?.trim() ?? "");
  const github = new GitHub(env);
  const finding = await handle({
    event: JSON.parse(readFileSync(String(env.GITHUB_EVENT_PATH), "utf8")),
    github,
    server: { url: `${root}/mcp`, token, signal: AbortSignal.timeout(GIVE_UP_MS) },
    post: sendOnce(root, tokenHeaders({ CASEBOOK_TOKEN: token }), "POST"),
    workspace: String(env.GITHUB_WORKSPACE),
  });
  if (!finding) return;
  const { number, section, blocks } = finding;
  if (blocks.length > 0)
    appendFileSync(String(env.GITHUB_STEP_SUMMARY), `${blocks.join("\n\n")}\n`);
  if (number) await putSection(github, number, section, blocks);
}

try {
  await main(process.env);
} catch (error) {
  // Only a wrong workflow fails the job. An outage leaves the comment as it was.
  const isWrong = error instanceof UsageError;
  // A parser quotes what it could not read, and the log may be public.
  const message = error instanceof SyntaxError ? "A reply was not JSON." : Object(error).message;
  annotate(isWrong ? "error" : "warning", message);
  process.exitCode = isWrong ? 1 : 0;
}
// A reply that was never read would keep its socket, and the job, open.
process.stdout.write("", () => process.exit());
