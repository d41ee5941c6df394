// Changing a record. Each change names the revision that its maker saw, and so overwrites no other.
import { useRef } from "preact/hooks";
import { href } from "../address.js";
import { usePage } from "../context.js";
import { addToDraft, draftOf } from "../drafts.js";
import { Change, Select } from "../parts/form.jsx";
import { useStatistics } from "../parts/load.jsx";
import { Problem } from "../problems.js";
import { call } from "../server.js";
import { Stored } from "../text/stored.jsx";
import { titleOf } from "../text/words.js";
import { CHOICES, listOf, unmarked } from "./record-fields.js";
import { Differences } from "./revisions.jsx";

/** @import { Item } from "../server.js" */

const LISTS = ["related_tickets", "tags", "labels"];
const LONG = ["root_cause", "fix_description", "description", "error_message", ...LISTS];
const MAIN = ["summary", "root_cause", "fix_description", "verdict", "component", "product"];
const MORE = [
  ...["description", "error_message", "error_type", "error_code", "defect_type", "priority"],
  ...["version", "environment", "pr_link", "pr_status", "commit_hash", ...LISTS],
];

/** @param {Item} record */
const asSeen = ({ ticket_id, revisions }) => ({ ticket_id, if_revision: revisions[0].revision });

/** @type {(record: Item, updates: object) => Promise<unknown>} */
const update = (record, updates) => call("update_analysis", { ...asSeen(record), updates });

/**
 * It adds a link and touches nothing else, so that it can be taken back.
 * @param {Item} record
 * @param {string} ticket_id the original's
 */
export function markAsDuplicate(record, ticket_id) {
  const links = [...listOf(record.custom_fields.links), { type: "duplicates", ticket_id }];
  return update(record, { custom_fields: { links } });
}

/** @type {(record: Item, name: string) => string} */
const textIn = (record, name) => (LISTS.includes(name) ? record[name].join("\n") : record[name]);

/** @param {{ name: string, value: string, known?: string[] }} props `known` are other records' values */
function Field({ name, value, known }) {
  const label = `${titleOf(name)}${LISTS.includes(name) ? ", one a line" : ""}`;
  if (name in CHOICES) {
    const choices = [...new Set(["", ...CHOICES[name], value])].map((one) => [
      one,
      CHOICES[name].includes(one) ? titleOf(one) : one || "None",
    ]);
    return <Select label={label} name={name} value={value} choices={choices} />;
  }
  return (
    <label class={LONG.includes(name) || name === "summary" ? "wide" : ""}>
      {label}
      {LONG.includes(name) ? (
        <textarea name={name} rows={3} defaultValue={value} />
      ) : (
        <input name={name} defaultValue={value} list={known && `known-${name}`} />
      )}
      {known && (
        <datalist id={`known-${name}`}>
          {known.map((one) => (
            <option value={one} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** @param {{ record: Item, draft: string }} props */
function Fields({ record, draft }) {
  const statistics = useStatistics();
  /** @param {string[]} names */
  const fields = (names) => (
    <div class="fields">
      {names.map((name) => {
        const counts = statistics?.[`by_${name}`];
        return (
          <Field name={name} value={textIn(record, name)} known={counts && Object.keys(counts)} />
        );
      })}
    </div>
  );
  const { if_revision } = asSeen(record);
  const { began = if_revision, ...typed } = draftOf(draft);
  const names = Object.keys(typed).filter((name) => name in record);
  return (
    <div onInput={() => addToDraft(draft, { began: draftOf(draft).began ?? if_revision })}>
      {fields(MAIN)}
      <details>
        <summary>More fields</summary>
        {fields(MORE)}
      </details>
      {began !== if_revision && (
        <div class="notice">
          <p>The record has changed since you began. Saving replaces these:</p>
          <dl>
            {names.map((name) => [
              <dt>{titleOf(name)}</dt>,
              <dd>
                <Stored text={textIn(record, name)} />
              </dd>,
            ])}
          </dl>
        </div>
      )}
    </div>
  );
}

/** @param {{ record: Item }} props */
function Correction({ record }) {
  const draft = `edit ${record.ticket_id}`;
  const warned = useRef(false);
  /** @param {Record<string, string>} values */
  async function save(values) {
    /** A field drops a text's carriage returns, and one of a single line all its breaks. */
    const isAsStored = (/** @type {string} */ name) =>
      values[name] === textIn(record, name).replace(/\r\n?|\n/g, LONG.includes(name) ? "\n" : "");
    const updates = Object.keys(values)
      .filter((name) => !isAsStored(name))
      .map((name) => [
        name,
        LISTS.includes(name) ? (values[name].match(/\S(.*\S)?/g) ?? []) : values[name].trimEnd(),
      ]);
    if (updates.length === 0) return;
    const seen = asSeen(record);
    const { began = seen.if_revision } = warned.current ? {} : draftOf(draft);
    const asked = { ...seen, if_revision: began, updates: Object.fromEntries(updates) };
    await call("update_analysis", asked).catch((error) => {
      warned.current ||= error.conflict;
      throw error;
    });
    warned.current = false;
  }
  return (
    <Change opener="Edit" label="Save" draft={draft} onSubmit={save}>
      <Fields record={record} draft={draft} />
    </Change>
  );
}

/** @param {{ record: Item }} props */
function Duplicate({ record }) {
  const original = record.outcome.duplicate_of;

  /** @param {Record<string, string>} values */
  async function mark(values) {
    const { ticket_id } = await call("get_analysis", { ticket_id: values.original });
    if (ticket_id === record.ticket_id)
      throw new Problem("That is this record. Give the id of the one that came first.");
    await markAsDuplicate(record, ticket_id);
  }

  return original ? (
    <Change
      opener="Not a duplicate"
      label="Unmark it"
      onSubmit={() => update(record, unmarked(record))}
    >
      <p>This record will no longer be a duplicate of {original}.</p>
    </Change>
  ) : (
    <Change
      opener="Mark as a duplicate"
      label="Mark it"
      draft={`duplicate ${record.ticket_id}`}
      onSubmit={mark}
    >
      <label>
        The original's ticket id
        <input name="original" required />
      </label>
    </Change>
  );
}

/** @param {{ record: Item }} props */
export const Edits = ({ record }) => (
  <div class="row actions">
    <Correction record={record} />
    <Duplicate record={record} />
    <Change
      opener="Delete"
      label="Delete it"
      onSubmit={() => call("delete_analysis", asSeen(record))}
    >
      <p>No search will find it. It can be restored from this page.</p>
    </Change>
  </div>
);

/** @param {{ present: Item, wanted: Item, revision: number }} props `wanted` is that revision */
export function Restore({ present, wanted, revision }) {
  const { go } = usePage();
  async function restore() {
    await call("restore_analysis", { ...asSeen(present), revision });
    go(href("records", present.ticket_id));
  }
  return (
    <Change
      opener={present.deleted ? "Restore the record" : "Restore this revision"}
      label="Restore it"
      onSubmit={restore}
    >
      {present.deleted ? (
        <p>It comes back as it was in revision {revision}.</p>
      ) : (
        <>
          <p>It changes the record as shown here. The present revision is kept.</p>
          <Differences before={present} after={wanted} />
        </>
      )}
    </Change>
  );
}
