// Where the project's files are, whatever folder a test runs from.
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const WRANGLER_CONFIG = path.join(ROOT, "wrangler.toml");

/** The launcher of an installed package's program. */
export const packageProgram = (name) => path.join(ROOT, "node_modules/.bin", name);
