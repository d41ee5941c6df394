// One record: its cause and fix, and then its story, its details and its revisions.
import { href } from "../address.js";
import { useCanWrite, usePage } from "../context.js";
import { Answer } from "../parts/answer.jsx";
import { RecordFacts, timesSeen } from "../parts/hits.jsx";
import { OutLink, TicketLinks } from "../parts/links.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { OUTCOMES, useReports } from "../parts/reports.jsx";
import { Title } from "../parts/title.jsx";
import { readRecord } from "../server.js";
import { Stored } from "../text/stored.jsx";
import { countOf, dayOf, timeOf, titleOf } from "../text/words.js";
import { ChangeMade } from "./record-change.jsx";
import { Edits, Restore } from "./record-edits.jsx";
import { commentsOf, fieldsOf, linksOf, listOf, textOf } from "./record-fields.js";
import { Changes, Revisions } from "./revisions.jsx";

/** @import { Item } from "../server.js" */

const WRITTEN = ["root_cause", "fix_description"];
const LONGEST_CHAIN = 4;
const SHOWN_ELSEWHERE = [
  "ticket_id",
  "summary",
  "description",
  ...WRITTEN,
  "related_tickets",
  "files_changed",
  "custom_fields.git",
  "custom_fields.reported_outcomes",
];

/** @param {Item} record gives its outcome as a hit has it, but for the files that the screen lists */
const asHit = ({ outcome, ticket_id, verdict, files_changed }) => ({
  ...outcome,
  ticket_id,
  verdict,
  ...(files_changed.length > 0 && { files_changed: [] }),
});

/** @type {(record: Item, text: string) => boolean} */
const isQuotedWhole = ({ outcome }, text) =>
  !text || [...outcome.answer, ...(outcome.tried ?? [])].some((one) => one.text === text.trim());

/** @param {{ record: Item, original?: Item, canReport: boolean }} props */
function Outcome({ record, original, canReport }) {
  const own = asHit(record);
  const { buttons, sent } = useReports();
  const reports = listOf(record.custom_fields.reported_outcomes).filter(
    (one) => Object.hasOwn(OUTCOMES, one?.outcome) && !one.earlier,
  );
  return (
    <section class="card">
      <h2>Cause and fix</h2>
      {(own.answer.length > 0 || !original) && <Answer item={own} />}
      {original && (
        <>
          <p>
            From its original, <TicketLinks ids={[original.ticket_id]} />:
          </p>
          <Answer item={asHit(original)} />
        </>
      )}
      {reports.length > 0 && (
        <details>
          <summary>{countOf(reports.length, "report")}</summary>
          <ul>
            {reports.toReversed().map(({ outcome, by, at, note }) => (
              <li>
                {OUTCOMES[outcome]}, said {String(by)} on {dayOf(at)}
                {note && `: ${note}`}
              </li>
            ))}
          </ul>
        </details>
      )}
      {canReport && <div class="row actions">{buttons(own)}</div>}
      {sent}
    </section>
  );
}

/** @param {{ record: Item }} props */
function Relatives({ record }) {
  const { group } = record.outcome;
  const links = linksOf(record);
  const related = record.related_tickets.filter(
    (/** @type {string} */ id) => !links.some((link) => link.ticket_id === id),
  );
  const byType = Object.entries(Object.groupBy(links, ({ type }) => titleOf(type)));
  if (!group && links.length + related.length === 0) return null;
  return (
    <section>
      <h2>Duplicates and related tickets</h2>
      {group && (
        <p>
          {timesSeen(group)} The latest: <TicketLinks ids={group.latest} />.
        </p>
      )}
      {byType.map(([type, ones = []]) => (
        <p>
          {type}: <TicketLinks ids={ones.map((one) => one.ticket_id)} />
        </p>
      ))}
      {related.length > 0 && (
        <p>
          Related: <TicketLinks ids={related} />
        </p>
      )}
    </section>
  );
}

/** @param {{ record: Item }} props */
function Thread({ record }) {
  const comments = commentsOf(record);
  if (comments.length === 0) return null;
  return (
    <section>
      <h2>Comments</h2>
      <ol class="thread">
        {comments.map(({ author, created, body, standing }, index) => (
          <li>
            <p class="soft">
              <strong>{author || "Comment"}</strong> #{index + 1} {timeOf(created)}
              {standing === "outsider" && <span class="caveat"> · Outside the team</span>}
            </p>
            <Stored text={body} markup={record.outcome.markup} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** @param {{ record: Item }} props */
const Details = ({ record }) => (
  <section>
    <h2>Details</h2>
    <dl>
      {fieldsOf(record)
        .filter(({ key }) => !SHOWN_ELSEWHERE.includes(key))
        .map(({ key, label, value }) => [
          <dt>{label}</dt>,
          <dd>
            <OutLink url={textOf(key, value)} />
          </dd>,
        ])}
    </dl>
  </section>
);

/**
 * @typedef {object} Loaded
 * @property {Item} present
 * @property {Item} record the revision that is shown
 * @property {Item} [previous] the one before it, if that is a named one or a deletion
 * @property {Item} [original] if it is a duplicate
 */

/** @param {Loaded} props */
function Whole({ present, record, previous, original }) {
  const { id, query } = usePage().address;
  const canWrite = useCanWrite();
  const latest = present.revisions[0].revision;
  const shown = Number(query.revision) || latest;
  const canChange = canWrite && shown === latest && !record.restricted;
  const component = record.component || original?.component;
  return (
    <>
      <Title>{record.summary || previous?.summary || id}</Title>
      {shown !== latest && (
        <p class="notice">
          This is revision {shown}, and not <a href={href("records", id)}>the latest</a>.
        </p>
      )}
      <Notice>{record.deleted && `The record was deleted in revision ${shown}.`}</Notice>
      <Notice>
        {record.restricted && "Its tracker restricts this ticket, so only admins see it."}
      </Notice>
      <Notice>{record.warnings?.join(" ")}</Notice>
      {canWrite && record.deleted && shown === latest && previous && (
        <Restore present={present} wanted={previous} revision={shown - 1} />
      )}
      {!record.deleted && (
        <>
          <RecordFacts
            item={{
              ...record,
              ...record.outcome,
              component,
            }}
          />
          {canWrite && shown !== latest && (
            <Restore present={present} wanted={record} revision={shown} />
          )}
          {query.revision && <Changes record={record} previous={previous} revision={shown} />}
          <Outcome record={record} original={original} canReport={canChange} />
          {canChange && <Edits record={record} />}
          <Relatives record={record} />
          {WRITTEN.filter((name) => !isQuotedWhole(record, record[name])).map((name) => (
            <section>
              <h2>{titleOf(name)}, as written</h2>
              <Stored text={record[name]} />
            </section>
          ))}
          {record.description && (
            <section>
              <h2>Description</h2>
              <Stored text={record.description} markup={record.outcome.markup} />
            </section>
          )}
          <ChangeMade record={record} />
          <Thread record={record} />
          <Details record={record} />
        </>
      )}
      <Revisions revisions={present.revisions} shown={shown} />
    </>
  );
}

/** @param {Item} record an original may be a duplicate in turn, or a ticket that is not stored */
async function originalOf(record) {
  let found = record;
  for (let step = 0; step < LONGEST_CHAIN && found.outcome?.duplicate_of; step++) {
    const next = await readRecord(found.outcome.duplicate_of).catch((error) => {
      if (error.retry) throw error;
    });
    if (!next || next.deleted || next.ticket_id === record.ticket_id) break;
    found = next;
  }
  return found === record ? undefined : found;
}

export function RecordScreen() {
  const { id, query } = usePage().address;
  /** @returns {Promise<Loaded>} */
  async function load() {
    const present = await readRecord(id);
    const record = query.revision ? await readRecord(id, query.revision) : present;
    const shown = Number(query.revision) || (present.deleted ? present.revisions[0].revision : 0);
    const before = present.revisions.find((/** @type {Item} */ one) => one.revision < shown);
    const previous = before && (await readRecord(id, before.revision));
    return { present, record, previous, original: await originalOf(record) };
  }
  return (
    <Load title={`Record ${id}`} from={load}>
      {(loaded) => <Whole {...loaded} />}
    </Load>
  );
}
