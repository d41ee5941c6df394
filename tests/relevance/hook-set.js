// How often the plugin's hook speaks: on everyday failures, and on errors that are on record.
import { precedentIn } from "../../plugin/client/precedent.js";
import { outputOf } from "../../plugin/hooks/context.js";
import { makeRecords, TICKET_COUNT, TICKETS } from "../bench/corpus.js";
import { openEvaluatedKb } from "./evaluated-kb.js";
import { everydayFailures } from "./everyday-failures.js";
import { reportMet } from "./report.js";

const SIZES = [20, 1000, TICKET_COUNT];
const KNOWN_ERRORS = 200;
const PASTED = /\{(?:code|noformat)[^}]*\}(.*?)\{(?:code|noformat)\}/gs;

/** The first block of a ticket that looks like a failed command's output. */
const errorIn = ({ description }) =>
  Array.from(description.matchAll(PASTED), ([, block]) => block).find((block) =>
    /^\[ERROR\]|^\s+at .*:\d+/m.test(block),
  );

async function spoken(kb, errors) {
  const said = [];
  for (const error of errors) {
    const reply = await kb.call("search_similar", { query: outputOf(error).query, top_k: 1 });
    said.push(precedentIn(reply));
  }
  return said;
}

async function evaluate() {
  const failures = await everydayFailures();
  const records = makeRecords(TICKET_COUNT);
  const kb = await openEvaluatedKb();
  for (const [at, size] of SIZES.entries()) {
    await kb.store(records.slice(SIZES[at - 1], size));
    const said = await spoken(kb, failures);
    for (const [index, hit] of said.entries()) {
      if (hit) console.log(`  ${JSON.stringify(failures[index].slice(-150))}\n    ${hit.summary}`);
    }
    const count = said.filter(Boolean).length;
    const met = count <= 0.02 * failures.length;
    reportMet(
      met,
      `hook, speaks among ${size} tickets: ${count} of ${failures.length} everyday failures`,
    );
  }
  const known = records.filter(errorIn).slice(0, KNOWN_ERRORS);
  const said = await spoken(kb, known.map(errorIn));
  const own = said.filter((hit, at) => hit?.ticket_id === known[at].ticket_id).length;
  console.log(
    `hook: speaks on ${said.filter(Boolean).length} of ${known.length} errors that a ticket holds, and names that very ticket for ${own}.\n`,
  );
  await kb.stop();
}

export const hookSet = { name: "hook", files: [TICKETS], evaluate };
