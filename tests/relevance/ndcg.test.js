// The measure against values worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ndcg } from "./ndcg.js";

for (const [name, ids, relevant, want] of [
  ["the ideal order", "ab", { b: 1, a: 2 }, "1.0000"],
  ["no results", "", { a: 2 }, "0.0000"],
  ["the target third", "xya", { a: 2 }, "0.5000"],
  ["two grades swapped", "ba", { a: 2, b: 1 }, "0.8597"],
  ["the target eleventh", "0123456789a", { a: 2 }, "0.0000"],
]) {
  test(`nDCG of ${name}`, () => assert.equal(ndcg([...ids], relevant).toFixed(4), want));
}
