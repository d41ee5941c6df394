// Public cases: one whole, and a list of all.
import { href } from "../address.js";
import { usePage } from "../context.js";
import { CaseFacts, CaseHit } from "../parts/hits.jsx";
import { Load, Notice } from "../parts/load.jsx";
import { offsetOf, Pager } from "../parts/pager.jsx";
import { Title } from "../parts/title.jsx";
import { call, callWhole } from "../server.js";
import { Stored } from "../text/stored.jsx";
import { countOf } from "../text/words.js";

/** @import { Item } from "../server.js" */

const PAGE = 20;

/** @param {{ title: string, items?: string[] }} props */
const Points = ({ title, items = [] }) =>
  items.length > 0 ? (
    <>
      <h2>{title}</h2>
      <ul>
        {items.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
    </>
  ) : null;

export function Case() {
  const { id } = usePage().address;
  return (
    <Load title={`Case ${id}`} from={() => callWhole("get_case", { id })}>
      {(item) => (
        <>
          <Title>{item.title || item.caseNumber}</Title>
          <CaseFacts item={item} />
          <Notice>{item.notice}</Notice>
          <Stored text={item.outcome} />
          <Points title="Lessons" items={item.lessons} />
          <Points title="Verified facts" items={item.verifiedFacts} />
          <Points title="Unknowns" items={item.unknowns} />
          <p class="soft">{item.credit}</p>
        </>
      )}
    </Load>
  );
}

/** @param {{ counts: Record<string, number> }} props */
function TagList({ counts }) {
  const { id } = usePage().address;
  return (
    <nav class="tags" aria-label="Tags">
      <a class="tag" href={href("tags")} aria-current={!id && "page"}>
        All
      </a>
      {Object.entries(counts).map(([slug, count]) => (
        <a class="tag" href={href("tags", slug)} aria-current={slug === id && "page"}>
          {slug} <span class="soft">{count}</span>
        </a>
      ))}
    </nav>
  );
}

export function Cases() {
  const { address } = usePage();
  const asked = { query: "*", tag: address.id, limit: PAGE, offset: offsetOf(address) };
  const load = () => Promise.all([call("search_cases", asked), call("list_tags")]);
  return (
    <>
      <Title>{address.id ? `Cases tagged ${address.id}` : "Public cases"}</Title>
      <Load from={load}>
        {([reply, tags]) => (
          <>
            <Notice>{reply.notice}</Notice>
            <TagList counts={reply.byTag} />
            <p role="status" class="soft">
              {tags.find((/** @type {Item} */ tag) => tag.slug === address.id)?.description}{" "}
              {reply.total > 0 && `${countOf(reply.total, "case")}, newest first.`}
              {reply.total === 0 && !reply.notice && "No case has this tag. Choose one above."}
            </p>
            {reply.results.map((/** @type {Item} */ item) => (
              <CaseHit item={item} />
            ))}
            <Pager reply={reply} size={PAGE} />
          </>
        )}
      </Load>
    </>
  );
}
