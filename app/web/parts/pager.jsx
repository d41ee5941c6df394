// The one way in which the page pages. Each page is one reply, so that two sources never mix.
import { href } from "../address.js";
import { usePage } from "../context.js";

/** @param {import("../address.js").Address} address */
export const offsetOf = ({ query }) => Math.max(Math.trunc(Number(query.offset)) || 0, 0);

/** @param {{ reply: import("../server.js").Item, size: number }} props */
export function Pager({ reply, size }) {
  const { address } = usePage();
  const offset = offsetOf(address);
  const more = reply.next_offset ?? reply.nextOffset ?? reply.next_cursor;
  if (!more && offset === 0) return null;
  /** @param {number} first */
  const link = (first) => href(address.screen, address.id, { ...address.query, offset: first });
  if (reply.count === 0) {
    return (
      <p>
        The list ends before this page. <a href={link(0)}>Go to its start</a>.
      </p>
    );
  }
  return (
    <nav class="pager" aria-label="Pages">
      {offset > 0 && (
        <a href={link(Math.max(offset - size, 0))} rel="prev">
          Previous
        </a>
      )}
      <span class="soft">
        {offset + 1} to {offset + reply.count}
      </span>
      {more && (
        <a href={link(offset + reply.count)} rel="next">
          Next
        </a>
      )}
    </nav>
  );
}
