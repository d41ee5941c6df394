// The hook: when a shell command fails, it gives the model the team's precedent, if there is one.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { precedentIn } from "../client/precedent.js";
import { GIVE_UP_MS, searchFolder, searchServer } from "../client/search.js";
import { outputOf, quote } from "./context.js";

/**
 * Notes that a conversation was shown a record.
 * @param {string} conversation
 * @param {string} id
 * @returns {boolean} false if it had been shown it already
 */
function isFirstShowing(conversation, id) {
  const folder = path.join(String(process.env.CLAUDE_PLUGIN_DATA), "shown");
  const file = path.join(folder, createHash("sha256").update(conversation).digest("hex"));
  if (existsSync(file) && readFileSync(file, "utf8").split("\n").includes(id)) return false;
  mkdirSync(folder, { recursive: true });
  appendFileSync(file, `${id}\n`);
  return true;
}

async function speak() {
  const event = Object(await json(process.stdin));
  const { query, lostEnd } = outputOf(event.error);
  if (event.is_interrupt || !query) return;
  const { CLAUDE_PLUGIN_OPTION_URL: url, CLAUDE_PLUGIN_OPTION_TOKEN: token } = process.env;
  const signal = AbortSignal.timeout(GIVE_UP_MS[url ? "server" : "folder"]);
  const reply = url
    ? await searchServer({ url, token, signal }, query)
    : await searchFolder(query, { cwd: process.env.CLAUDE_PROJECT_DIR, signal });
  const hit = precedentIn(reply);
  // An output that lost its end may hold only progress, so then only a signature counts.
  if (!hit || (lostEnd && !hit.same_signature)) return;
  // A subagent has not seen what its parent was shown.
  if (!isFirstShowing(`${event.session_id} ${event.agent_id}`, hit.ticket_id)) return;
  const hookSpecificOutput = { hookEventName: "PostToolUseFailure", additionalContext: quote(hit) };
  console.log(JSON.stringify({ hookSpecificOutput }));
}

// Any other status would put an error beside the user's command. `claude --debug` shows the cause.
speak().catch((error) => console.error(`casebook: ${error.message}`));
