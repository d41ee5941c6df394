// A search's verdict, the hit that it is about, and the rest.
import { href } from "../address.js";
import { usePage } from "../context.js";
import { countOf } from "../text/words.js";
import { abridged, CaseHit, RecordHit } from "./hits.jsx";
import { Notice } from "./load.jsx";
import { offsetOf } from "./pager.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Item } from "../server.js" */

/** @type {Record<string, string[]>} by a reply's `next_step`, since its `message` is for agents */
const VERDICTS = {
  confirm: [
    "Strong match: this has probably happened before.",
    "Confirm that the cause is the same before you apply its fix.",
  ],
  compare: [
    "Weak match: this may be the same failure.",
    "Compare its error, and what set it off, with yours.",
  ],
  drop_filters: ["Nothing like it passes these filters.", "Search again without them."],
  retry: [
    "Nothing like it so far.",
    "Part of what is known could not be searched. Search again in a minute.",
  ],
  treat_as_new: ["No precedent.", "Nothing on record is much like this, so it is probably new."],
};
const PUBLIC_ONLY = ["No precedent among the public cases.", "No team's records were searched."];

/** @param {HTMLElement | null} verdict on a small screen, the form would leave no room for the answer */
function bringUp(verdict) {
  if (verdict && verdict.getBoundingClientRect().top > innerHeight / 2) verdict.scrollIntoView();
}

/** @param {{ reply: Item, isJudged: boolean }} props whether it is about the first hit */
function Verdict({ reply, isJudged }) {
  const { match, next_step, searched, results } = reply;
  const [title, words] =
    next_step === "treat_as_new" && searched?.team === null ? PUBLIC_ONLY : VERDICTS[next_step];
  return (
    <p role="status" ref={bringUp} class={`card confidence ${match}`}>
      <strong>{title}</strong> {words}
      {isJudged && results[0]?.reason && <span class="reason">{results[0].reason}</span>}
    </p>
  );
}

/** @param {{ suspects: Item[] }} props */
const Suspects = ({ suspects }) => (
  <section class="card">
    <h2>Recent changes to the files that you name</h2>
    <p class="soft">One may be the cause, though nothing here shows that.</p>
    <ul>
      {suspects.map(({ ticket_id, summary, date, files }) => (
        <li>
          <a href={href("records", ticket_id)}>{summary}</a>{" "}
          <span class="soft">
            {date}, in {files.join(", ")}
          </span>
        </li>
      ))}
    </ul>
  </section>
);

/** @param {{ reply: Item, children?: (record: Item) => ComponentChildren }} props */
export function Results({ reply, children }) {
  const { results, next_step, suspects, warnings, ranking, pending } = reply;
  const isFirstPage = offsetOf(usePage().address) === 0;
  const judged = isFirstPage && ["confirm", "compare"].includes(next_step) ? 1 : 0;
  /** @type {(item: Item, actions: ComponentChildren) => ComponentChildren} */
  const hit = (item, actions) =>
    item.origin === "public" ? (
      <CaseHit key={item.caseNumber} item={item} />
    ) : (
      <RecordHit key={item.ticket_id} item={item}>
        {actions}
      </RecordHit>
    );
  return (
    <>
      {isFirstPage && <Verdict reply={reply} isJudged={judged > 0} />}
      <Notice>{warnings?.join(" ")}</Notice>
      <Notice>
        {ranking === "semantic" &&
          pending > 0 &&
          `The server is still reading ${countOf(pending, "record or case", "records and cases")}. Until then those are found by their words alone.`}
      </Notice>
      {results
        .slice(0, judged)
        .map((/** @type {Item} */ item) => hit(item, item.answer && children?.(item)))}
      {isFirstPage && suspects && <Suspects suspects={suspects} />}
      {results.length > judged && (
        <section>
          <h2>Nearby</h2>
          <p class="soft">These are only somewhat alike, and may be other failures.</p>
          {results.slice(judged).map((/** @type {Item} */ item) =>
            hit(
              abridged(item),
              children && item.answer && (
                <details>
                  <summary>Say whether it helped</summary>
                  {children(item)}
                </details>
              ),
            ),
          )}
        </section>
      )}
    </>
  );
}
