// Waits for the encoder's background work.
import { eventually } from "./eventually.js";

/** Repeats a search until it is semantic and no document lacks its vector. Gives that reply. */
export const untilEncoded = (search) =>
  eventually(search, ({ ranking, pending }) => ranking === "semantic" && pending === 0, {
    everyMs: 400,
  });
