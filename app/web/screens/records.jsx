// The team's records, searched or listed.
import { href, textOfQuery, textToQuery, withoutOffset } from "../address.js";
import { usePage } from "../context.js";
import { EmptyKb } from "../parts/empty-kb.jsx";
import { Facets, Filter, Filters, filtersOf, isFiltered } from "../parts/filters.jsx";
import { Form } from "../parts/form.jsx";
import { RecordHit } from "../parts/hits.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { offsetOf, Pager } from "../parts/pager.jsx";
import { Results } from "../parts/results.jsx";
import { Title } from "../parts/title.jsx";
import { search } from "../search.js";
import { call } from "../server.js";
import { countOf } from "../text/words.js";
import { RecordScreen } from "./record.jsx";

/** @import { Item } from "../server.js" */

const PAGE = 20;

/** @param {{ reply: Item }} props */
function Conclusion({ reply }) {
  const { address } = usePage();
  if (reply.total > 0)
    return (
      <p role="status" class="soft">
        {countOf(reply.total, "record")}, newest first.
      </p>
    );
  return isFiltered(address.query) ? (
    <p role="status">No record passes these filters.</p>
  ) : (
    <EmptyKb />
  );
}

export function Records() {
  const page = usePage();
  const { address, go } = page;
  if (address.id) return <RecordScreen key={address.id} />;
  const query = textOfQuery(address.query);
  const asked = { ...filtersOf(address.query), offset: offsetOf(address) };
  const find = () =>
    query
      ? search(page, "search_similar", { ...asked, query, top_k: PAGE })
      : call("list_analyses", { ...asked, limit: PAGE });
  return (
    <>
      <Title>Team records</Title>
      <Form
        draft={withoutOffset(address)}
        label="Search records"
        onSubmit={({ words, ...filters }) =>
          go(href("records", "", { ...textToQuery(words.trim()), ...filters }))
        }
      >
        <label>
          Words, a ticket id or an error. Leave it empty to list all.
          <input name="words" type="search" defaultValue={query} />
        </label>
        <Filters>
          <Facets />
          <Filter name="file" label="Changed file or folder" />
          <Filter name="after" label="Created from" />
          <Filter name="before" label="Created before" />
        </Filters>
      </Form>
      <Load from={find} isSearch={Boolean(query)}>
        {(reply) => (
          <>
            <Notice>{reply.notice}</Notice>
            {reply.match ? <Results reply={reply} /> : <Conclusion reply={reply} />}
            {reply.records?.map((/** @type {Item} */ item) => (
              <RecordHit key={item.ticket_id} item={item} />
            ))}
            <Pager reply={reply} size={PAGE} />
          </>
        )}
      </Load>
    </>
  );
}
