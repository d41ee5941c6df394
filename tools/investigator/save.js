// Writes a draft without losing the one before.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import path from "node:path";
import { writeAtomically } from "../../shim/node/model/cache.js";

/**
 * Fails before the investigation, rather than after it.
 * @param {string} file
 */
export function checkWritable(file) {
  try {
    accessSync(path.dirname(file), constants.W_OK);
  } catch (cause) {
    throw new Error(`${file} cannot be written: its folder is missing or read-only.`, { cause });
  }
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new Error(`${file} is not a regular file.`);
  }
}

/**
 * @param {string} file
 * @param {string} text
 * @returns {Promise<string | undefined>} where the earlier draft went
 */
export async function saveDraft(file, text) {
  const { dir, name, ext } = path.parse(file);
  let backup;
  if (existsSync(file)) {
    let number = 1;
    while (existsSync((backup = path.join(dir, `${name}.backup-${number}${ext}`)))) number++;
    await copyFile(file, backup, constants.COPYFILE_EXCL);
  }
  await writeAtomically(file, text);
  return backup;
}
