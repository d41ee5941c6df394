// What a member holds: browsers, clients, tokens and invites.
import { dayOf, timeOf, titleOf } from "../text/words.js";
import { Change } from "./form.jsx";
import { Facts } from "./facts.jsx";

/** @import { Item } from "../server.js" */

/**
 * @param {{ held: Item[], current?: string, revoke: (id: string) => Promise<unknown> }} props
 *   `current` is the id of the one that this page uses
 */
export const Credentials = ({ held, current, revoke }) => (
  <ul class="credentials">
    {held.map(({ id, kind, label, rights, created_at, expires_at, expired, last_used_at }) => (
      <li key={id} class="row">
        <div>
          <strong>
            {titleOf(kind)}
            {label && label !== kind && `: ${label}`}
            {id === current && (kind === "browser" ? " (this one)" : " (in use here)")}
          </strong>
          <Facts
            facts={[
              rights === "none" ? "No access under the present rules" : `${titleOf(rights)} rights`,
              `Since ${dayOf(created_at)}`,
              last_used_at ? `Last used ${timeOf(last_used_at)}` : "Never used",
              expires_at && `${expired ? "Expired" : "Expires"} on ${dayOf(expires_at)}`,
            ]}
          />
        </div>
        <Change opener="Revoke" label={`Revoke this ${kind}`} onSubmit={() => revoke(id)}>
          <p>It stops working at once{id === current && ", and you are signed out here"}.</p>
        </Change>
      </li>
    ))}
  </ul>
);
