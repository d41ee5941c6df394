// A search's verdict, the hit that it is about, and the rest.
import { usePage } from "../context.js";
import { countOf } from "../text/words.js";
import { CaseHit, RecordHit } from "./hits.jsx";
import { Notice } from "./load.jsx";
import { offsetOf } from "./pager.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Item } from "../server.js" */

/** @param {{ reply: Item }} props */
function Verdict({ reply: { match } }) {
  const [title, words] = {
    strong: [
      "Strong match: this has probably happened before.",
      "Confirm that the first result has the same cause before you apply its fix.",
    ],
    weak: [
      "Weak match: this may have happened before.",
      "Compare the first result's error, and what set it off, with yours.",
    ],
    none: ["No precedent.", "Nothing on record is like this, so treat it as new."],
  }[/** @type {"strong" | "weak" | "none"} */ (match)];
  return (
    <p role="status" class={`card confidence ${match}`}>
      <strong>{title}</strong> {words}
    </p>
  );
}

/** @param {{ reply: Item, children?: (record: Item) => ComponentChildren }} props */
export function Results({ reply, children }) {
  const { results, ranking, pending } = reply;
  const judged = offsetOf(usePage().address) === 0 ? 1 : 0;
  /** @param {Item} item */
  const hit = (item) =>
    item.origin === "public" ? (
      <CaseHit key={item.caseNumber} item={item} />
    ) : (
      <RecordHit key={item.ticket_id} item={item}>
        {children?.(item)}
      </RecordHit>
    );
  return (
    <>
      {judged > 0 && <Verdict reply={reply} />}
      <Notice>
        {ranking === "semantic" &&
          pending > 0 &&
          `The server is still reading ${countOf(pending, "record or case", "records and cases")}. Until then those are found by their words alone.`}
      </Notice>
      {results.slice(0, judged).map(hit)}
      {results.length > judged && (
        <section>
          <h2>Nearby</h2>
          <p class="soft">
            The verdict is about the first result alone. These are the next most alike, and may be
            other failures.
          </p>
          {results.slice(judged).map(hit)}
        </section>
      )}
    </>
  );
}
