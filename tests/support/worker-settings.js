// The settings of wrangler.toml, as wrangler itself translates them for workerd.
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from "wrangler";
import { WRANGLER_CONFIG } from "./paths.js";

/** Gives `main` and Miniflare's `workerOptions`. A developer's own `.dev.vars` are left out. */
export function workerSettings() {
  const config = unstable_readConfig({ config: WRANGLER_CONFIG });
  const { main, workerOptions } = unstable_getMiniflareWorkerOptions(config);
  delete workerOptions.modulesRules;
  return { main, workerOptions: { ...workerOptions, name: config.name, bindings: config.vars } };
}
