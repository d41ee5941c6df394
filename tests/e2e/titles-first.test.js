// After a large import, every record gets a vector from its title before any gets its whole one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Team } from "../../shim/common/core/team.js";
import { openDatabase } from "../../shim/node/database.js";
import { LOCAL_USER } from "../../shim/node/folder.js";
import { openCore } from "../../shim/node/open-core.js";
import { importRecords } from "../support/local-kb.js";

const COUNT = 300;
const DIMS = 384;

test("titles are encoded first, and a record is pending until it is encoded whole", async (t) => {
  const database = openDatabase(":memory:");
  t.after(() => database.close());
  const core = openCore({ CASEBOOK_REGISTRY_URL: "off" });
  const team = new Team(core, { database, id: "titles", schedule() {} });
  await importRecords(
    (path, query, body) => team.answer(LOCAL_USER, { http: true, path, query }, body),
    Array.from({ length: COUNT }, (_, n) => ({
      ticket_id: `T-${n}`,
      summary: `[Export] The job ${n} fails`,
      description: "It stops halfway.",
    })),
  );
  const encoded = [];
  for (let step; (step = await team.step(10)).more;) {
    if (step.needs.length === 0) continue;
    assert.equal(step.pending, COUNT - encoded.filter((kind) => kind === "whole").length);
    encoded.push(...step.needs.map(({ embed }) => (/halfway/.test(embed[0]) ? "whole" : embed[0])));
    team.deliver({
      model: "0123456789abcdef",
      labels: step.needs.map(({ label }) => label),
      vectors: step.needs.map(({ embed }) => new Uint8Array(embed.length * DIMS).fill(1)),
    });
  }
  assert.deepEqual(encoded, [
    ...Array(COUNT).fill("Export job fails"),
    ...Array(COUNT).fill("whole"),
  ]);
  assert.equal((await team.step(0)).pending, 0);
});
