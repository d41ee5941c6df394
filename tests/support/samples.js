// The ten sample analyses.
import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";

export const SAMPLES = JSON.parse(readFileSync(path.join(ROOT, "data/samples.json"), "utf8"));
