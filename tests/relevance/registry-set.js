// The registry's relevance set: model-labelled queries over whole cases, through the real Worker.
import { caseNumbers, RANKERS } from "../support/mcp.js";
import { readSharedLines, sharedRegistry } from "../support/shared-data.js";
import { startStack } from "../support/stack.js";
import { warmCallCpu } from "./core-cpu.js";
import { DEPTH } from "./ndcg.js";

const QUERIES = "eval/registry.queries.jsonl";
const OFF_TOPIC_QUERIES = 20;

/** The `none` queries begin with the off-topic ones; the rest are incidents with no precedent. */
function queries() {
  let unanswerable = 0;
  return readSharedLines(QUERIES).map((query) => {
    if (query.kind !== "none") return query;
    return { ...query, kind: unanswerable++ < OFF_TOPIC_QUERIES ? "off-topic" : "no precedent" };
  });
}

async function open() {
  const { mcp, stop } = await startStack({ content: sharedRegistry(), warm: true });
  async function ask(description, ranking) {
    const reply = await mcp.call("similar_failures", { description, ranking, limit: DEPTH });
    if (reply.ranking !== ranking || !reply.source.startsWith("live")) {
      throw new Error(`asked for ${ranking}, but got ${reply.ranking} over ${reply.source} cases`);
    }
    return { ids: caseNumbers(reply.matches), match: reply.match };
  }
  return { ask, stop };
}

async function reportCost() {
  const texts = queries().map(({ query }) => query);
  const { meanMs, calls } = await warmCallCpu(sharedRegistry(), texts);
  console.log(
    `registry: ${meanMs.toFixed(3)} ms of CPU in the core for a warm similar_failures call`,
  );
  console.log(`(default ranker, under Node ${process.version}, mean of ${calls} calls)`);
}

export const registrySet = {
  name: "registry",
  files: ["registry", QUERIES],
  rankers: RANKERS,
  floors: { hybrid: 0.59 },
  queries,
  open,
  reportCost,
};
