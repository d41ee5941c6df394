// `npm run bench [-- MEASURE...]`: Casebook and its peers, in one run on the same data. Linux only.
import { needsShared } from "../support/shared-data.js";
import * as anonymous from "./anonymous.js";
import { records } from "./teams.js";
import { distinctWords, TICKETS } from "./corpus.js";
import { measureEncoder } from "./encoder.js";
import { measureInit } from "./init.js";
import { measureFirstRequest } from "./first-request.js";
import { measureFlood, measurePurge } from "./neighbours.js";
import { startTable } from "./measure.js";
import { measureAgainstReleased } from "./released.js";
import { measureScaling } from "./scaling.js";

const { skip } = needsShared("eval", "registry", TICKETS);
if (skip) {
  console.log(`The benchmark is skipped, because ${skip}.`);
  process.exit();
}

// These read the queries as they load.
const lexical = await import("./lexical.js");
const semantic = await import("./semantic.js");
const local = await import("./local.js");
const compilers = await import("./compilers.js");
const million = await import("./million.js");

function describeCorpus() {
  const sizes = [100_000, 10_000, 1000].map(
    (count) => `${distinctWords(records(count))} in ${count}`,
  );
  console.log(`\nDistinct words in so many records: ${sizes.join(", ")}.`);
}

const MEASURES = {
  search: lexical.measureSearch,
  import: lexical.measureImport,
  request: anonymous.measureWarmRequest,
  waking: lexical.measureWaking,
  writes: lexical.measureWrites,
  memory: semantic.measureMemory,
  encoder: measureEncoder,
  semantic: semantic.measureSemantic,
  queue: semantic.measureEmbeddingQueue,
  tantivy: local.measureTantivy,
  default: local.measureDefaultSearch,
  cold: local.measureColdStart,
  released: measureAgainstReleased,
  compilers: compilers.measureCompilers,
  million: million.measureMillion,
  init: measureInit,
  first: measureFirstRequest,
  flood: measureFlood,
  purge: measurePurge,
  scaling: measureScaling,
  corpus: describeCorpus,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
const unknown = chosen.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown) {
  console.error(`There is no measure "${unknown}". They are: ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}
startTable();
for (const name of chosen) await MEASURES[name]();
