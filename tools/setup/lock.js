// Keeps two processes from installing or building in one folder at once.
import { mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";

const POLL_MS = 100;

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/**
 * The lock is a symbolic link to its holder's process id: one atomic call creates and fills it.
 * @param {string} lock
 */
function tryLock(lock) {
  try {
    symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  try {
    process.kill(Number(readlinkSync(lock)), 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") rmSync(lock, { force: true });
  }
  return false;
}

/**
 * @param {string} folder
 * @param {() => Promise<unknown>} work
 */
export async function withLock(folder, work) {
  const lock = `${folder}.lock`;
  mkdirSync(dirname(lock), { recursive: true });
  while (!tryLock(lock)) await setTimeout(POLL_MS);
  try {
    await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
