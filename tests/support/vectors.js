// Waiting for background work.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

const POLLS = 600;
const POLL_MS = 400;

/** Repeats a search until it is semantic and no document lacks its vector. Gives that reply. */
export async function untilEncoded(search) {
  for (let poll = 0; poll < POLLS; poll++) {
    const reply = await search();
    if (reply.ranking === "semantic" && reply.pending === 0) return reply;
    await setTimeout(POLL_MS);
  }
  assert.fail("the vectors never came");
}
