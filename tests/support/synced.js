// Waits for a Worker's sync, and compares what two knowledge bases hold.
import assert from "node:assert/strict";
import { eventually } from "./eventually.js";

/** An export's lines by ticket, without the id that each knowledge base makes, or its source. */
export function byTicket(exported) {
  const records = exported
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  for (const record of records) delete record._origin?.source;
  return new Map(records.map((record) => [record.ticket_id, { ...record, record_id: undefined }]));
}

export function assertSameRecords(got, wanted) {
  assert.deepEqual(
    [...wanted.keys()].filter((id) => !got.has(id)),
    [],
    "missing tickets",
  );
  assert.notEqual(wanted.size, 0);
  assert.equal(got.size, wanted.size);
  for (const [id, record] of wanted) assert.deepEqual(got.get(id), record);
}

/** Fires the cron trigger. */
export async function fireCron({ miniflare }) {
  const { outcome } = await (await miniflare.getWorker()).scheduled({ cron: "*/5 * * * *" });
  assert.equal(outcome, "ok");
}

/** The stats, once `holds` is true of them. */
export const statsWhen = (mcp, holds, options) =>
  eventually(async () => ({ sources: [], ...(await mcp.call("get_kb_stats")) }), holds, options);
