// The `semantic` ranking with the real model. No other test of the server needs one.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { workspace } from "../support/cli.js";
import { ADMIN, hostFor, HOSTS, startHost, suiteHost, ticketIds } from "../support/hosts.js";
import { caseNumbers, connect, dataOf, toolCall } from "../support/mcp.js";
import { importRecords, openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { SAMPLES } from "../support/samples.js";
import { scratchFolder } from "../support/scratch.js";
import { untilEncoded } from "../support/vectors.js";

const skip = !existsSync(path.join(ROOT, "dist/assets/model.bin")) && "the build has no model";
const vars = { EMBED_BACKEND: "auto" };

const DISK = { ticket_id: "DISK-1", summary: "Server ran out of disk space", component: "storage" };
const OTHER_WORDS = "hard drive completely full";

describe("with the model", { skip }, () => {
  for (const kind of HOSTS) {
    describe(kind, () => {
      const host = suiteHost(kind, { vars });

      test("in a knowledge base of one, a record is found at once in other words, and nonsense is not", async () => {
        await host.store(DISK);
        const reply = await host.search(OTHER_WORDS);
        assert.deepEqual(
          [reply.ranking, reply.pending, ticketIds(reply)],
          ["semantic", 0, ["DISK-1"]],
        );
        assert.equal((await host.search("banana bread recipe with walnuts")).match, "none");
        assert.equal((await host.search(DISK.summary)).match, "strong");
      });

      test("queued records are embedded in the background; ids, filters and typos still work", async () => {
        const body = [...SAMPLES, { ticket_id: "ZH-1", summary: "数据库连接超时" }]
          .map((record) => JSON.stringify(record))
          .join("\n");
        await host.mcp.http({ path: "/import", method: "POST", body });
        await untilEncoded(() => host.search("anything at all"));
        for (const query of ["sample-1", "BILL-5001", "InvoiceRenderer", "invoise pdf"]) {
          assert.equal(ticketIds(await host.search(query))[0], "SAMPLE-1", query);
        }
        assert.deepEqual(ticketIds(await host.search(OTHER_WORDS, { component: "nope" })), []);
        assert.equal((await host.search("banana bread recipe with walnuts")).match, "none");
        const chinese = await host.search("连接超时");
        assert.deepEqual([chinese.ranking, ticketIds(chinese)], ["hybrid", ["ZH-1"]]);
      });

      test("a long postmortem is found by the meaning of its end", async () => {
        const { ok, write } = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
        const events = Array.from({ length: 30 }, (_, n) => `- The team met in room ${n} to talk.`);
        const ending = "## Appendix\nRodents had chewed through the fibre under the floor.";
        const file = write("long.md", `# Outage\n## Timeline\n${events.join("\n")}\n${ending}`);
        await ok("import", file, "--url", host.url);
        const reply = await untilEncoded(() => host.search("rats damaged cables"));
        assert.match(ticketIds(reply)[0], /^long-/);
      });

      test("a changed text gets a new vector", async () => {
        await host.store({ ticket_id: "DISK-1", summary: "Newsletter used the wrong font" });
        assert.equal(
          ticketIds(await host.search("mailing has an incorrect typeface"))[0],
          "DISK-1",
        );
        assert.ok(!ticketIds(await host.search(OTHER_WORDS)).includes("DISK-1"));
      });

      test("a failure that has recurred twenty times is still a strong match", async () => {
        for (let n = 0; n < 20; n++)
          await host.store({
            ticket_id: `TLS-${n}`,
            summary: `Certificate expired on gateway ${n}`,
          });
        assert.equal(
          (await untilEncoded(() => host.search("gateway certificate has expired"))).match,
          "strong",
        );
      });
    });
  }

  test("an anonymous caller gets cases by meaning; common words are no precedent; the budget lasts a restart", async (t) => {
    const options = {
      folder: scratchFolder(),
      vars: { ...vars, ANONYMOUS_ENCODINGS_PER_DAY: "7" },
    };
    let host = await startHost("worker", options);
    t.after(() => host.stop());
    const ask = (description) => connect(host.url).call("similar_failures", { description });
    // A team's searches fill the same embedding cache, and spend none of the budget.
    await untilEncoded(() => host.mcp.call("find_precedents", { description: "deleted data" }));
    assert.ok(
      caseNumbers((await ask("helpdesk chatbot tricked into giving money back")).matches).includes(
        "CB-0001",
      ),
    );
    assert.partialDeepStrictEqual(await ask("the agent baked bread"), {
      ranking: "semantic",
      match: "none",
    });
    const batch = Array.from({ length: 9 }, (_, id) =>
      toolCall("similar_failures", { description: `loop ${id}` }, id),
    );
    const rankings = (await connect(host.url).post(batch)).json.map(
      (reply) => dataOf(reply).ranking,
    );
    assert.deepEqual(rankings, [...Array(3).fill("semantic"), ...Array(6).fill("hybrid")]);
    await host.stop();
    host = await startHost("worker", options);
    assert.partialDeepStrictEqual(await ask("sixth query"), { ranking: "semantic", pending: 0 });
    assert.equal((await ask("seventh query")).ranking, "semantic");
    assert.equal((await ask("eighth query")).ranking, "hybrid");
    assert.equal((await host.search("a team's query")).ranking, "semantic");
  });

  test("a budget of 0 leaves anonymous callers with words", async (t) => {
    const host = await hostFor(t, "worker", {
      vars: { ...vars, ANONYMOUS_ENCODINGS_PER_DAY: "0" },
    });
    assert.equal(
      (await connect(host.url).call("similar_failures", { description: "loop" })).ranking,
      "hybrid",
    );
    assert.equal((await host.mcp.http({ path: "/model.bin" })).status, 404);
  });

  test("`casebook embed` drains the embedding queue, and a purge takes the vector too", async (t) => {
    const cli = workspace({ vars });
    await cli.ok("seed");
    assert.match(await cli.ok("embed"), /Embedded 10 records/);
    const kb = await openKb({ folder: cli.folder });
    t.after(kb.close);
    await kb.call("delete_analysis", { ticket_id: "SAMPLE-1", purge: true });
    assert.deepEqual(kb.database.query("SELECT count(*) FROM vectors", []), [[9]]);
  });
});

test("without a model, `auto` answers by words and says how to get one; the other backend fails", async () => {
  const without = (EMBED_BACKEND) =>
    workspace({ vars: { EMBED_BACKEND, CASEBOOK_MODEL_DIR: scratchFolder() } }).run([
      "search",
      "disk",
      "--json",
    ]);
  const { stdout, stderr } = await without("auto");
  assert.equal(JSON.parse(stdout).ranking, "hybrid");
  assert.match(stderr, /HF_ENDPOINT/);
  assert.equal((await without("sentence-transformers")).status, 1);
});

test("vectors of another model count as missing", async (t) => {
  const kb = await openKb();
  t.after(kb.close);
  await importRecords(kb.post, SAMPLES);
  const deliver = (model, labels) =>
    kb.team.deliver({ model, labels, vectors: labels.map(() => new Uint8Array(4 * 8).fill(1)) });
  const labels = (await kb.team.step(10)).needs.map(({ label }) => label);
  deliver("first", labels);
  assert.equal((await kb.call("get_kb_stats")).pending, 0);
  deliver("second", labels.slice(0, 3));
  assert.equal((await kb.call("get_kb_stats")).pending, 7);
});
