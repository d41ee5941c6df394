// One result, a record or a case.
import { href } from "../address.js";
import { highlighter } from "../text/highlight.jsx";
import { countOf, dayOf, spanOf, titleOf } from "../text/words.js";
import { Answer } from "./answer.jsx";
import { Facts } from "./facts.jsx";
import { isWebAddress, OutLink, TicketLinks } from "./links.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Item } from "../server.js" */

/** @param {{ item: Item }} props */
export const CaseFacts = ({ item }) => (
  <>
    <Facts
      facts={[
        <span class="origin public">Public case {item.caseNumber}</span>,
        item.createdAt?.slice(0, 10),
        item.agent ?? item.agentName,
        item.damageLevel && `Damage ${item.damageLevel} of 5`,
        item.estimatedCostUsd && `$${item.estimatedCostUsd.toLocaleString("en")}`,
        item.sourceUrl && <OutLink url={item.sourceUrl}>Source</OutLink>,
        ...item.tags.map((/** @type {string} */ tag) => (
          <a class="tag" href={href("tags", tag)}>
            {tag}
          </a>
        )),
      ]}
    />
    {item.caveat && <p class="caveat">{item.caveat}</p>}
  </>
);

/** @param {{ item: Item }} props */
export function CaseHit({ item }) {
  const mark = highlighter(item.sharedKeywords);
  return (
    <article class="card">
      <h2>
        <a href={href("case", item.caseNumber)}>{mark(item.title || item.caseNumber)}</a>
      </h2>
      {item.lessons?.length > 0 && (
        <blockquote class="answer">
          <p class="label">Lessons</p>
          <ul>
            {item.lessons.map((/** @type {string} */ lesson) => (
              <li>{mark(lesson)}</li>
            ))}
          </ul>
        </blockquote>
      )}
      {item.outcome && <p>{mark(item.outcome)}</p>}
      <CaseFacts item={item} />
    </article>
  );
}

/** @param {{ item: Item }} props a hit, a listed record, or a record with its outcome */
export const RecordFacts = ({ item }) => (
  <Facts
    facts={[
      <span class="origin">Team record {item.ticket_id}</span>,
      item.reporter_standing === "outsider" && "Reported by an outsider",
      item.repository,
      item.component,
      item.created_date || dayOf(item.created_at),
      titleOf(
        /^(OPEN|CLOSED)$/.test(item.status) ? item.status.toLowerCase() : (item.status ?? ""),
      ),
      titleOf(item.verdict ?? ""),
      item.same_signature && <strong>Same stack trace</strong>,
      item.duplicate_of && (
        <>
          Duplicate of <TicketLinks ids={[item.duplicate_of]} />
        </>
      ),
      isWebAddress(item.url ?? "") && <OutLink url={item.url}>Open the ticket</OutLink>,
    ]}
  />
);

/** @param {Item} item one of many, which shows only its first passage */
export const abridged = (item) => ({ ...item, answer: item.answer?.slice(0, 1) });

/** @param {Item} group */
export const timesSeen = (group) =>
  `Happened ${countOf(group.count, "time")}, ${spanOf(group.first_seen, group.last_seen)}.`;

/** @param {{ item: Item, children?: ComponentChildren }} props */
export function RecordHit({ item, children }) {
  const { ticket_id, group, matched_terms } = item;
  const mark = highlighter(matched_terms);
  return (
    <article class="card">
      <h2>
        <a href={href("records", ticket_id)}>
          {mark(/[\p{L}\d]/u.test(item.summary ?? "") ? item.summary : ticket_id)}
        </a>
      </h2>
      {item.not_the_same && <p class="caveat">Someone reported that this is another failure.</p>}
      {item.answer && <Answer item={item} />}
      {group && (
        <p>
          <strong>{timesSeen(group)}</strong>
          {group.matched_summary && (
            <>
              {" "}
              Yours is most like <TicketLinks ids={[group.matched]} />:{" "}
              {mark(group.matched_summary)}
            </>
          )}
        </p>
      )}
      <RecordFacts item={item} />
      {children}
    </article>
  );
}
