// A team of a million short records on workerd, and how many of the nearest vectors a search finds.
import { copyFileSync, globSync, rmSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { callTool } from "../../app/client/tool-call.js";
import { Team } from "../../shim/common/core/team.js";
import { openDatabase } from "../../shim/node/database.js";
import { LOCAL_USER } from "../../shim/node/folder.js";
import { openCore } from "../../shim/node/open-core.js";
import { openCachedEmbedder } from "../relevance/cached-embedder.js";
import { importRecords } from "../support/local-kb.js";
import { seeded } from "../support/random.js";
import { makeQueries, makeRecords, TICKET_COUNT } from "./corpus.js";
import { reportFigure, reportShare } from "./measure.js";
import { compareWithEncoding, embeddingInputOf, megabytesOf } from "./semantic.js";
import { home, once, startTeams } from "./teams.js";

const MILLION = "1000000";
const DIMS = 384;
const NOISE = 70; // It leaves a copy at a cosine of about 0.9 to its original.
const TITLE_WEIGHT = 0.3;
// A search scores about so many candidates, and orders them by words and age too.
const CANDIDATES = 140;

const dot = (a, b) => {
  let sum = 0;
  for (let i = 0; i < DIMS; i++) sum += a[i] * b[i];
  return sum;
};

async function openKb(file, embedder) {
  const database = openDatabase(file);
  const team = new Team(openCore({ CASEBOOK_REGISTRY_URL: "off" }), {
    database,
    id: file,
    schedule() {},
    embedder,
  });
  const post = (path, query, body) => team.answer(LOCAL_USER, { http: true, path, query }, body);
  return { team, post, close: () => database.close() };
}

async function fill(file, list, embedder) {
  const { team, post, close } = await openKb(file);
  await importRecords(post, list);
  for (let step; (step = await team.step(2000)).more;) {
    for (const vectors of step.needs.length > 0 ? await embedder.embed(step.needs) : [])
      team.deliver(vectors);
  }
  close();
}

/** In the order of the records. A row ends in its vector. */
function* vectorsIn(file) {
  const database = new DatabaseSync(file, { readOnly: true });
  for (const { bytes } of database.prepare("SELECT bytes FROM vectors ORDER BY key").iterate())
    yield new Int8Array(bytes.buffer, bytes.byteOffset + bytes.length - DIMS, DIMS);
  database.close();
}

/** Gives each record a perturbed copy of the real vector of the ticket that it is a copy of. */
function perturbingEmbedder(model, real) {
  const { below } = seeded(9);
  function vectorOf({ label, embed }) {
    const parts = new Int8Array(embed.length * DIMS);
    const original = real[(label.key - 1) % real.length];
    for (let i = 0; i < DIMS; i++)
      parts[i] = Math.round(0.75 * (original[i] + below(NOISE + 1) - NOISE / 2));
    return new Uint8Array(parts.buffer);
  }
  return {
    embed: (texts) => [
      { model, labels: texts.map(({ label }) => label), vectors: texts.map(vectorOf) },
    ],
  };
}

async function queryVector(embedder, query) {
  const [{ vectors }] = await embedder.embed([{ embed: embeddingInputOf(query) }]);
  const [text, title] = [0, 1].map((part) =>
    Int8Array.from(vectors[0].subarray(part * DIMS, (part + 1) * DIMS)),
  );
  const [a, b] = [text, title].map((part) => Math.sqrt(dot(part, part)) || 1);
  return Float32Array.from(text, (value, i) => value / a + (TITLE_WEIGHT * title[i]) / b);
}

/** How many of brute force's ten nearest are among a search's candidates, and its first hundred. */
async function reportFound(title, file, embedder, queries) {
  const wanted = [];
  for (const query of queries) wanted.push(await queryVector(embedder, query));
  const nearest = queries.map(() => []);
  let place = 0;
  for (const vector of vectorsIn(file)) {
    const length = Math.sqrt(dot(vector, vector)) || 1;
    for (const [at, best] of nearest.entries()) {
      const cosine = dot(wanted[at], vector) / length;
      if (best.length === 10 && cosine <= best[9].cosine) continue;
      best.push({ id: `B-${place}`, cosine });
      best.sort((a, b) => b.cosine - a.cosine).splice(10);
    }
    place++;
  }
  const { post, close } = await openKb(file, embedder);
  const ranks = [];
  for (const [at, query] of queries.entries()) {
    const ids = [];
    for (let offset = 0; offset !== undefined && offset < CANDIDATES;) {
      const reply = await callTool(post, "search_similar", {
        query,
        offset,
        top_k: Math.min(100, CANDIDATES - offset),
        detail: "brief",
        collapse: false,
      });
      ids.push(...reply.results.map((hit) => hit.ticket_id));
      offset = reply.next_offset;
    }
    ranks.push(...nearest[at].map(({ id }) => ids.indexOf(id)));
  }
  close();
  const shareWithin = (depth) =>
    ranks.filter((rank) => rank >= 0 && rank < depth).length / ranks.length;
  reportShare(
    `Brute force's ten nearest among the candidates, ${title}`,
    shareWithin(CANDIDATES),
    0.9,
  );
  reportShare("The same, among the first 100 hits", shareWithin(100), 0.9);
}

/** Both hosts use the same tables, so the file takes the place of an object's empty one. */
async function moveIntoObject(file, folder) {
  const teams = await startTeams({ folder });
  await teams.call(MILLION, "get_kb_stats", {});
  await teams.stop();
  const [own] = globSync(`TeamObject/${"?".repeat(64)}.sqlite`, { cwd: folder });
  for (const ending of ["-wal", "-shm"]) rmSync(path.join(folder, own + ending), { force: true });
  copyFileSync(file, path.join(folder, own));
}

export async function measureMillion() {
  const embedder = await openCachedEmbedder();
  const [real, large, folder] = ["real.sqlite", "million.sqlite", "million"].map((name) =>
    path.join(home, name),
  );
  await once("real", () => fill(real, makeRecords(TICKET_COUNT), embedder));
  await once("million", async () => {
    const [{ model }] = await embedder.embed([]);
    const copies = perturbingEmbedder(
      model,
      Array.from(vectorsIn(real), (vector) => vector.slice()),
    );
    await fill(large, makeRecords(Number(MILLION), { short: true }), copies);
    await moveIntoObject(large, folder);
  });
  const queries = makeQueries().slice(-200);
  await reportFound("Titanium", real, embedder, queries);
  await reportFound("1,000,000 records", large, embedder, queries.slice(-100));
  await embedder.close();
  const teams = await startTeams({ encoder: true, inspect: true, folder });
  await compareWithEncoding(teams, MILLION, 2);
  reportFigure("The same, memory", await megabytesOf(teams, MILLION), "MB", 96);
  await teams.bench(MILLION, "rows");
  await teams.search(MILLION, queries[0]);
  reportFigure("The same, warm", (await teams.bench(MILLION, "rows")).read, "rows read");
  await teams.stop();
}
