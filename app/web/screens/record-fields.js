// The parts of a record. `custom_fields` may hold anything, so nothing in it is taken on trust.
import { timeOf, titleOf } from "../text/words.js";

/** @import { Item } from "../server.js" */

const NOT_FIELDS = ["revisions", "outcome", "warnings", "deleted", "custom_fields", "record_id"];

/** @param {unknown} value */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/** @param {unknown} value */
const isFilled = (value) =>
  typeof value === "object" ? Object.keys(value ?? {}).length > 0 : Boolean(value);

/**
 * @param {Item} record
 * @returns {{ author: string, created?: string | number, body: string, standing?: string }[]}
 */
export const commentsOf = (record) =>
  listOf(record.custom_fields?.comments).map((comment) => ({
    author: textOf("author", comment?.author ?? ""),
    created: comment?.created,
    standing: comment?.standing,
    body: textOf("body", comment?.body ?? comment),
  }));

/**
 * @param {Item} record
 * @returns {{ type: string, ticket_id: string }[]}
 */
export const linksOf = (record) =>
  listOf(record.custom_fields?.links).filter(
    (link) => typeof link?.type === "string" && typeof link.ticket_id === "string",
  );

/**
 * Each filled field and custom field, but for the comments and links that the two above give.
 * @param {Item} record
 */
export function fieldsOf(record) {
  const own = Object.entries(record).filter(([key]) => !NOT_FIELDS.includes(key));
  const custom = Object.entries(record.custom_fields ?? {}).filter(
    ([key, value]) =>
      !(key === "comments" && Array.isArray(value)) &&
      !(key === "links" && linksOf(record).length === value?.length),
  );
  return [
    ...own.map(([key, value]) => ({ key, label: titleOf(key), value })),
    ...custom.map(([key, value]) => ({ key: `custom_fields.${key}`, label: titleOf(key), value })),
  ].filter(({ value }) => isFilled(value));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function textOf(key, value) {
  if (/^[a-z]+_at$/.test(key) && typeof value === "number") return timeOf(value);
  if (typeof value !== "object") return String(value);
  const isWords = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return isWords ? value.join(", ") : JSON.stringify(value, null, 2);
}

/** @type {Record<string, string[]>} the fields that have a fixed set of values */
export const CHOICES = {
  verdict: [
    ...["code_fix", "config_change", "infra", "dependency", "data_issue", "user_error"],
    ...["duplicate", "wontfix", "needs_info", "not_a_bug"],
  ],
  priority: ["Critical", "High", "Medium", "Low"],
  pr_status: ["open", "merged", "closed"],
};

/**
 * Under the verdict `duplicate` each related ticket is an original too.
 * @param {Item} record
 */
export function unmarked({ custom_fields, verdict, related_tickets, outcome }) {
  const links = listOf(custom_fields.links);
  const kept = links.filter((link) => link?.type !== "duplicates");
  return {
    ...(kept.length < links.length && { custom_fields: { links: kept.length > 0 ? kept : null } }),
    ...(verdict.trim().toLowerCase() === "duplicate" && {
      verdict: "",
      related_tickets: listOf(related_tickets).filter((id) => id !== outcome.duplicate_of),
    }),
  };
}
