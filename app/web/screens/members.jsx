// For an admin: adding a team's members, and changing what each may do.
import { useState } from "preact/hooks";
import { usePage } from "../context.js";
import { Copyable } from "../parts/copy.jsx";
import { Credentials } from "../parts/credentials.jsx";
import { Facts } from "../parts/facts.jsx";
import { Change, Select } from "../parts/form.jsx";
import { Notice } from "../parts/load.jsx";
import { request } from "../server.js";
import { adoptToken } from "../session.js";
import { dayOf, titleOf } from "../text/words.js";
import { pastedToken } from "../token.js";

/** @import { Item } from "../server.js" */

const RIGHTS = ["read", "write", "admin"];
const EXPIRIES = [
  ["", "Never"],
  ["30d", "In 30 days"],
  ["90d", "In 90 days"],
  ["365d", "In a year"],
];

/** A way to change members, and what the server said of the last such change. */
function useManage() {
  const { canSignIn } = usePage();
  const [{ warning, url, token, member }, setReply] = useState(/** @type {Item} */ ({}));
  /** @type {(action: string, body: Item) => Promise<void>} */
  async function manage(action, body) {
    /** @type {Item} */
    let first = {};
    // A local server's first token would shut this browser out before it could be copied.
    if (!pastedToken() && !canSignIn) {
      const own = { name: "local", rights: "admin", label: "page", expires: "1d" };
      first = await request("/team/members/add", own);
      await adoptToken(first.token);
    }
    const filled = Object.fromEntries(Object.entries(body).filter(([, value]) => value));
    setReply({ warning: first.warning, ...(await request(`/team/members/${action}`, filled)) });
  }
  const said = (
    <>
      <Notice>{warning}</Notice>
      {(url ?? token) && (
        <div role="status" class="card">
          <p>
            Send this {url ? "link" : "token"} to <strong>{member.name}</strong>. It is shown only
            this once.
          </p>
          <Copyable text={url ?? token} label="Copy it" />
        </div>
      )}
    </>
  );
  return { manage, said };
}

/** @param {{ value?: string, most?: string }} props */
function Rights({ value = "write", most = "admin" }) {
  const choices = RIGHTS.slice(0, RIGHTS.indexOf(most) + 1).map((one) => [one]);
  return <Select label="Rights" name="rights" value={value} choices={choices} />;
}

const TokenFields = () => (
  <>
    <label>
      Label
      <input name="label" placeholder="laptop" />
    </label>
    <Select label="Expires" name="expires" value="" choices={EXPIRIES} />
  </>
);

export function Newcomers() {
  const { manage, said } = useManage();
  const person = (
    <>
      <label>
        Name
        <input name="name" required />
      </label>
      <Rights />
    </>
  );
  /** @type {(action: string) => (values: Item) => Promise<void>} */
  const add = (action) => (values) => manage(action, { ...values, new: true });
  return (
    <>
      <div class="row actions">
        {usePage().caller?.sign_in === "invite" && (
          <Change
            opener="Invite someone"
            label="Make the link"
            draft="invite"
            onSubmit={add("invite")}
          >
            <div class="fields">{person}</div>
          </Change>
        )}
        <Change opener="Add a token" label="Make the token" draft="token" onSubmit={add("add")}>
          <div class="fields">
            {person}
            <TokenFields />
          </div>
        </Change>
      </div>
      {said}
    </>
  );
}

/**
 * @param {{ member: Item, current?: string, isListed: boolean }} props `current` is the id of this
 *   page's own credential, and `isListed` whether CASEBOOK_TOKENS has the name too
 */
export function Member({ member, current, isListed }) {
  const { name, rights, state, added_by, created_at, credentials, by_provider } = member;
  const mode = usePage().caller?.sign_in;
  const { manage, said } = useManage();
  /** @type {(action: string) => (values: Item) => Promise<void>} */
  const change = (action) => (values) => manage(action, { ...values, name });
  const isSelf = credentials.some((/** @type {Item} */ one) => one.id === current);
  const warnSelf = isSelf && (
    <p class="caveat">This is you. You lose this screen, and only another admin can undo it.</p>
  );
  const changes = (
    <div class="row actions">
      {mode === "invite" && (
        <Change opener="New link" label="Make the link" onSubmit={change("invite")}>
          <p>
            Whoever opens it signs in as {name}, with {rights} rights.
          </p>
        </Change>
      )}
      <Change
        opener="New token"
        label="Make the token"
        draft={`token ${name}`}
        onSubmit={change("add")}
      >
        <div class="fields">
          <Rights value={rights} most={rights} />
          <TokenFields />
        </div>
      </Change>
      {!by_provider && (
        <Change opener="Change rights" label="Save" onSubmit={change("set")}>
          <Rights value={rights} />
          <p class="soft">
            Lowering holds at once. Raising leaves their tokens and clients as they are.
          </p>
          {warnSelf}
        </Change>
      )}
      <Change opener="Remove" label={`Remove ${name}`} onSubmit={change("revoke")}>
        <p>
          All that is listed here stops working at once.{" "}
          {isListed && "Their token in the server's own list goes on working."}
        </p>
        {warnSelf}
      </Change>
    </div>
  );
  return (
    <article class="card">
      <h3>{name}</h3>
      <Facts
        facts={[
          titleOf(state),
          state !== "removed" &&
            (by_provider ? "The sign-in rules set their rights" : `${titleOf(rights)} rights`),
          `Added ${added_by && !by_provider ? `by ${added_by} ` : ""}on ${dayOf(created_at)}`,
        ]}
      />
      <Credentials
        held={credentials}
        current={current}
        revoke={(credential) => manage("revoke", { name, credential })}
      />
      {state !== "removed" && changes}
      {/* Anyone else comes back with a new invite or token. */}
      {state === "removed" && mode === "oidc" && (
        <Change
          opener="Let back in"
          label={`Let ${name} sign in again`}
          onSubmit={change("restore")}
        />
      )}
      {said}
    </article>
  );
}
