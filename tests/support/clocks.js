// Variables that free a command of the real clock.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "./scratch.js";

/** Each sleep ends at once, and moves the command's clock on by as much. */
export const SKIP_WAITS = { NODE_OPTIONS: `--import=${import.meta.resolve("./skip-waits.js")}` };

/** The same, for a command whose requests `tracker` then stamps by that clock. */
export function skipWaitsFor(tracker) {
  const SKIPPED_MS_FILE = path.join(scratchFolder(), "skipped");
  writeFileSync(SKIPPED_MS_FILE, "0");
  tracker.now = () => Date.now() + Number(readFileSync(SKIPPED_MS_FILE, "utf8"));
  return { ...SKIP_WAITS, SKIPPED_MS_FILE };
}

/** A search for a precedent is never given up, however slow the machine is. */
export const NO_DEADLINE = {
  NODE_OPTIONS:
    "--import=data:text/javascript,AbortSignal.timeout=()=>new(AbortController)().signal",
};
