// The doctor's checks of a server and a token.
import { remotePost, sendOnce, serverRoot, tokenHeaders } from "../../client/remote.js";
import { callTool, rpc } from "../../client/tool-call.js";
import { ask } from "../../reply.js";
import { counted, tell } from "../../terminal.js";
import { checkContents } from "./contents.js";
import { checkDamage } from "./damage.js";

/** @import { Finding } from "../commands/doctor.js" */

/**
 * @param {string} root
 * @returns {AsyncGenerator<Finding>}
 */
async function* checkToken(root) {
  const headers = tokenHeaders(process.env);
  const post = remotePost(root, headers);
  try {
    const { tools } = await rpc(post, "tools/list");
    const has = (/** @type {string} */ wanted) =>
      tools.some((/** @type {any} */ { name }) => name === wanted);
    if (has("get_kb_stats")) {
      const stats = await callTool(post, "get_kb_stats");
      const may = has("store_analysis") ? "read and write" : "only read";
      const records = counted(stats.total_records, "record");
      yield { found: `This caller may ${may} a knowledge base of ${records}.` };
      yield* await checkDamage(post).catch((error) => [
        { found: "The records were not checked.", advice: error.message },
      ]);
      const mend = "The server goes on by itself. If this stays, its log says why.";
      yield* checkContents(post, stats, mend);
    } else if (headers.Authorization) {
      yield {
        found: "The server has no tokens, so its knowledge base is closed.",
        mend: "Upload the list: npx wrangler secret put CASEBOOK_TOKENS < .casebook-tokens.json",
      };
    } else {
      yield {
        found: "There is no token, so only the public tools show.",
        advice: "Set CASEBOOK_TOKEN to check one.",
      };
    }
  } catch (error) {
    yield {
      found: Object(error).message,
      mend: "Check CASEBOOK_TOKEN, and that the token list was uploaded after its last change.",
    };
  }
}

/**
 * @param {string} url
 * @returns {AsyncGenerator<Finding>}
 */
export async function* checkServer(url) {
  const root = serverRoot(url);
  tell(`Server: ${root}`);
  const health = await ask(sendOnce(root), "/health").catch((error) => ({ error }));
  if (!health.registry) {
    return yield {
      found: health.error?.message ?? "/health did not give Casebook's reply.",
      mend: "Check the URL, and that the server runs: npm start serves http://localhost:8787.",
    };
  }
  yield { found: `Casebook ${health.version} answers.` };
  yield* checkToken(root);

  const mend = "Correct the Worker's settings, as docs/sign-in.md gives them.";
  yield* await ask(sendOnce(root), "/.well-known/oauth-authorization-server").then(
    () => [{ found: `People can sign in at ${root}/team/mcp.` }],
    // The route is not there when sign-in is off.
    ({ status, message }) => (status === 404 ? [] : [{ found: message, mend }]),
  );

  const { source, notice } = await callTool(remotePost(root, {}), "search_cases", {
    query: "agent",
  });
  const found = `The public cases are ${source}.`;
  yield source.startsWith("live") && !notice
    ? { found }
    : { found, advice: notice ?? "CASEBOOK_REGISTRY_URL is off, or the registry is down." };
}
