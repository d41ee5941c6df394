// `similar_failures` as one would build it on the official SDK, with MiniSearch.
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import MiniSearch from "minisearch";
import { z } from "zod";

const inputSchema = z.object({ description: z.string() });
const index = new MiniSearch({
  idField: "caseNumber",
  fields: ["title", "outcome", "agentName", "tags", "lessons", "verifiedFacts"],
  storeFields: [
    "title",
    "agentName",
    "damageLevel",
    "estimatedCostUsd",
    "tags",
    "outcome",
    "lessons",
    "sourceUrl",
  ],
  searchOptions: { boost: { title: 3 } },
});

const handler = createMcpHandler(() => {
  const server = new McpServer({ name: "peer", version: "1" });
  server.registerTool("similar_failures", { inputSchema }, ({ description }) => {
    const matches = index
      .search(description)
      .slice(0, 5)
      .map((hit) => ({ ...hit, match: undefined, queryTerms: undefined }));
    return {
      content: [{ type: "text", text: JSON.stringify({ source: "live", matches }, null, 2) }],
    };
  });
  return server;
});

export default {
  async fetch(request) {
    if (!request.url.endsWith("/load")) return handler.fetch(request);
    index.addAll(await request.json());
    return new Response();
  },
};
