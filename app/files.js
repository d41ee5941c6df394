// Where the user's files go, and how one is replaced safely.
import { rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";

/** @param {Record<string, string | undefined>} env */
export function userCache(env) {
  const home = env.HOME || homedir();
  const cache =
    env.XDG_CACHE_HOME ||
    (process.platform === "win32" && env.LOCALAPPDATA) ||
    path.join(home, process.platform === "darwin" ? "Library/Caches" : ".cache");
  return path.join(cache, "casebook");
}

/**
 * Readers see the whole file or none, and if `content` throws, the old file stays. Of rival writers,
 * the last wins. The mode is never wider than the old file's, or than the umask allows.
 * @param {string} file
 * @param {string | Buffer | AsyncIterable<Uint8Array>} content
 * @param {string} [replaced] the old file, if this one is to take another's place later
 */
export async function writeAtomically(file, content, replaced = file) {
  const draft = `${file}.${crypto.randomUUID()}.tmp`;
  const old = await stat(replaced).catch(() => undefined);
  try {
    await writeFile(draft, content, { flush: true, mode: (old?.mode ?? 0o666) & 0o666 });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
