// Puts a set's queries to ranking_probe.wasm, which tells the inputs of the ranking's models.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Core } from "../../shim/common/core/core.js";
import { build } from "../../tools/build/targets.js";
import { buildFolder } from "../../tools/setup/paths.js";

/**
 * Each query with the `ids` of its reply, the `candidates` that the learned score saw, and the
 * `signs` that its probability came from. `variantsOf(query)` gives the ways to ask it, each with
 * a `ranker`.
 */
export async function probeSet(set, variantsOf) {
  await build("worker", ["ranking_probe"]);
  const file = path.join(buildFolder("worker"), "ranking_probe.wasm");
  let core;
  const { ask, stop } = await set.open(
    (vars) => (core = new Core(new WebAssembly.Module(readFileSync(file)), vars)),
  );
  const answers = [];
  try {
    for (const query of (await set.queries()).flatMap(variantsOf)) {
      core?.call("probe", {});
      const { ids } = await ask(query, query.ranker);
      const { candidates, lists } = core.call("probe", {}).head;
      answers.push({ ...query, set: set.name, ids, candidates, signs: lists.at(-1) });
    }
    return answers;
  } finally {
    await stop();
  }
}
