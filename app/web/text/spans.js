// Splits prose into text, code, links and attachments. People paste commands into markup without
// marking them, so a sign is dropped only where no shell, glob or template would have it.
import { blocksOf } from "./blocks.js";

/** @import { Markup } from "./blocks.js" */
/** @typedef {{ kind?: "code" | "link" | "strong" | "file" | "aside", text: string, url?: string }} Span */
/** @typedef {[RegExp, (...groups: string[]) => Span[]]} Rule its first group is the whole match */

/** @type {Rule} */
const ADDRESS = [
  /https?:\/\/[^\s<>"`|[\]]*[^\s<>"`|[\].,;:!?')}*]/,
  (url) => [{ kind: "link", text: url, url }],
];
const BACKTICKS = /(?<!`)(`{1,2})([^`\n]{1,2000})\1(?!`)/;

/** @type {Rule[]} */
const PLAIN = [
  [BACKTICKS, (_, mark, text) => [{ text: mark }, { kind: "code", text }, { text: mark }]],
  ADDRESS,
];

/** @type {(text: string, url?: string) => Span[]} */
const file = (text, url) => [{ kind: "file", text: text || "image", url }];

/** @type {Record<string, Rule[]>} */
const RULES = {
  markdown: [
    [BACKTICKS, (_, __, text) => [{ kind: "code", text }]],
    [/<!--[^]{0,2000}?-->/, (text) => [{ kind: "aside", text }]],
    [/!\[([^\]\n]{0,300})\]\((https?:[^\s)]{1,2000})\)/, (_, name, url) => file(name, url)],
    [/<img [^<>]{0,300}?src="(https?:[^\s"]{1,2000})"[^<>]{0,300}>/, (_, url) => file("", url)],
    [
      /\[([^[\]\n]{1,300})\]\((https?:[^\s)]{1,2000})\)/,
      (_, text, url) => [{ kind: "link", text, url }],
    ],
    [
      /(?<!\S)\*\*(\p{L}[^*/`\n]{0,300}?)(?<! )\*\*(?=[\s.,:;]|$)/u,
      (_, text) => [{ kind: "strong", text }],
    ],
    ADDRESS,
  ],
  jira: [
    [
      /(?<![$='"{])\{\{(?!\s|- |#|\.\w)([^\n]{1,2000}?)\}\}(?!\})/,
      (_, text) => [{ kind: "code", text }],
    ],
    [/\{(?:color|panel|anchor)(?::[^}\n]{0,200})?\}/, () => []],
    [/\{quote\}\s*/, () => [{ kind: "aside", text: '"' }]],
    [
      /\[(?:([^[\]\n|]{1,300})\| ?)?(https?:[^\]\s|]{1,2000})(?:\|[\w-]+)?\]/,
      (_, text, url) => [{ kind: "link", text: text ?? url, url }],
    ],
    [/(?<![\w'"/])\[~([\w:.@ -]{1,200})\]/, (_, user) => [{ text: `@${user}` }]],
    [/(?<![\w'"/^])\[\^([^[\]\n/\\]{1,200}\.[a-z]\w{0,11})\](?![*+])/i, (_, name) => file(name)],
    [
      /!([^\s!|][^!|\n]{0,300}\.(?:png|jpe?g|gif|bmp|svg|tiff?|webp|mov|mp4))(?:\|[^!\n]{0,200})?!/i,
      (_, name) => file(name, name),
    ],
    [
      /^\*(\p{Lu}[^*/{[\n]{0,300}?)(?<! )\*(?=[\s.,:;]|$)/mu,
      (_, text) => [{ kind: "strong", text }],
    ],
    ...PLAIN,
  ],
};

/**
 * Without `markup`, the spans' texts add up to the whole.
 * @param {string} text
 * @param {Markup} [markup]
 */
export function spansOf(text, markup) {
  const matches = (markup ? RULES[markup] : PLAIN)
    .flatMap(([pattern, read]) =>
      [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))].map((match) => ({
        match,
        read,
      })),
    )
    .sort((a, b) => a.match.index - b.match.index);
  /** @type {Span[]} */
  const spans = [];
  let done = 0;
  for (const { match, read } of matches) {
    if (match.index < done) continue;
    spans.push({ text: text.slice(done, match.index) }, ...read(...match));
    done = match.index + match[0].length;
  }
  return [...spans, { text: text.slice(done) }].filter((span) => span.text);
}

/**
 * The characters that the page shows for a text.
 * @param {string} text
 * @param {Markup} [markup]
 */
export const shownOf = (text, markup) =>
  blocksOf(text, markup)
    .map((block) => (block.kind === "code" ? [block] : spansOf(block.text, markup)))
    .map((parts) => parts.map((part) => part.text).join(""))
    .join(markup ? "\n" : "");
