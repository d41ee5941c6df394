// Fetches Debian packages without root: apt keeps its lists in a temporary folder, and packages
// are unpacked, not installed.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { capture, which } from "./programs.js";

/** @typedef {(program: string, ...args: string[]) => Promise<string>} Apt */

export const hasApt = () => Boolean(which("apt-get") && which("dpkg-deb"));

/**
 * Copies the machine's own list of archives, so that its mirrors and keys apply.
 * @param {string} folder
 * @param {"deb" | "deb-src"} type
 */
function copySources(folder, type) {
  const parts = "/etc/apt/sources.list.d";
  const names = existsSync(parts) ? readdirSync(parts) : [];
  const lists = ["/etc/apt/sources.list", ...names.map((name) => join(parts, name))];
  for (const [index, list] of lists.filter((path) => existsSync(path)).entries()) {
    const text = readFileSync(list, "utf8");
    // Vendors' archives have nothing we need, and one that is down would fail the update.
    const isDistribution = /(debian|ubuntu)(-archive-keyring|\.org|\.com)/.test(text);
    if (!isDistribution && list !== lists[0]) continue;
    const retyped = text.replace(/^deb\s/gm, `${type} `).replace(/^Types:.*/gm, `Types: ${type}`);
    writeFileSync(join(folder, `${index}.${list.split(".").pop()}`), retyped);
  }
}

/**
 * @param {"deb" | "deb-src"} type
 * @param {(apt: Apt, downloads: string) => Promise<void>} work `apt` runs in `downloads`
 */
export async function withApt(type, work) {
  const scratch = mkdtempSync(join(tmpdir(), "casebook-apt-"));
  try {
    const [sources, lists, cache, downloads] = ["sources", "lists", "cache", "downloads"].map(
      (name) => join(scratch, name),
    );
    for (const folder of [sources, lists, cache, downloads]) mkdirSync(folder);
    copySources(sources, type);
    const settings = [
      "Dir::Etc::SourceList=/dev/null",
      `Dir::Etc::SourceParts=${sources}`,
      `Dir::State::Lists=${lists}`,
      `Dir::Cache=${cache}`,
    ].flatMap((setting) => ["-o", setting]);
    /** @type {Apt} */
    const apt = (program, ...args) => capture(program, [...settings, ...args], { cwd: downloads });
    await apt("apt-get", "update");
    await work(apt, downloads);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * @param {string} folder
 * @param {(apt: Apt) => Promise<string[]>} choose names the packages
 */
export function unpackPackages(folder, choose) {
  return withApt("deb", async (apt, downloads) => {
    await apt("apt-get", "download", ...(await choose(apt)));
    for (const file of readdirSync(downloads)) {
      await capture("dpkg-deb", ["--extract", join(downloads, file), folder]);
    }
  });
}
