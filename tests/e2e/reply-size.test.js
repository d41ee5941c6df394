// No reply passes 45,000 characters, and a cut one leads to the rest. The caller checks the size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { caseNumbers, REPLY_MAX_CHARACTERS, request, textOf, toolCall } from "../support/mcp.js";
import { crowdedRegistry, post } from "../support/sample-registry.js";
import { suiteStack } from "../support/stack.js";

const CROWD = 50;
const LONG_OUTCOMES = [
  ["emoji", "volcano", "🔥".repeat(60_000)],
  ["characters that JSON escapes", "geyser", '"\\\n\u0001x'.repeat(20_000)],
  ["a log", "glacier", "worker 7 timed out, retrying;".repeat(4000)],
].map(([name, word, outcome], index) => ({
  name,
  ...post(501 + index, { title: word, outcome, lessons: ["Keep logs short."] }),
}));
const manyLessons = post(601, {
  title: "avalanche",
  outcome: "Much was learned.",
  lessons: Array.from({ length: 2000 }, (_, index) => `Lesson ${index} is to check twice over.`),
});
const { posts } = crowdedRegistry(CROWD, {
  title: `Conveyor jammed ${"again and ".repeat(120)}again`,
  outcome: "The hopper overflowed. ".repeat(100).trim(),
});
const tags = Array.from({ length: 500 }, (_, index) => ({
  slug: `tag-${index}`,
  label: `Tag ${index}`,
  description: "A long account of the tag. ".repeat(8),
}));
const stack = suiteStack({
  content: { posts: [...posts, ...LONG_OUTCOMES, manyLessons], tags },
  warm: true,
});

/** Follows `nextOffset` to the end, and gives every page. */
async function pagesOf(tool, args) {
  const pages = [];
  for (let offset = 0; typeof offset === "number"; offset = pages.at(-1).nextOffset) {
    pages.push(await stack.mcp.call(tool, { ...args, offset }));
    assert.ok(
      !(pages.at(-1).nextOffset <= offset && pages.at(-1).nextOffset !== null),
      "no progress",
    );
  }
  return pages;
}

for (const [tool, args, listKey] of [
  ["search_cases", { query: "conveyor" }, "results"],
  ["similar_failures", { description: "conveyor" }, "matches"],
]) {
  test(`a cut list from ${tool} leads to every hit, once`, async () => {
    const pages = await pagesOf(tool, { ...args, limit: CROWD });
    assert.match(pages[0].truncated, /offset/);
    assert.equal(pages[0].nextOffset, pages[0][listKey].length);
    assert.equal(pages.at(-1).truncated, undefined);
    const seen = pages.flatMap((page) => caseNumbers(page[listKey]));
    assert.deepEqual(seen.sort(), caseNumbers(posts.slice(-CROWD)));
  });
}

for (const { name, caseNumber: id, title, outcome, lessons } of LONG_OUTCOMES) {
  test(`a long outcome of ${name} is cut, and can be read in pages`, async () => {
    const cut = await stack.mcp.call("get_case", { id });
    assert.match(cut.truncated, /field/);
    assert.ok(cut.outcome.startsWith(outcome.slice(0, 100)));
    assert.deepEqual(cut.lessons, lessons);

    const pages = await pagesOf("get_case", { id, field: "outcome" });
    assert.ok(
      pages.map(({ text }) => text).join("") === outcome,
      "the pages differ from the outcome",
    );
    const last = pages.at(-1);
    assert.equal(last.field, "outcome");
    assert.ok(last.offset > 0 && last.offset < last.total);
  });

  test(`a match with a long outcome of ${name} still arrives, with its lessons`, async () => {
    const [match] = (await stack.mcp.call("similar_failures", { description: title })).matches;
    assert.deepEqual([match.caseNumber, match.lessons], [id, lessons]);
  });
}

test("a long list of lessons is cut, and can be read in pages", async () => {
  const id = manyLessons.caseNumber;
  const cut = await stack.mcp.call("get_case", { id });
  assert.match(cut.truncated, /field/);
  const [match] = (await stack.mcp.call("similar_failures", { description: "avalanche" })).matches;
  for (const { lessons } of [cut, match]) assert.equal(lessons[0], manyLessons.lessons[0]);
  const whole = (await pagesOf("get_case", { id, field: "lessons" }))
    .map(({ text }) => text)
    .join("");
  assert.deepEqual(
    manyLessons.lessons.filter((lesson) => !whole.includes(lesson)),
    [],
  );
});

test("an unknown field is refused by name", async () => {
  const { error } = await stack.mcp.callRaw("get_case", { id: "APM-0001", field: "colour" });
  assert.match(error.message, /field/);
});

test("more tags than fit in a reply leave the bundled ones", async () => {
  assert.equal((await stack.mcp.call("list_tags")).length, 12);
});

const flood = "🔥".repeat(60_000);
for (const [name, message] of [
  ["case id", toolCall("get_case", { id: flood })],
  ["tool name", toolCall(flood, {})],
  ["method", request(flood)],
  ["ranking", toolCall("search_cases", { query: "conveyor", ranking: flood })],
]) {
  test(`an error does not echo the whole of a long ${name}`, async () => {
    const { json } = await stack.mcp.post(message);
    assert.ok(json.error || json.result.isError);
    assert.ok((json.error?.message ?? textOf(json)).length <= REPLY_MAX_CHARACTERS);
  });
}
