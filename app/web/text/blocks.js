// Splits a stored text into prose, code, headings and tables. Its lines stay as they were typed.

/** @typedef {"jira" | "markdown" | undefined} Markup what a text's source says it is written in */
/** @typedef {{ kind: "prose" | "code" | "heading" | "table" | "fence", text: string }} Block */

// A quoted passage may lack its closing mark.
const FENCE =
  /^(?<open>[ \t]{0,8}(?<mark>`{3,10}|~{3,10})[^`\n]{0,100}\n)(?<code>[^]*?)(?<close>^[ \t]*\k<mark>[`~]*[ \t]*(?:\r?\n|$)|$(?![^]))/gm;
const MACRO =
  /(?<!\{)\{(?<mark>code|noformat)(?::[^}\n]{0,200})?\}(?:[ \t]*\r?\n)?(?<code>[^]*?)(?:\{\k<mark>\}|$)/gi;

// A stack frame, or a line of a log.
const MACHINE_LINE =
  /^\s*(?:at \S.{0,400}[:()]|File ".{1,400}", line \d|#\d+ +(?:0x|pc |\/|\S+ \()|\d+ +\S+ +0x[\da-f]{6}|Caused by: |Traceback \(|\.\.\. \d+ more|\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|[VDIWEF]\/[\w.]+ *\(|\[?\d\d[\d/-]{3,8}[ T]\d\d:\d\d:\d\d)/;

// One # may open a comment or be root's prompt, so it stays.
const HEADING = { jira: /^\s*h[1-6]\. */, markdown: /^#{2,6} +(?=\p{Lu})/u };
const TABLE_HEAD = { jira: /^\|\|.*\|\|\s*$/, markdown: /^\|.*\|\s*\n\|[ :|-]*-[ :|-]*\|\s*$/ };

/**
 * Two lines of a machine close together are a trace, and so is the error above a first frame.
 * @param {string} text
 * @param {Markup} markup
 */
function splitUnmarked(text, markup) {
  const lines = text.split(/(?<=\n)/);
  const isMachine = lines.map((line) => MACHINE_LINE.test(line));
  /** @type {Block[]} */
  const blocks = [];
  for (const [at, line] of lines.entries()) {
    const last = blocks.at(-1);
    const near = isMachine.slice(Math.max(at - 2, 0), at + 3).filter(Boolean).length;
    const continues =
      last?.kind === "code" && (isMachine[at] || /^\s+\S|^[\w.]+(Error|Exception)\b/.test(line));
    const opens = isMachine[at] ? near > 1 : isMachine[at + 1] && /(Error|Exception)\b/.test(line);
    const head = markup === "markdown" ? line + (lines[at + 1] ?? "") : line;
    /** @type {Block["kind"]} */
    let kind = "prose";
    if (continues || opens) kind = "code";
    else if (markup && HEADING[markup].test(line)) kind = "heading";
    else if (
      markup &&
      line.startsWith("|") &&
      (last?.kind === "table" || TABLE_HEAD[markup].test(head))
    )
      kind = "table";
    if (markup && kind === "heading")
      blocks.push({ kind, text: line.replace(HEADING[markup], "") });
    else if (last?.kind === kind) last.text += line;
    else blocks.push({ kind, text: line });
  }
  return blocks;
}

/**
 * Without `markup`, the blocks' texts add up to the whole.
 * @param {string} text
 * @param {Markup} [markup]
 */
export function blocksOf(text, markup) {
  /** @type {Block[][]} */
  const parts = [];
  let done = 0;
  for (const { 0: whole, index, groups } of text.matchAll(markup === "jira" ? MACRO : FENCE)) {
    const { open, code, close } = /** @type {Record<string, string>} */ (groups);
    parts.push(splitUnmarked(text.slice(done, index), markup), [
      { kind: "fence", text: open },
      { kind: "code", text: code },
      { kind: "fence", text: close },
    ]);
    done = index + whole.length;
  }
  const blocks = [...parts, splitUnmarked(text.slice(done), markup)].flat();
  if (!markup) return blocks.filter((block) => block.text);
  return blocks
    .filter((block) => block.kind !== "fence" && block.text.trim())
    .map(({ kind, text }) => ({ kind, text: text.replace(/^\s*\n/, "").trimEnd() }));
}

/** @param {string} table */
export const rowsOf = (table) =>
  table
    .split("\n")
    .filter((line) => !/^[\s:|-]*-[\s:|-]*$/.test(line))
    .map((line) =>
      line
        .trim()
        .replace(/^\|+|\|+$/g, "")
        .split(/(?<!\\)\|\|?(?![^[\]]{0,2000}\])/),
    );
