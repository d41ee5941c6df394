// How the page splits a stored text, and what it reads as markup.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf, rowsOf } from "../../app/web/text/blocks.js";
import { shownOf, spansOf } from "../../app/web/text/spans.js";
import { COMMANDS, mixtures } from "../support/commands.js";
import { seeded } from "../support/random.js";
import { POOL_TRACE } from "../support/shop-history.js";

const partsOf = (text, markup) =>
  blocksOf(text, markup).flatMap((block) =>
    block.kind === "prose" ? spansOf(block.text, markup) : [block],
  );

test("plain text keeps every character", () => {
  for (const text of mixtures(3000, 1)) assert.equal(shownOf(text), text);
});

test("a command that is pasted into markup keeps every character", () => {
  const { pick } = seeded(2);
  for (let round = 0; round < 1000; round++) {
    const text = `${pick(COMMANDS)}${pick([" ", "\n", "\n\n"])}${pick(COMMANDS)}`;
    for (const markup of ["jira", "markdown"]) assert.equal(shownOf(text, markup), text);
  }
});

test("marked code keeps every character", () => {
  for (const mixture of mixtures(1000, 3)) {
    const code = `$ ${mixture.replace(/\{code\}|`/g, "")};`;
    assert.equal(shownOf(`{code:sh}\n${code}\n{code}`, "jira"), code);
    assert.equal(shownOf(`\`\`\`sh\n${code}\n\`\`\``, "markdown"), code);
  }
});

test("code is told from prose, whether it is marked or not", () => {
  const python =
    'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    run()\nKeyError: 1';
  for (const [markup, text, code] of [
    ["jira", "see {code:java}a * b{code} and {noformat}\r\nc\r\n{noformat}", ["a * b", "c"]],
    ["jira", "cut short {code}\nx = 1", ["x = 1"]],
    ["markdown", "```js\n{code}\n```\nafter", ["{code}"]],
    ["markdown", `It fails:\n${POOL_TRACE}\nAny idea?`, [POOL_TRACE]],
    [undefined, `So:\n${python}\nThanks`, [`${python}\n`]],
    [undefined, "We met\nat noon (as planned).", []],
  ]) {
    const found = blocksOf(text, markup).filter(({ kind }) => kind === "code");
    assert.deepEqual(
      found.map((block) => block.text),
      code,
    );
  }
});

test("markup is read where the source says that it is markup", () => {
  const url = "https://example.com/a*b*c";
  for (const [markup, text, ...parts] of [
    ["jira", "h2. Steps", "heading Steps"],
    ["jira", "*Note:* {{a*b*c}}{color:red}", "strong Note:", "code a*b*c"],
    ["jira", `[the fix|${url}] by [~kim]`, `link the fix ${url}`],
    ["jira", "!shot 1.png|thumbnail! [^build.log]", "file shot 1.png shot 1.png", "file build.log"],
    ["markdown", "## Steps\n**Note:** `a*b`", "heading Steps", "strong Note:", "code a*b"],
    ["markdown", `[a](${url}) ![b](${url}) [c](javascript:1)`, `link a ${url}`, `file b ${url}`],
  ]) {
    const marked = partsOf(text, markup).filter(({ kind }) => kind);
    assert.deepEqual(
      marked.map((part) => Object.values(part).join(" ").trim()),
      parts,
    );
  }
  for (const [markup, text] of [
    ["jira", `||a||b||\n|1|[2|${url}]|`],
    ["markdown", `|a|b|\n|-|:-|\n|1|[2|${url}]|`],
  ]) {
    const [table] = blocksOf(text, markup);
    assert.deepEqual(
      [table.kind, ...rowsOf(table.text)],
      ["table", ["a", "b"], ["1", `[2|${url}]`]],
    );
  }
});
