// The first screen: paste an incident, and see its precedents.
import { useState } from "preact/hooks";
import { href, textOfQuery, textToQuery, withoutOffset } from "../address.js";
import { useCanWrite, usePage } from "../context.js";
import { addToDraft, draftOf } from "../drafts.js";
import { EmptyKb } from "../parts/empty-kb.jsx";
import { Filter, Filters, filtersOf } from "../parts/filters.jsx";
import { Change, Form } from "../parts/form.jsx";
import { TicketLinks } from "../parts/links.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { offsetOf, Pager } from "../parts/pager.jsx";
import { useReports } from "../parts/reports.jsx";
import { Results } from "../parts/results.jsx";
import { Title } from "../parts/title.jsx";
import { Problem } from "../problems.js";
import { search } from "../search.js";
import { call } from "../server.js";
import { countOf } from "../text/words.js";

/** @import { Item } from "../server.js" */

const PAGE = 5;
// More than the server takes, and little enough for the tab's storage.
const LONGEST_KEPT = 200_000;

/** @param {{ original: string, text: string }} props */
function HappenedAgain({ original, text }) {
  const [stored, setStored] = useState("");
  const draft = `again ${original} ${withoutOffset(usePage().address)}`;
  if (stored)
    return (
      <p role="status">
        Recorded as <TicketLinks ids={[stored]} />.
      </p>
    );
  const summary = text.trim().split("\n")[0].slice(0, 200);
  /** @param {Record<string, string>} values */
  async function record(values) {
    const description = text.trim() === values.summary ? "" : text;
    // It lies in the draft, so that a second press finds the first one's record even after a reload.
    const { idempotency_key = crypto.getRandomValues(new Uint32Array(4)).join("-") } =
      draftOf(draft);
    addToDraft(draft, { idempotency_key });
    const asked = { ...values, description, same_as: original, idempotency_key };
    const reply = await call("record_incident", asked);
    setStored(reply.ticket_id);
  }
  return (
    <Change opener="This happened again" label="Record it" draft={draft} onSubmit={record}>
      <label>
        What happened, in one line
        <input name="summary" required defaultValue={summary} />
      </label>
      <p class="soft">Your text is stored with it, as a duplicate of {original}.</p>
    </Change>
  );
}

/** @param {{ reply: Item, text: string }} props */
function Found({ reply, text }) {
  const canWrite = useCanWrite();
  const { buttons, sent } = useReports(text);
  const { team, public: cases } = reply.searched;
  return (
    <>
      <Notice>{cases.notice}</Notice>
      <Notice>{team?.notice}</Notice>
      <Results reply={reply}>
        {canWrite
          ? (item) => (
              <div class="row actions">
                {buttons(item)}
                <HappenedAgain original={item.ticket_id} text={text} />
              </div>
            )
          : undefined}
      </Results>
      <Pager reply={reply} size={PAGE} />
      <p class="soft">
        Searched {team && `${countOf(team.records, "team record")} and `}
        {countOf(cases.cases, "public case")} ({cases.source}).{" "}
        {!team && (
          <>
            <a href={href("account", "", { next: location.hash })}>Sign in</a> to search your team's
            records too.
          </>
        )}
      </p>
      {sent}
      {team?.records === 0 && <EmptyKb />}
    </>
  );
}

export function Precedents() {
  const page = usePage();
  const { address, go, caller } = page;
  const text = textOfQuery(address.query);
  /** @param {Record<string, string>} values */
  function submit({ description, ...filters }) {
    if (!description.trim()) throw new Problem("Describe what happened first.");
    const asked = description.slice(0, LONGEST_KEPT);
    const { q, pasted } = address.query;
    go(href("", "", { ...(asked === text ? { q, pasted } : textToQuery(asked)), ...filters }));
  }
  const find = () =>
    search(page, "find_precedents", {
      ...(caller && filtersOf(address.query)),
      description: text,
      limit: PAGE,
      offset: offsetOf(address),
    });
  return (
    <>
      <Title>Has this happened before?</Title>
      <Form label="Find precedents" draft={withoutOffset(address)} onSubmit={submit}>
        <label>
          Describe the incident, or paste its log or stack trace
          <textarea
            name="description"
            rows={3}
            defaultValue={text}
            placeholder="Checkout hangs after the database failed over…"
          />
        </label>
        {caller && (
          <Filters title="Your version, and filters">
            <Filter name="version" label="Your version" />
            <Filter name="file" label="Changed file or folder" />
            <Filter name="after" label="Only since" />
            <p class="soft wide">
              A version tells whether you have a fix. A date also lists the changes since then to
              the files in your trace.
            </p>
          </Filters>
        )}
      </Form>
      <Notice>
        {!text &&
          "pasted" in address.query &&
          "A pasted text stays in the tab that it was pasted into. Paste it again."}
      </Notice>
      {text && (
        <Load from={find} isSearch>
          {(reply) => <Found reply={reply} text={text} />}
        </Load>
      )}
      {!text && caller && (
        <Load from={() => call("list_analyses", { limit: 1 })}>
          {({ total }) => total === 0 && <EmptyKb />}
        </Load>
      )}
    </>
  );
}
