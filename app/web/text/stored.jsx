// Shows a stored text. It becomes elements and text nodes, and never HTML.
import { useMemo, useState } from "preact/hooks";
import { Copy } from "../parts/copy.jsx";
import { OutLink } from "../parts/links.jsx";
import { blocksOf, rowsOf } from "./blocks.js";
import { highlighter } from "./highlight.jsx";
import { spansOf } from "./spans.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Block, Markup } from "./blocks.js" */
/** @typedef {(text: string) => ComponentChildren} Mark */

const UNFOLDED_LINES = 12;
// These would make a command look like another.
const UNSEEN = /([^\P{Cc}\t\n\r]|[\p{Bidi_Control}\u200b\u2060\ufeff])/u;

/** @type {(mark: Mark) => Mark} */
const revealing = (mark) => (text) =>
  text.split(UNSEEN).map((part, index) =>
    index % 2 ? (
      <bdi class="unseen" data-code={part.charCodeAt(0).toString(16).padStart(4, "0")}>
        {part}
      </bdi>
    ) : (
      mark(part)
    ),
  );

/** @param {{ text: string, mark?: Mark }} props */
export function Code({ text, mark = revealing(String) }) {
  const lines = text.trimEnd().split("\n").length;
  const [whole, setWhole] = useState(false);
  const folded = lines > UNFOLDED_LINES && !whole;
  return (
    <div class="code">
      {/* A newline at its end would run a command as soon as it is pasted. */}
      <Copy text={text.trimEnd()} label="Copy the code" />
      <pre class={folded ? "folded" : ""}>{mark(text)}</pre>
      {lines > UNFOLDED_LINES && (
        <button
          type="button"
          class="fold"
          aria-label={folded ? `Show all ${lines} lines` : "Show less"}
          onClick={() => setWhole(folded)}
        />
      )}
    </div>
  );
}

/**
 * An image is only linked to, since loading it would tell its host who reads the record.
 * @param {string} prose
 * @param {Markup} markup
 * @param {Mark} mark
 */
const inline = (prose, markup, mark) =>
  spansOf(prose, markup).map(({ kind, text, url = "" }) => {
    if (!kind) return mark(text);
    if (kind === "strong") return <strong>{mark(text)}</strong>;
    if (kind === "code")
      return [
        <code>{mark(text)}</code>,
        text.includes(" ") && <Copy text={text} label="Copy the code" />,
      ];
    return (
      <span class={kind}>
        <OutLink url={url}>{mark(text)}</OutLink>
      </span>
    );
  });

/**
 * @param {Block} block
 * @param {Markup} markup
 * @param {Mark} mark
 */
function show({ kind, text }, markup, mark) {
  if (kind === "code") return <Code text={text} mark={mark} />;
  if (kind !== "table") return <p class={kind}>{inline(text, markup, mark)}</p>;
  return (
    <table>
      {rowsOf(text).map((cells) => (
        <tr>
          {cells.map((cell) => (
            <td>{inline(cell, markup, mark)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** @param {{ text: string, markup?: Markup, words?: string[] }} props `words` are highlighted */
export function Stored({ text, markup, words }) {
  const blocks = useMemo(() => {
    const mark = revealing(highlighter(words));
    return blocksOf(text, markup).map((block) => show(block, markup, mark));
  }, [text, markup, words]);
  return <div class="stored">{blocks}</div>;
}
