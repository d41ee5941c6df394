// A knowledge base on the built core, whose vectors come from the cached embedder.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { callTool } from "../../app/client/tool-call.js";
import { Team } from "../../shim/common/core/team.js";
import { openDatabase } from "../../shim/node/database.js";
import { LOCAL_USER } from "../../shim/node/folder.js";
import { openCore } from "../../shim/node/open-core.js";
import { workspace } from "../support/cli.js";
import { importRecords } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { openCachedEmbedder } from "./cached-embedder.js";
import { DEPTH } from "./ndcg.js";

/** `makeCore` takes the core's settings, of which `vars` are some. */
export async function openEvaluatedKb(makeCore = openCore, vars = {}, file = ":memory:") {
  const core = makeCore({ CASEBOOK_REGISTRY_URL: "off", ...vars });
  const database = openDatabase(file);
  const embedder = await openCachedEmbedder();
  const team = new Team(core, { database, id: randomUUID(), schedule() {}, embedder });
  const post = (path, query, body) => team.answer(LOCAL_USER, { http: true, path, query }, body);
  const call = (name, args) => callTool(post, name, args);
  return {
    call,
    post,
    /** Returns once no vector is pending. */
    async store(records) {
      await importRecords(post, records);
      while (await team.maintain());
    },
    async ask({ query, exclude, before }, ranking) {
      const reply = await call("search_similar", { query, exclude, before, ranking, top_k: DEPTH });
      return { ...reply, ids: reply.results.map((hit) => hit.ticket_id) };
    },
    async stop() {
      await embedder.close();
      team.saveUsage();
      database.close();
    },
  };
}

/** One that `casebook import` has filled from a file or folder of ../shared. */
export async function openImportedKb(file, makeCore) {
  const cli = workspace();
  await cli.ok("import", path.join(ROOT, "../shared", file));
  const kb = await openEvaluatedKb(makeCore, {}, path.join(cli.folder, "casebook.sqlite"));
  await kb.store([]);
  return kb;
}
