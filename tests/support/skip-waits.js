// Preloaded into a command, this makes each sleep end at once, and moves the clock on by as much.
import { writeFileSync } from "node:fs";

const { SKIPPED_MS_FILE } = process.env;
const { setTimeout: realTimeout } = globalThis;
const { now: realNow } = Date;
let skippedMs = 0;

Date.now = () => realNow() + skippedMs;
globalThis.setTimeout = (callback, ms, ...rest) => {
  // A sleep's callback is a promise's own resolve, and a deadline's is not.
  const isSleep = String(callback).includes("[native code]");
  if (isSleep) skippedMs += ms;
  if (isSleep && SKIPPED_MS_FILE) writeFileSync(SKIPPED_MS_FILE, String(skippedMs));
  return realTimeout(callback, isSleep ? 0 : ms, ...rest);
};
