// Telling the server how a record's fix went, and taking that back.
import { useState } from "preact/hooks";
import { usePage } from "../context.js";
import { call } from "../server.js";
import { hasRemedy } from "./answer.jsx";
import { Change, Form } from "./form.jsx";

/** @import { Item } from "../server.js" */

/** @type {Record<string, string>} */
export const OUTCOMES = {
  worked: "It worked",
  did_not_work: "It did not work",
  not_the_same: "Not the same failure",
};

/**
 * A report may move its hit off the screen, so the way to undo it stands apart, as `sent`.
 * @param {string} [description] what was searched for
 */
export function useReports(description) {
  const { refresh } = usePage();
  const [last, setLast] = useState(/** @type {Item | undefined} */ (undefined));

  /** @param {Item} item a hit, or a record's outcome with its id */
  function buttons(item) {
    const { ticket_id } = item;
    const hasFix = hasRemedy(item);
    /** @type {(outcome: string, says: string, question?: string) => import("preact").VNode} */
    const button = (outcome, says, question) => (
      <Change
        opener={OUTCOMES[outcome]}
        label="Report it"
        draft={`${outcome} ${ticket_id}`}
        onSubmit={async ({ note }) => {
          const report = { ticket_id, outcome, note, description };
          await call("report_outcome", report);
          setLast(report);
        }}
      >
        <p class="soft">{says}</p>
        {question && (
          <label>
            {question}
            <input name="note" />
          </label>
        )}
      </Change>
    );
    const kept = description ? " Your search's text is kept with the report, without secrets." : "";
    return (
      <>
        {hasFix && button("worked", `This counts for its first fix or workaround.${kept}`)}
        {hasFix &&
          button(
            "did_not_work",
            `This counts against its first fix or workaround.${kept}`,
            "What happened?",
          )}
        {description &&
          button("not_the_same", `For searches like this one, it will come last.${kept}`)}
      </>
    );
  }

  async function undo() {
    await call("report_outcome", { ...last, undo: true }).catch((error) => {
      // An earlier press, whose reply was lost, has undone it.
      if (!/no such report/.test(error.message)) throw error;
    });
    setLast(undefined);
    refresh();
  }
  const sent = last && (
    <div role="status" class="card sent">
      <Form
        class="secondary row"
        label="Undo"
        onSubmit={undo}
        onClose={() => setLast(undefined)}
        closer="Close"
      >
        <p>
          Reported on {last.ticket_id}: {OUTCOMES[last.outcome].toLowerCase()}.
        </p>
      </Form>
    </div>
  );
  return { buttons, sent };
}
