// A record's revisions, and what one of them changed.
import { diffWordsWithSpace } from "diff";
import { href } from "../address.js";
import { usePage } from "../context.js";
import { timeOf, titleOf } from "../text/words.js";
import { commentsOf, fieldsOf, linksOf, textOf } from "./record-fields.js";

/** @import { Item } from "../server.js" */

const MOST_EDITS = 500;
const CONTEXT = 80;

/** @param {{ revisions: Item[], shown: number }} props */
export function Revisions({ revisions, shown }) {
  const { id } = usePage().address;
  return (
    <section>
      <h2>Revisions</h2>
      <ul>
        {revisions.map(({ revision, action, author, changed_at }) => (
          <li>
            <a href={href("records", id, { revision })} aria-current={revision === shown}>
              Revision {revision}
            </a>
            : {action} by {author}, {timeOf(changed_at)}
          </li>
        ))}
      </ul>
    </section>
  );
}

/**
 * @param {Item} record
 * @returns {Map<string, { label: string, text: string }>}
 */
function textsOf(record) {
  const fields = fieldsOf(record).filter(({ key }) => key !== "updated_at");
  return new Map([
    ...fields.map(
      ({ key, label, value }) => /** @type {const} */ ([key, { label, text: textOf(key, value) }]),
    ),
    ...commentsOf(record).map(
      ({ body }, at) =>
        /** @type {const} */ ([`comment ${at}`, { label: `Comment ${at + 1}`, text: body }]),
    ),
    [
      "links",
      {
        label: "Links",
        text: linksOf(record)
          .map((link) => `${titleOf(link.type)} ${link.ticket_id}`)
          .join("\n"),
      },
    ],
  ]);
}

/** @param {{ before: string, after: string }} props */
function Difference({ before, after }) {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (!parts)
    return (
      <>
        <del>{before}</del> <ins>{after}</ins>
      </>
    );
  return (
    <>
      {parts.map(({ value, added, removed }) => {
        if (added || removed) return added ? <ins>{value}</ins> : <del>{value}</del>;
        return value.length > 3 * CONTEXT
          ? `${value.slice(0, CONTEXT)} … ${value.slice(-CONTEXT)}`
          : value;
      })}
    </>
  );
}

/** @param {{ before: Item, after: Item }} records two revisions of one */
export function Differences(records) {
  const [before, after] = [textsOf(records.before), textsOf(records.after)];
  const rows = [...new Map([...before, ...after])]
    .map(([key, { label }]) => ({
      label,
      before: before.get(key)?.text ?? "",
      after: after.get(key)?.text ?? "",
    }))
    .filter((row) => row.before !== row.after);
  if (rows.length === 0) return <p>No field differs.</p>;
  return (
    <dl>
      {rows.map(({ label, ...texts }) => [
        <dt>{label}</dt>,
        <dd>
          <Difference {...texts} />
        </dd>,
      ])}
    </dl>
  );
}

/** @param {{ record: Item, previous?: Item, revision: number }} props */
export const Changes = ({ record, previous, revision }) => (
  <section class="card">
    <h2>What revision {revision} changed</h2>
    {previous ? (
      <Differences before={previous} after={record} />
    ) : (
      <p>
        {revision === 1 ? "It created the record." : "The revision before it is no longer kept."}
      </p>
    )}
  </section>
);
