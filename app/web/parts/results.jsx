// A search's verdict, the hit that it is about, and the rest.
import { usePage } from "../context.js";
import { countOf } from "../text/words.js";
import { abridged, CaseHit, RecordHit } from "./hits.jsx";
import { Notice } from "./load.jsx";
import { offsetOf } from "./pager.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Item } from "../server.js" */

/**
 * A verdict in words for people. Its `message` is for agents, but alone tells the kinds of a weak one apart.
 * @param {Item} reply
 */
function wordsFor({ match, message }) {
  if (match === "strong")
    return [
      "Strong match: this has probably happened before.",
      "Confirm that the cause is the same before you apply its fix.",
    ];
  if (/filters leave out/.test(message))
    return ["Nothing like it passes these filters.", "Search again without them."];
  if (/did not cover/.test(message))
    return [
      "Nothing like it so far.",
      "Part of what is known could not be searched. Search again in a minute.",
    ];
  if (match === "none")
    return ["No precedent.", "Nothing on record is like this, so treat it as new."];
  if (/only nearby/.test(message)) return ["Probably new.", "These are only nearby."];
  return [
    "Weak match: this may be the same failure.",
    "Compare its error, and what set it off, with yours.",
  ];
}

/** @param {HTMLElement | null} verdict on a small screen, the form would leave no room for the answer */
function bringUp(verdict) {
  if (verdict && verdict.getBoundingClientRect().top > innerHeight / 2) verdict.scrollIntoView();
}

/** @param {{ reply: Item }} props */
function Verdict({ reply }) {
  const { match, results } = reply;
  const [title, words] = wordsFor(reply);
  return (
    <p role="status" ref={bringUp} class={`card confidence ${match}`}>
      <strong>{title}</strong> {words}
      {results[0]?.reason && <span class="reason">{results[0].reason}</span>}
    </p>
  );
}

/** @param {{ reply: Item, children?: (record: Item) => ComponentChildren }} props */
export function Results({ reply, children }) {
  const { results, ranking, pending } = reply;
  const judged = offsetOf(usePage().address) === 0 ? 1 : 0;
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
      {judged > 0 && <Verdict reply={reply} />}
      <Notice>
        {ranking === "semantic" &&
          pending > 0 &&
          `The server is still reading ${countOf(pending, "record or case", "records and cases")}. Until then those are found by their words alone.`}
      </Notice>
      {results
        .slice(0, judged)
        .map((/** @type {Item} */ item) => hit(item, item.answer && children?.(item)))}
      {results.length > judged && (
        <section>
          <h2>Nearby</h2>
          <p class="soft">
            The verdict is about the first result alone. These are the next most alike, and may be
            other failures.
          </p>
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
