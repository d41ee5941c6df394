// Records that seem to tell of one failure, for a person to confirm.
import { useCanWrite } from "../context.js";
import { Change } from "../parts/form.jsx";
import { RecordLine } from "../parts/links.jsx";
import { Problem } from "../problems.js";
import { readRecord } from "../server.js";
import { spanOf } from "../text/words.js";
import { markAsDuplicate } from "./record-edits.jsx";

/** @import { Item } from "../server.js" */

/** @param {{ group: Item }} props its own id is that of the oldest record */
function LikelyGroup({ group }) {
  /** @type {Item[]} */
  const others = group.others.toReversed();
  /** @param {Record<string, string>} ticked */
  async function confirm(ticked) {
    const ids = Object.values(ticked);
    if (ids.length === 0) throw new Problem("Tick at least one record, or cancel.");
    for (const id of ids) {
      const record = await readRecord(id);
      if (record.outcome?.duplicate_of !== group.ticket_id)
        await markAsDuplicate(record, group.ticket_id);
    }
  }
  return (
    <article class="card">
      <p class="soft">Reported {spanOf(group.first_seen, group.last_seen)}</p>
      <ul>
        {[group, ...others].map((record) => (
          <li>
            <RecordLine record={record} />
          </li>
        ))}
      </ul>
      {useCanWrite() && (
        <Change opener="These are one failure" label="Link them" onSubmit={confirm}>
          <p>Mark these as duplicates of {group.ticket_id}:</p>
          {others.map(({ ticket_id }, at) => (
            <label key={ticket_id} class="choice">
              <input type="checkbox" name={`record ${at}`} value={ticket_id} defaultChecked />
              {ticket_id}
            </label>
          ))}
        </Change>
      )}
    </article>
  );
}

/** @param {{ groups?: Item[] }} props */
export const LikelyGroups = ({ groups = [] }) =>
  groups.length > 0 && (
    <section>
      <h2>Likely groups</h2>
      <p class="soft">
        Nobody has linked these, and they may be different failures. Read them first.
      </p>
      {groups.map((group) => (
        <LikelyGroup key={group.ticket_id} group={group} />
      ))}
    </section>
  );
