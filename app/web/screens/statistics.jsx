// The team's statistics. Each table adds up, and each figure says what it rests on.
import { href } from "../address.js";
import { Columns } from "../parts/columns.jsx";
import { EmptyKb } from "../parts/empty-kb.jsx";
import { timesSeen } from "../parts/hits.jsx";
import { RecordLine } from "../parts/links.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { Title } from "../parts/title.jsx";
import { loadStatistics } from "../server.js";
import { countOf, titleOf } from "../text/words.js";

/** @import { Item } from "../server.js" */

const MOST_BARS = 12;

/** @param {number[]} counts */
const sumOf = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** @param {{ field: string, statistics: Item }} props */
function Tally({ field, statistics }) {
  /** @type {[string, number][]} */
  const all = Object.entries(statistics[`by_${field}`]).sort((a, b) => b[1] - a[1]);
  if (all.length === 0) return null;
  const rest = all.slice(MOST_BARS);
  const uncounted = statistics.omitted_values?.[`by_${field}`];
  const name = field.replace("_", " ");
  const rows = [
    ...all.slice(0, MOST_BARS).map(([value, count]) => ({
      count,
      label:
        field === "defect_type" ? (
          titleOf(value)
        ) : (
          <a href={href("records", "", { [field]: value })}>
            {field === "verdict" ? titleOf(value) : value}
          </a>
        ),
    })),
    { label: <i>{countOf(rest.length, "other")}</i>, count: sumOf(rest.map(([, count]) => count)) },
    { label: <i>No {name}</i>, count: statistics.records_without[field] },
  ].filter(({ count }) => count > 0);
  const counts = rows.map(({ count }) => count);
  return (
    <section class="card">
      <h2>By {name}</h2>
      <table class="chart">
        <tbody>
          {rows.map(({ label, count }) => (
            <tr>
              <th scope="row">{label}</th>
              <td>
                <div class="bar" style={{ width: `${(100 * count) / Math.max(...counts)}%` }} />
              </td>
              <td>{count.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colspan={2}>
              Total
            </th>
            <td>{sumOf(counts).toLocaleString("en")}</td>
          </tr>
        </tfoot>
      </table>
      {sumOf(counts) > statistics.total_records && (
        <p class="soft">A record with several counts under each.</p>
      )}
      {uncounted > 0 && (
        <p class="soft">{countOf(uncounted, "rare value")} could not be counted.</p>
      )}
    </section>
  );
}

/** @param {{ statistics: Item }} props */
function OverTime({ statistics: { created_by_month: byMonth, records_without } }) {
  const known = Object.keys(byMonth);
  if (known.length === 0) return null;
  const [from, to] = [known[0], known[known.length - 1]];
  const columns = [];
  for (
    const date = new Date(from);
    date <= new Date(to);
    date.setUTCMonth(date.getUTCMonth() + 1)
  ) {
    const month = date.toJSON().slice(0, 7);
    columns.push({ count: byMonth[month] ?? 0, title: `${month}: ${byMonth[month] ?? 0}` });
  }
  const busiest = known.reduce((a, b) => (byMonth[b] > byMonth[a] ? b : a));
  const label = `Records by the month of their creation. The most were ${byMonth[busiest].toLocaleString("en")}, in ${busiest}.`;
  return (
    <section class="card over-time">
      <h2>Records over time</h2>
      <Columns columns={columns} label={label} from={from} to={to} />
      <p class="soft">
        {label}{" "}
        {records_without.created_at > 0 &&
          `${countOf(records_without.created_at, "record has", "records have")} no date.`}
      </p>
    </section>
  );
}

const USAGE = Object.entries({
  searches: "Searches",
  strong: "Strong",
  weak: "Weak",
  none: "None",
  worked: "Worked",
  did_not_work: "Failed",
  not_the_same: "Not the same",
});

/** @param {{ weeks?: Item[] }} props */
const Usage = ({ weeks = [] }) => (
  <section class="card">
    <h2>Does it help?</h2>
    {weeks.length === 0 ? (
      <p class="soft">No search is counted yet.</p>
    ) : (
      <div class="scrolls" role="group" aria-label="Use by week" tabindex={0}>
        <table class="numbers">
          <thead>
            <tr>
              <th scope="col">Week of</th>
              {USAGE.map(([, label]) => (
                <th scope="col">
                  <span>{label}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {weeks
              .toSorted((a, b) => b.week.localeCompare(a.week))
              .map((row) => (
                <tr>
                  <th scope="row">{row.week}</th>
                  {USAGE.map(([key]) => (
                    <td>{(row[key] ?? 0).toLocaleString("en")}</td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    )}
    <p class="soft">
      The team's searches by their verdict, and what people and agents reported of the hits.
    </p>
  </section>
);

/** @param {{ failures?: Item[] }} props */
const Unanswered = ({ failures = [] }) =>
  failures.length > 0 && (
    <section class="card">
      <h2>Recurring with no answer</h2>
      <p class="soft">No record says what to do about these. Open one, and write down its fix.</p>
      <ul>
        {failures.map((failure) => (
          <li>
            <RecordLine record={failure} />
            <div class="soft">{timesSeen(failure)}</div>
          </li>
        ))}
      </ul>
    </section>
  );

/** @param {{ statistics: Item }} props */
function Figures({ statistics }) {
  const {
    total_records: total,
    avg_resolution_hours: hours,
    avg_resolution_records: timed,
    pending,
  } = statistics;
  const mean =
    hours < 48
      ? countOf(Math.round(hours * 10) / 10, "hour")
      : countOf(Math.round(hours / 24), "day");
  return (
    <>
      <div class="grid">
        <section class="card">
          <h2>Records</h2>
          <p class="figure">{total.toLocaleString("en")}</p>
          <p class="soft">
            Duplicates count too.{" "}
            {pending > 0 &&
              `${pending.toLocaleString("en")} can so far be found only by their words.`}
          </p>
        </section>
        <section class="card">
          <h2>Mean time to resolve</h2>
          <p class="figure">{timed > 0 ? mean : "Unknown"}</p>
          <p class="soft">
            It rests on {timed.toLocaleString("en")} of {countOf(total, "record")}: those that say
            how long they took.
          </p>
        </section>
      </div>
      <Usage weeks={statistics.usage_by_week} />
      <Unanswered failures={statistics.unanswered_failures} />
      <OverTime statistics={statistics} />
      <div class="grid">
        {["verdict", "component", "product", "defect_type"].map((field) => (
          <Tally field={field} statistics={statistics} />
        ))}
      </div>
    </>
  );
}

export const Statistics = () => (
  <>
    <Title>Statistics</Title>
    <Load from={loadStatistics}>
      {(statistics) => (
        <>
          <Notice>{statistics.notice}</Notice>
          {statistics.total_records > 0 ? <Figures statistics={statistics} /> : <EmptyKb />}
        </>
      )}
    </Load>
  </>
);
