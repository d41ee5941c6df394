// Puts the server into an agent's settings file in the project, and takes it out again.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import path from "node:path";
import { exclude, include } from "../../client/folder-privacy.js";
import { writeAtomically } from "../../files.js";
import { isTracked } from "../../ingest/sources/repository.js";
import { parseJsonc, withMember, withoutMember } from "./jsonc.js";

/** @typedef {{ file: string, key: string }} Place `key` holds the file's servers */
/** @typedef {"folder" | "file" | "key" | "entry"} Made the outermost thing that was not there */

/** @param {string} file */
const read = (file) =>
  new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));

/**
 * @param {string} root
 * @param {Place} place
 * @param {object} casebook
 * @returns {Promise<{ made?: Made, left?: string }>} `left` tells why nothing was made, unless the
 *   file has that server already
 */
export async function addToFile(root, { file, key }, casebook) {
  const whole = path.join(root, file);
  const folder = path.dirname(whole);
  const byHand = (/** @type {string} */ cause) => ({
    left: `${file} ${cause}. Add this to its ${key}:\n  "casebook": ${JSON.stringify(casebook)}`,
  });
  // A clone could lead us to write anywhere.
  if ([folder, whole].some((each) => lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink()))
    return byHand("is behind a link");
  const exists = existsSync(whole);
  let text = `${JSON.stringify({ [key]: { casebook } }, null, 2)}\n`;
  /** @type {Made} */
  let made = existsSync(folder) ? "file" : "folder";
  try {
    const old = exists ? read(whole) : "";
    const servers = exists ? parseJsonc(old)[key] : undefined;
    if (servers?.casebook) return {};
    if (exists) made = servers ? "entry" : "key";
    if (made === "entry") text = withMember(old, [key], "casebook", casebook);
    if (made === "key") text = withMember(old, [], key, { casebook });
  } catch (error) {
    return byHand(`cannot be read (${Object(error).message})`);
  }
  if (isTracked(root, file)) return byHand("is shared through git");
  if (!exists) exclude(root, `/${file}`);
  mkdirSync(folder, { recursive: true });
  await writeAtomically(whole, text);
  return { made };
}

/**
 * What was added to the file since then stays.
 * @param {string} root
 * @param {Place} place
 * @param {Made} made
 */
export async function removeFromFile(root, { file, key }, made) {
  const whole = path.join(root, file);
  const isOurs = made === "file" || made === "folder";
  const old = existsSync(whole) ? read(whole) : "{}";
  const servers = parseJsonc(old)[key];
  if (servers?.casebook) {
    const dropsKey = made !== "entry" && Object.keys(servers).length === 1;
    const text = dropsKey ? withoutMember(old, [], key) : withoutMember(old, [key], "casebook");
    if (isOurs && /^\s*{\s*}\s*$/.test(text)) rmSync(whole);
    else await writeAtomically(whole, text);
  }
  if (isOurs && !existsSync(whole)) include(root, `/${file}`);
  const folder = path.dirname(whole);
  if (made === "folder" && existsSync(folder) && readdirSync(folder).length === 0)
    rmdirSync(folder);
}
