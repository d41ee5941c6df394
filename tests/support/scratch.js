// Temporary folders that go when the test process ends.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

let parent;

/** A new, empty folder. */
export function scratchFolder() {
  if (!parent) {
    parent = mkdtempSync(path.join(tmpdir(), "casebook-test-"));
    process.on("exit", () => rmSync(parent, { recursive: true, force: true, maxRetries: 3 }));
  }
  return mkdtempSync(parent + path.sep);
}
