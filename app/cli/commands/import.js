// `casebook import FILE_OR_FOLDER...`
import { statSync } from "node:fs";
import { documentItem } from "../../ingest/sources/documents.js";
import { headOf } from "../../ingest/sources/git-log.js";
import { importHistory } from "../../ingest/sources/history.js";
import { openRepository } from "../../ingest/sources/repository.js";
import { restoreMembers } from "../backup.js";
import { tellOfPending } from "../embedding/pending.js";
import { checkEncoding } from "../../ingest/decoding.js";
import { planImport } from "../../ingest/import-plan.js";
import { summary, tellNote } from "../../ingest/import-report.js";
import { Importer } from "../../ingest/importer.js";
import { importAndFollow } from "../../client/followed-branches.js";
import { withTarget } from "../../client/target.js";
import { counted, progressBar, show, tell, UsageError } from "../../terminal.js";

/** @import { Converted } from "../../../shim/common/core/abi.js" */

/**
 * @typedef {{
 *   git?: string[], branch?: string, markdown?: boolean, all?: boolean, "dry-run"?: boolean, map?: string[],
 *   "date-order"?: string, zone?: string, repo?: string, encoding?: string, url?: string, source?: string,
 *   "include-restricted"?: boolean,
 * }} Options
 */

/** @param {string[]} pairs */
function readMap(pairs) {
  const entries = pairs.map((pair) => {
    const at = pair.lastIndexOf("=");
    if (at < 1) throw new UsageError(`--map takes COLUMN=field, but got "${pair}".`);
    return [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
  });
  return Object.fromEntries(entries);
}

/**
 * A folder of record files has thousands that are alike, so each layout is shown once.
 * @param {boolean} withMapping
 */
function formatTeller(withMapping) {
  const seen = new Set();
  return (/** @type {string} */ file, /** @type {Converted} */ { format, mapping = [] }) => {
    const lines = withMapping ? mapping.map(({ column, field }) => `  ${column} -> ${field}`) : [];
    if (seen.size < seen.add([format, ...lines].join()).size)
      show([`${file}: ${format}`, ...lines]);
  };
}

/**
 * @param {Options} options
 * @param {string[]} places
 */
export async function run(options, places) {
  const {
    git = [],
    markdown,
    all,
    "dry-run": dryRun = false,
    "date-order": dateOrder,
    zone,
    repo: repository,
    source: site,
    "include-restricted": includeRestricted,
    encoding,
    url,
  } = options;
  if (places.length + git.length === 0)
    throw new UsageError("Give a file or a folder to import, or --git PATH.");
  checkEncoding(encoding);
  const map = readMap(options.map ?? []);
  const plans = await Promise.all(
    places.map((place) => planImport(place, { markdown, map, dateOrder, repository })),
  );
  const exports = plans.flatMap((plan) => plan.exports ?? []);
  const documents = plans.flatMap((plan) => plan.documents ?? []);
  const repositories = git.map((place) => ({ ...openRepository(place), ref: options.branch }));
  if (options.branch !== undefined && git.length === 0)
    throw new UsageError("--branch goes with --git PATH.");
  for (const each of repositories)
    if (each.ref !== undefined && !headOf(each))
      throw new Error(`${each.root} has no branch "${each.ref}".`);
  const files = [...exports, ...documents];
  const bar = progressBar("Importing");
  const total = files.reduce((sum, file) => sum + (file === "-" ? 0 : statSync(file).size), 0);
  let read = 0;
  const onRead = (/** @type {number} */ bytes) => bar.show((read += bytes) / total);
  return withTarget({ url, writes: !dryRun }, async (post, folder) => {
    const events = { onNote: tellNote, onFormat: formatTeller(dryRun), onRead };
    const importer = new Importer(post, {
      map,
      dateOrder,
      zone,
      repository,
      site,
      includeRestricted,
      encoding,
      dryRun,
      ...events,
    });
    try {
      for (const { file, cause } of plans.flatMap((plan) => plan.skipped ?? []))
        importer.skip(file, cause);
      for (const file of exports) await importer.add(file);
      const reading = { takes: all ? /** @type {const} */ ("any") : undefined, encoding, onRead };
      for (const file of documents) {
        const onGuess = (/** @type {string} */ cause) => tellNote({ kind: "warning", file, cause });
        await importer.addItems(file, documentItem(file, { ...reading, onGuess }));
      }
      // These go last, since a commit may name a ticket in one of the files.
      for (const each of repositories) {
        const read = () => importHistory(post, importer, each, { all, dryRun });
        await importAndFollow(dryRun ? undefined : folder, each, repository, read);
      }
      await importer.finish();
      if (!dryRun) await restoreMembers(post, folder, importer.members);
    } catch (error) {
      const stored = dryRun ? 0 : importer.counts.created + importer.counts.updated;
      if (stored > 0)
        tell(`Stopped after storing ${counted(stored, "record")}. The same command resumes.`);
      throw error;
    } finally {
      bar.end();
    }
    show(summary(importer.counts, dryRun));
    if (folder && !dryRun) await tellOfPending(folder);
    return importer.counts.failed > 0 ? 1 : 0;
  });
}
