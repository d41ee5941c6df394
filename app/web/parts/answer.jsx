// What a record says to do: its passages, what was tried in vain, and where the fix is.
import { findingLines } from "../../client/findings.js";
import { shownOf } from "../text/spans.js";
import { Stored } from "../text/stored.jsx";
import { countOf, titleOf } from "../text/words.js";
import { Copy } from "./copy.jsx";
import { Facts } from "./facts.jsx";
import { OutLink } from "./links.jsx";

/** @import { Item } from "../server.js" */

// Only these are in the tracker's markup. A field that a person or an agent fills is plain text.
const IN_MARKUP = /^(description|comment)/;
const OWN_FIELD = /^[a-z]+_[a-z]+$/;

/** @param {Item} item a commit may be no fix */
const isFix = ({ ticket_id, verdict }) => !ticket_id.startsWith("git-") || verdict === "code_fix";

/** @param {Item} item whether its answer has something to try, which an outcome is about */
export const hasRemedy = ({ answer }) =>
  answer.some((/** @type {Item} */ { kind }) => ["fix", "workaround", "link"].includes(kind));

/** @param {{ passage: Item, item: Item }} props */
function Passage({ passage: { text, kind, from, outsider, confirmed_by, code_cut }, item }) {
  const markup = IN_MARKUP.test(from) ? item.markup : undefined;
  return (
    <blockquote class="answer">
      <p class="label">
        {kind === "fix" && !isFix(item) ? "Change" : titleOf(kind)}
        {!OWN_FIELD.test(from) && (
          <span class="soft">
            {" "}
            from {from.replace(/^description/, "the description").replaceAll("_", " ")}
          </span>
        )}
        {["fix", "workaround"].includes(kind) && (
          <Copy text={shownOf(text, markup)} label={`Copy the ${kind}`} />
        )}
      </p>
      {outsider && (
        <p class="caveat">
          Written by someone outside the team.{" "}
          {confirmed_by
            ? `A member confirmed it in ${confirmed_by}.`
            : "No member has confirmed it."}
        </p>
      )}
      <Stored text={text} markup={markup} />
      {code_cut && (
        <p class="caveat">Its code is cut short here. Take it from the record's own text.</p>
      )}
    </blockquote>
  );
}

/** @param {{ link: string }} props an address, or a commit's hash */
const ChangeLink = ({ link }) => (
  <OutLink url={link}>{link.replace(/^https?:\/\/|(?<=\b[\da-f]{12})[\da-f]{28}$/g, "")}</OutLink>
);

/** @param {{ tried: Item[] }} props */
const Tried = ({ tried }) => (
  <blockquote class="answer tried">
    <p class="label">Tried, and did not hold</p>
    {tried.map(({ text, date, why }) => (
      <>
        <Stored text={text} />
        {(date || why) && <p class="soft">{[date, why].filter(Boolean).join(": ")}</p>}
      </>
    ))}
  </blockquote>
);

/** @param {{ item: Item }} props */
export function Answer({ item }) {
  const { answer, tried, fix_link, fixed_in, in_your_version, reverted_by } = item;
  const outcomes = hasRemedy(item) && item.outcomes;
  return (
    <>
      {answer.length === 0 && !fix_link && !tried && (
        <p class="soft">No fix or cause is recorded.</p>
      )}
      {answer.map((/** @type {Item} */ passage) => (
        <Passage passage={passage} item={item} />
      ))}
      <Facts
        facts={[
          fixed_in && (
            <strong>
              {isFix(item) ? "Fixed" : "Released"} in {fixed_in}
            </strong>
          ),
          in_your_version !== undefined && (
            <strong class="caveat">
              Your version {in_your_version ? "has" : "lacks"} this {isFix(item) ? "fix" : "change"}
            </strong>
          ),
          reverted_by && (
            <strong class="caveat">
              Reverted by <ChangeLink link={reverted_by} />
            </strong>
          ),
          outcomes?.worked > 0 && <strong>Worked {countOf(outcomes.worked, "time")}</strong>,
          outcomes?.did_not_work > 0 && `Failed ${countOf(outcomes.did_not_work, "time")}`,
          fix_link && !answer.some((/** @type {Item} */ one) => one.text.includes(fix_link)) && (
            <>
              {isFix(item) ? "Fixed by" : "Commit"} <ChangeLink link={fix_link} />
            </>
          ),
        ]}
      />
      {item.files_changed?.length > 0 && <p class="soft">In {item.files_changed.join(", ")}</p>}
      {tried && <Tried tried={tried} />}
      {findingLines(item).map((line) => (
        <p class="soft">{line}</p>
      ))}
      {item.earlier_failure && (
        <p class="soft">
          This id held another failure before, whose cause and fix are left out here.
        </p>
      )}
    </>
  );
}
