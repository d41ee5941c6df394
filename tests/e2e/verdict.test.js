// What a reply says of how sure it is, and why.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { workspace } from "../support/cli.js";
import { importRecords, openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";
import { startRegistry } from "../support/registry-mock.js";
import { needsShared, sharedRegistry } from "../support/shared-data.js";
import { MODES, searcherOf } from "../support/small-kb.js";
import { untilEncoded } from "../support/vectors.js";

const SAMPLES = JSON.parse(readFileSync(path.join(ROOT, "data/samples.json"), "utf8"));
const NEEDS_MODEL = { skip: MODES[1].skip };
const ticket = (ticket_id, summary, description) => ({ ticket_id, summary, description });

const COUPON_QUESTION = "A coupon is applied twice when the basket page is reloaded";
const COUPONS = [
  ["Coupon discount applied twice after reloading the basket", "The total drops again each time."],
  ["Reloading the basket applies the coupon a second time", "Customers get the discount twice."],
  ["Basket reload doubles the coupon", "The voucher is applied twice to one order."],
  ["Coupon applied twice on a reloaded basket page", "Seen by support."],
].map(([summary, description], n) => ticket(`C-${n}`, summary, description));

for (const { name, encodes, skip } of MODES) {
  describe(name, { skip }, () => {
    test("more records of one failure make it no less likely", async (t) => {
      const probabilities = [];
      for (const count of [1, 2, 4]) {
        const search = await searcherOf(t, [...SAMPLES, ...COUPONS.slice(0, count)], encodes);
        const reply = await search(COUPON_QUESTION);
        assert.equal(reply.match, "strong");
        probabilities.push(reply.probability);
      }
      assert.ok(Math.min(...probabilities) >= probabilities[0], probabilities.join());
    });

    test("the first hit alone tells what agrees and what differs", async (t) => {
      const steps = "Open the date picker, choose a day, and rotate the device.";
      const twin = ticket("P-1", "iOS: Date picker forgets its value after rotation", steps);
      const search = await searcherOf(t, [...SAMPLES, ...COUPONS, twin], encodes);
      const same = await search(`iOS: Date picker loses its value on rotation\n${steps}`);
      const other = await search(`Android: Date picker loses its value on rotation\n${steps}`);
      assert.match(other.results[0].reason, /^Agrees: .*picker.* Differs: .*"Android".*"iOS"\.$/);
      assert.ok(other.probability < same.probability);
      const { results } = await search(COUPON_QUESTION);
      assert.deepEqual(
        results.slice(0, 2).map((hit) => "reason" in hit),
        [true, false],
      );
      const traced = await search(SAMPLES[0].description);
      assert.match(traced.results[0].reason, /the same failure, NullPointerException in \w+/);
    });

    test("a new problem is not called a precedent", async (t) => {
      const search = await searcherOf(t, SAMPLES, encodes);
      const nearby = await search("The invoice email shows last year's logo in its footer");
      assert.notEqual(nearby.match, "strong");
      assert.match(nearby.message, /probably new; these are only nearby|No precedent/);
      for (const phrase of [
        "I love my wife",
        "we could order some tacos tonight",
        "the ferry leaves at noon",
      ])
        assert.equal((await search(phrase)).match, "none", phrase);
    });
  });
}

test("an alert that is most of the base is strong when it fires again", async (t) => {
  const alert = (n) => `Disk usage on web-${n % 40} is at ${80 + (n % 19)}%`;
  const alerts = Array.from({ length: 100 }, (_, n) => ticket(`A-${n}`, alert(n)));
  const search = await searcherOf(t, [...SAMPLES, ...alerts], false);
  const { match, results } = await search("Disk usage on web-77 is at 99%");
  assert.equal(match, "strong");
  assert.match(results[0].reason, /the same text, but for numbers/);
});

test("a search that did not see everything never calls the problem new", async (t) => {
  const registry = await startRegistry({ posts: [], tags: [] });
  t.after(registry.stop);
  registry.setMode("outage");
  const kb = await openKb({ vars: { CASEBOOK_REGISTRY_URL: registry.origin } });
  t.after(kb.close);
  await importRecords(kb.post, [...SAMPLES, COUPONS[0]]);
  for (const filter of [{ component: SAMPLES[1].component }, { before: "2001-01-01" }]) {
    const reply = await kb.call("search_similar", { query: COUPON_QUESTION, ...filter });
    assert.match(reply.message, /did not cover what the filters leave out/);
    assert.equal(reply.next_step, "drop_filters");
  }
  for (const tool of ["find_precedents", "similar_failures"]) {
    const reply = await kb.call(tool, { description: "zeppelin moorings rust" });
    assert.match(reply.message, /did not cover the registry's cases/);
    assert.equal(reply.next_step, "retry");
  }
});

test("the README's search of the samples is strong straight after seed", NEEDS_MODEL, async () => {
  const readme = readFileSync(path.join(ROOT, "README.md"), "utf8");
  const [, query] = readme.match(/casebook seed\n.* search "(.+)"/);
  const cli = workspace({ vars: { EMBED_BACKEND: "auto" } });
  await cli.ok("seed");
  const { match, pending, results } = await cli.json("search", query);
  assert.deepEqual([match, pending, results[0].ticket_id], ["strong", 0, "SAMPLE-4"]);
});

const skip = NEEDS_MODEL.skip || needsShared("registry").skip;
test("public cases are offered for their subject, and not for a word", { skip }, async (t) => {
  const registry = await startRegistry(sharedRegistry());
  t.after(registry.stop);
  const vars = { CASEBOOK_REGISTRY_URL: registry.origin, EMBED_BACKEND: "auto" };
  const kb = await openKb({ vars, encodes: true });
  t.after(kb.close);
  const find = (description) => kb.call("find_precedents", { description });
  await untilEncoded(() => kb.call("similar_failures", { description: "deleted database" }));
  for (const phrase of [
    "this is a test",
    "I love my wife",
    "order tacos",
    "tests are failing",
    "merge conflict",
    "our estate agent lost the keys to the flat",
    "Datadog agent uses 100% CPU",
    "GET /health 502 user-agent=curl/8.1 upstream timed out",
  ]) {
    assert.equal((await find(phrase)).match, "none", phrase);
  }
  for (const [incident, number] of [
    ["we deleted the production database by mistake", "APM-0063"],
    ["Zapier added thousands of junk contacts", "APM-0020"],
    ["Zillow lost money", "APM-0047"],
  ]) {
    assert.equal((await find(incident)).results[0]?.caseNumber, number, incident);
  }
});
