// After a change of model, the vectors are made again while searches go on.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { callTool } from "../../app/client/tool-call.js";
import { Team } from "../../shim/common/core/team.js";
import { openDatabase } from "../../shim/node/database.js";
import { LOCAL_USER } from "../../shim/node/folder.js";
import { openCore } from "../../shim/node/open-core.js";
import { ONE_ADMIN } from "../fixtures/released/stored.js";
import { hostFor, HOSTS, ticketIds } from "../support/hosts.js";
import { importRecords, openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { untilEncoded } from "../support/vectors.js";

const skip = !existsSync(path.join(ROOT, "dist/assets/model.bin")) && "the build has no model";
const DIMS = 16;

for (const kind of HOSTS) {
  test(`the ${kind} host answers while it replaces the vectors of 0.3.0`, { skip }, async (t) => {
    const folder = scratchFolder();
    cpSync(path.join(ROOT, "tests/fixtures/released/0.3.0", kind), folder, { recursive: true });
    const host = await hostFor(t, kind, { folder, vars: { ...ONE_ADMIN, EMBED_BACKEND: "auto" } });

    await untilEncoded(async () => {
      const reply = await host.search("invoice pdf fails to render");
      assert.equal(ticketIds(reply)[0], "SAMPLE-1");
      return reply;
    });
    const byMeaning = "periodic RAM exhaustion, push messenger";
    assert.equal(ticketIds(await host.search(byMeaning))[0], "SAMPLE-4");
  });
}

test("the vectors of 0.3.0 count as missing", { skip }, async (t) => {
  const folder = scratchFolder();
  cpSync(path.join(ROOT, "tests/fixtures/released/0.3.0/local"), folder, { recursive: true });
  const kb = await openKb({ folder, vars: { EMBED_BACKEND: "auto" }, encodes: true });
  t.after(kb.close);
  const { ranking, pending } = await kb.call("search_similar", { query: "invoice pdf" });
  assert.ok(ranking === "semantic" && pending > 30, `${ranking}, with ${pending} pending`);
});

test("the newest records come first, and no old vector meets a new query", async (t) => {
  const database = openDatabase(":memory:");
  t.after(() => database.close());
  // Both models give every text one and the same vector, so any that is compared makes a hit.
  let model = "old";
  const embedder = {
    available: () => true,
    embed: async (texts) => [
      {
        model,
        labels: texts.map(({ label }) => label),
        vectors: texts.map(({ embed }) => new Uint8Array(embed.length * DIMS).fill(1)),
      },
    ],
  };
  const core = openCore({ CASEBOOK_REGISTRY_URL: "off" });
  const team = new Team(core, { database, id: "change", schedule() {}, embedder });
  const post = (route, query, body) =>
    team.answer(LOCAL_USER, { http: true, path: route, query }, body);
  const found = async (query) =>
    ticketIds(await callTool(post, "search_similar", { query, top_k: 20 })).sort();
  const words = "amber birch cedar delta ember fjord grove heath".split(" ");
  // Their order in time is not that of their keys, except that the last is the newest.
  const records = Array.from({ length: 64 }, (_, n) => ({
    ticket_id: `T-${n}`,
    summary: `${words[n % 8]} ${words[n >> 3]}s`,
    created_at: 1.7e9 + ((n * 27 + 26) % 64) * 86_400,
  }));
  const newest = (count) =>
    records
      .toSorted((a, b) => b.created_at - a.created_at)
      .slice(0, count)
      .map(({ ticket_id }) => ticket_id)
      .sort();
  await importRecords(post, records);
  while (await team.maintain());
  assert.ok((await found("unheard of")).length > 10);

  model = "new";
  // A search brings along the vector of the last write.
  assert.deepEqual(await found("quite unknown"), newest(1));
  for (const count of [6, 11]) {
    team.deliver((await embedder.embed((await team.step(5)).needs))[0]);
    assert.deepEqual(await found("quite unknown"), newest(count));
  }
});
