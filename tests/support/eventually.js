// Waits for background work by its result, so that a slow machine only takes longer.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Repeats `ask` until `holds` of its result, and gives that. */
export async function eventually(ask, holds, { everyMs = 100, mostMs = 240_000 } = {}) {
  for (const endAt = Date.now() + mostMs; ; await sleep(everyMs)) {
    const result = await ask();
    if (holds(result)) return result;
    if (Date.now() > endAt) assert.fail(`it never held that ${holds}: ${JSON.stringify(result)}`);
  }
}
