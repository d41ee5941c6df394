// What keeps failing.
import { href } from "../address.js";
import { usePage } from "../context.js";
import { Columns } from "../parts/columns.jsx";
import { EmptyKb } from "../parts/empty-kb.jsx";
import { Facets, Filters, filtersOf } from "../parts/filters.jsx";
import { Form, Select } from "../parts/form.jsx";
import { abridged, RecordHit } from "../parts/hits.jsx";
import { TicketLinks } from "../parts/links.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { offsetOf, Pager } from "../parts/pager.jsx";
import { Title } from "../parts/title.jsx";
import { call } from "../server.js";
import { countOf, spanOf } from "../text/words.js";
import { LikelyGroups } from "./likely-groups.jsx";

/** @import { Item } from "../server.js" */

const PAGE = 10;
const ALL_TIME = "36500";
const PERIODS = [
  ["30", "30 days"],
  ["90", "90 days"],
  ["365", "A year"],
  [ALL_TIME, "All time"],
];

/** @param {{ group: Item }} props */
function Timeline({ group }) {
  const { first_seen, last_seen, fixed_date, came_back_date, total, count } = group;
  const [start, end] = [Date.parse(first_seen), Date.parse(last_seen)];
  const marks = [
    ["fixed", fixed_date],
    ["returned", came_back_date],
  ]
    .filter(([, day]) => day && Date.parse(day) <= end)
    .map(([kind, day]) => ({
      kind,
      at: Math.max(Date.parse(day) - start, 0) / (end - start || 1),
    }));
  const seen = `Happened ${countOf(total, "time")}, ${spanOf(first_seen, last_seen)}.`;
  return (
    <div class="timeline">
      <p>
        <strong>{seen}</strong>
        {count < total && ` ${count} of those count for this period.`}
      </p>
      <Columns
        label={seen}
        from={first_seen}
        to={last_seen}
        marks={marks}
        columns={group.timeline.map((/** @type {number} */ one) => ({ count: one }))}
      />
      <p class="row soft">
        {fixed_date && <span class="key fixed">Fixed on {fixed_date}</span>}
        {group.came_back && <strong class="key returned">Came back on {came_back_date}</strong>}
        <span>
          The latest: <TicketLinks ids={group.latest} />
        </span>
      </p>
    </div>
  );
}

export function Recurring() {
  const { address, go } = usePage();
  const { days = "90" } = address.query;
  const filters = filtersOf(address.query);
  const load = () =>
    Promise.all([
      call("recurring_failures", { ...filters, days, limit: PAGE, offset: offsetOf(address) }),
      call("list_analyses", { limit: 1 }),
    ]);
  const periods = PERIODS.some(([one]) => one === days)
    ? PERIODS
    : [[days, `${days} days`], ...PERIODS];
  return (
    <>
      <Title>What keeps failing</Title>
      <Form
        draft={href("recurring", "", { days, ...filters })}
        label="Show"
        onSubmit={(values) => go(href("recurring", "", values))}
      >
        <div class="fields">
          <Select label="Period" name="days" value={days} choices={periods} />
        </div>
        <Filters>
          <Facets />
        </Filters>
      </Form>
      <Load from={load}>
        {([reply, { total: records }]) =>
          records === 0 ? (
            <EmptyKb />
          ) : (
            <>
              <Notice>{reply.notice}</Notice>
              <p role="status" class="soft">
                {reply.total === 0 ? "No failure" : countOf(reply.total, "failure")} happened more
                than once
                {days === ALL_TIME ? "" : ` ${spanOf(reply.from, reply.to)}`}.{" "}
                {reply.total === 0 && days !== ALL_TIME && (
                  <a href={href("recurring", "", { ...filters, days: ALL_TIME })}>
                    Look at all time
                  </a>
                )}
              </p>
              {reply.groups.map((/** @type {Item} */ group) => (
                <RecordHit key={group.ticket_id} item={abridged(group)}>
                  <Timeline group={group} />
                </RecordHit>
              ))}
              <Pager reply={reply} size={PAGE} />
              <LikelyGroups groups={reply.likely_groups} />
            </>
          )
        }
      </Load>
    </>
  );
}
