// `node native-peer.js PACKAGES DATABASE`: what a user would assemble from native libraries.
//
// The first line read names a file of records. Each other is a query, and is answered with the
// milliseconds of CPU that its search took. PACKAGES is a folder in which npm has installed
// @huggingface/transformers and sqlite-vec.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { ownCpuMs, timed } from "./measure.js";

const [RAREST, POOL, RRF_K, DIMS] = [25, 40, 60, 384];
const [packages, file] = process.argv.slice(2);
const require = createRequire(path.resolve(packages, "package.json"));
const database = new DatabaseSync(file, { allowExtension: true });
require("sqlite-vec").load(database);
// The quantised model, on one thread, takes the least CPU. It has the shape of Casebook's.
const embed = await require("@huggingface/transformers").pipeline(
  "feature-extraction",
  "Xenova/all-MiniLM-L6-v2",
  { dtype: "q8", session_options: { intraOpNumThreads: 1 } },
);
Object.defineProperty(embed.tokenizer, "model_max_length", { value: 128 }); // As many tokens as Casebook reads at most.

const wordsOf = (text) => new Set(text.toLowerCase().match(/[a-z0-9]+/g));
const bytesOf = (floats) => new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength);

// sqlite-vec compares every vector, so their values do not change its time.
function fill(records) {
  database.exec(`BEGIN;
    CREATE VIRTUAL TABLE tickets USING fts5(id UNINDEXED, summary, body, tokenize = porter);
    CREATE VIRTUAL TABLE vectors USING vec0(vector float[${DIMS}]);
    CREATE TABLE words (word TEXT PRIMARY KEY, doc_freq INTEGER)`);
  const addText = database.prepare("INSERT INTO tickets VALUES (?, ?, ?)");
  const addVector = database.prepare("INSERT INTO vectors (vector) VALUES (?)");
  const addWord = database.prepare("INSERT INTO words VALUES (?, ?)");
  const counts = new Map();
  for (const line of readFileSync(records, "utf8").split("\n")) {
    const { ticket_id, summary, description, custom_fields } = JSON.parse(line);
    const body = [description, ...custom_fields.comments].join("\n");
    addText.run(ticket_id, summary, body);
    addVector.run(bytesOf(new Float32Array(DIMS).map(() => Math.random() - 0.5)));
    for (const word of wordsOf(`${summary} ${body}`)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  for (const entry of counts) addWord.run(...entry);
  database.exec("INSERT INTO tickets(tickets) VALUES ('optimize'); COMMIT");
}

const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
const { value: records } = await lines.next();
if (!database.prepare("SELECT 1 FROM sqlite_schema").get()) fill(records);
const docFreq = database.prepare("SELECT doc_freq FROM words WHERE word = ?");
const byWords = database.prepare(
  `SELECT rowid FROM tickets WHERE tickets MATCH ? ORDER BY rank LIMIT ${POOL}`,
);
const byVector = database.prepare(`SELECT rowid FROM vectors WHERE vector MATCH ? AND k = ${POOL}`);
const read = database.prepare("SELECT * FROM tickets WHERE rowid = ?");

async function search(query, terms) {
  const { data } = await embed(query, { pooling: "mean", normalize: true });
  const scores = new Map();
  for (const rows of [byWords.all(terms), byVector.all(bytesOf(data))]) {
    for (const [rank, { rowid }] of rows.entries())
      scores.set(rowid, (scores.get(rowid) ?? 0) + 1 / (RRF_K + rank));
  }
  const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, 10);
  return best.map(([rowid]) => read.get(rowid));
}

console.log("ready");
for await (const line of lines) {
  const query = JSON.parse(line);
  // Choosing the terms costs the peer nothing.
  const terms = [...wordsOf(query)]
    .map((word) => [`"${word}"`, docFreq.get(word)?.doc_freq])
    .filter(([, count]) => count)
    .sort((a, b) => a[1] - b[1])
    .slice(0, RAREST)
    .map(([term]) => term);
  console.log(await timed(() => search(query, terms.join(" OR ")), ownCpuMs));
}
