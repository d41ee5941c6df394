// Shows a stored text. It becomes elements and text nodes, and never HTML.
import { useMemo, useState } from "preact/hooks";
import { Copy } from "../parts/copy.jsx";
import { OutLink } from "../parts/links.jsx";
import { blocksOf, rowsOf } from "./blocks.js";
import { spansOf } from "./spans.js";

/** @import { Block, Markup } from "./blocks.js" */

const UNFOLDED_LINES = 12;
// These would make a command look like another.
const UNSEEN = /([^\P{Cc}\t\n\r]|[\p{Bidi_Control}\u200b\u2060\ufeff])/u;

/** @param {string} text */
const reveal = (text) =>
  text.split(UNSEEN).map((part, index) =>
    index % 2 ? (
      <bdi class="unseen" data-code={part.charCodeAt(0).toString(16).padStart(4, "0")}>
        {part}
      </bdi>
    ) : (
      part
    ),
  );

/** @param {string} line of a diff */
const tint = (line) => (
  <span class={{ "+": "added", "-": "removed" }[line[0]]}>{reveal(line)}</span>
);

/** @param {{ text: string, isDiff?: boolean }} props */
export function Code({ text, isDiff }) {
  const lines = text.trimEnd().split("\n").length;
  const [whole, setWhole] = useState(false);
  const folded = lines > UNFOLDED_LINES && !whole;
  return (
    <div class="code">
      {/* A newline at its end would run a command as soon as it is pasted. */}
      <Copy text={text.trimEnd()} label="Copy the code" />
      <pre class={folded ? "folded" : ""}>
        {isDiff ? text.split(/(?<=\n)/).map(tint) : reveal(text)}
      </pre>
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
 */
const inline = (prose, markup) =>
  spansOf(prose, markup).map(({ kind, text, url = "" }) => {
    if (!kind) return reveal(text);
    if (kind === "strong") return <strong>{reveal(text)}</strong>;
    if (kind === "code")
      return [
        <code>{reveal(text)}</code>,
        text.includes(" ") && <Copy text={text} label="Copy the code" />,
      ];
    return (
      <span class={kind}>
        <OutLink url={url}>{reveal(text)}</OutLink>
      </span>
    );
  });

/**
 * @param {Block} block
 * @param {Markup} markup
 */
function show({ kind, text }, markup) {
  if (kind === "code") return <Code text={text} />;
  if (kind !== "table") return <p class={kind}>{inline(text, markup)}</p>;
  return (
    <table>
      {rowsOf(text).map((cells) => (
        <tr>
          {cells.map((cell) => (
            <td>{inline(cell, markup)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** @param {{ text: string, markup?: Markup }} props */
export function Stored({ text, markup }) {
  const blocks = useMemo(
    () => blocksOf(text, markup).map((block) => show(block, markup)),
    [text, markup],
  );
  return <div class="stored">{blocks}</div>;
}
