// `npm run lint [-- --only=CHECK,...] [FILE|FOLDER...]`: runs every check, then names the failures.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runNode } from "../setup/node.js";
import { packageCommand, root } from "../setup/paths.js";
import { Failure, main } from "../setup/programs.js";
import { includeCycles, includeFaults } from "./includes.js";
import { layout } from "./layout.js";
import { sources } from "./sources.js";
import { tidy } from "./tidy.js";

/** @type {Record<string, (sources: import("./sources.js").Sources) => Promise<void>>} */
const CHECKS = {
  layout: (files) => layout(files, "check"),
  async includes() {
    // A cycle may pass through any file, so all are read whichever were named.
    const { c, js } = sources(["wasm", "shim", "app", "plugin", "action"]);
    const texts = new Map(
      [...c, ...js].map((file) => [file, readFileSync(join(root, file), "utf8")]),
    );
    const faults = [
      ...[...texts].flatMap(([file, text]) => includeFaults(file, text)),
      ...includeCycles(texts),
    ];
    if (faults.length > 0) throw new Failure(faults.join("\n"));
  },
  async eslint({ js }) {
    if (js.length > 0) await runNode([packageCommand("eslint"), "--max-warnings=0", ...js]);
  },
  async types({ js }) {
    if (js.every((file) => file.startsWith("tests/"))) return;
    for (const project of ["tsconfig.json", "tsconfig.worker.json", "tsconfig.web.json"]) {
      await runNode([packageCommand("tsc"), "--project", project]);
    }
  },
  tidy: ({ c }) => tidy(c),
};

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { only: { type: "string" } },
    allowPositionals: true,
  });
  const known = Object.keys(CHECKS);
  const names = values.only?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Failure(`Expected ${known.join(", ")}; got "${unknown}".`);

  const files = sources(positionals);
  const failed = [];
  for (const name of names) {
    try {
      await CHECKS[name](files);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`Failed: ${failed.join(", ")}.`);
  console.log(`Passed: ${names.join(", ")}.`);
});
