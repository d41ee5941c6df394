// Bundles a Worker into the list of modules that workerd loads, without wrangler's start-up cost.
import { readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { ROOT } from "./paths.js";

// Wrangler's default module rules.
const MODULE_TYPES = { wasm: "CompiledWasm", bin: "Data", txt: "Text", html: "Text", sql: "Text" };

/** Bundles `entry`, in which the name `casebook:worker` stands for the product's `main`. */
export async function bundleWorker(entry, main) {
  const attached = new Map();
  const filter = new RegExp(`\\.(${Object.keys(MODULE_TYPES).join("|")})$`);
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^casebook:worker$/ }, () => ({ path: main }));
    bundler.onResolve({ filter }, (found) => {
      const file = path.resolve(found.resolveDir, found.path);
      const type = MODULE_TYPES[path.extname(file).slice(1)];
      attached.set(file, { type, path: file, contents: readFileSync(file) });
      return { path: `./${path.relative(ROOT, file)}`, external: true };
    });
  };
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    plugins: [{ name: "worker-modules", setup }],
  });
  const script = { type: "ESModule", path: path.join(ROOT, "worker.js") };
  return [{ ...script, contents: outputFiles[0].text }, ...attached.values()];
}
