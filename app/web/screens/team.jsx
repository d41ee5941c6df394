// For an admin: the team's members, and its sources.
import { href } from "../address.js";
import { usePage } from "../context.js";
import { Facts } from "../parts/facts.jsx";
import { Load } from "../parts/load.jsx";
import { Title } from "../parts/title.jsx";
import { loadStatistics, request } from "../server.js";
import { timeOf, titleOf } from "../text/words.js";
import { Member, Newcomers } from "./members.jsx";

/** @import { Item } from "../server.js" */

/** @type {(tokens: Item[], name: string) => boolean} */
const hasName = (tokens, name) =>
  tokens.some((token) => token.name.trim().toLowerCase() === name.toLowerCase());

/** @param {{ sources?: Item[] }} props */
const Sources = ({ sources = [] }) => (
  <section>
    <h2>Sources</h2>
    {sources.length === 0 && (
      <p class="soft">
        No tracker is synced. Start with <code>casebook sync</code>.
      </p>
    )}
    {sources.map(({ source, state, last_success, last_error }) => (
      <article class="card">
        <h3>{source}</h3>
        <Facts
          facts={[
            titleOf(state),
            last_success ? `Last synced ${timeOf(last_success)}` : "Never synced",
          ]}
        />
        {last_error && (
          <p class={state === "synced" ? "soft" : "caveat"}>
            Last error, {timeOf(last_error.at)}: {last_error.message}
          </p>
        )}
      </article>
    ))}
  </section>
);

export function Team() {
  const { address, caller } = usePage();
  const { after = "" } = address.query;
  const load = () =>
    Promise.all([
      request(`/team/members?after=${encodeURIComponent(after)}`),
      request("/team/account"),
      loadStatistics(),
    ]);
  return (
    <>
      <Title>{`Team ${caller?.team}`}</Title>
      <Newcomers />
      <Load from={load}>
        {([{ members, next, token_list }, { current }, { sources }]) => (
          <>
            <h2>Members</h2>
            {members.length === 0 && <p class="soft">There are none yet.</p>}
            {members.map((/** @type {Item} */ member) => (
              <Member
                key={member.name}
                member={member}
                current={current}
                isListed={hasName(token_list.tokens, member.name)}
              />
            ))}
            {next && (
              <p>
                <a href={href("team", "", { after: decodeURIComponent(next) })}>More members</a>
              </p>
            )}
            {token_list.tokens.length > 0 && (
              <p class="soft">
                The server's own token list, which only <code>casebook token</code> changes, also
                has:{" "}
                {token_list.tokens
                  .map((/** @type {Item} */ { name, rights }) => `${name} (${rights})`)
                  .join(", ")}
                .
              </p>
            )}
            <Sources sources={sources} />
          </>
        )}
      </Load>
    </>
  );
}
