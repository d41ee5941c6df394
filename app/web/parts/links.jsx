// Links to records, and out of the page.
import { href } from "../address.js";

/** @import { ComponentChildren } from "preact" */

/** @param {string} text */
export const isWebAddress = (text) => /^https?:\/\/\S+$/i.test(text);

/** @param {{ url: string, children?: ComponentChildren }} props live only if it is http(s) */
export const OutLink = ({ url, children = url }) =>
  isWebAddress(url) ? (
    <a href={url} rel="noopener noreferrer" target="_blank">
      {children}
    </a>
  ) : (
    <>{children}</>
  );

/** @param {{ ids: string[] }} props */
export const TicketLinks = ({ ids }) => (
  <>
    {ids.map((id, index) => [
      index > 0 && " ",
      <span class="id">
        <a href={href("records", id)}>{id}</a>
        {index < ids.length - 1 && ","}
      </span>,
    ])}
  </>
);

/** @param {{ record: import("../server.js").Item }} props */
export const RecordLine = ({ record }) => (
  <>
    <TicketLinks ids={[record.ticket_id]} /> {record.summary}
  </>
);
