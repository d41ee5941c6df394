// `casebook evaluate`, on a data folder and on a server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { describeEvaluation, tally } from "../../app/cli/evaluation.js";
import { workspace } from "../support/cli.js";
import { ADMIN, suiteHost } from "../support/hosts.js";

const record = (ticket_id, summary, day, original) => ({
  ticket_id,
  summary,
  created_at: 1.7e9 + day * 86400,
  ...(original && { verdict: "duplicate", related_tickets: [original] }),
});
const RECORDS = [
  record("A-1", "Coupons are applied twice at checkout", 1),
  record("A-2", "Avatar upload hangs", 2),
  record("A-3", "Checkout applies a coupon twice", 3, "A-1"),
  record("A-4", "Zeppelin", 4, "A-2"),
  record("A-5", "Mail is late", 5, "GONE-1"),
  record("A-6", "Invoice search is slow", 6, "A-7"),
  record("A-7", "The invoice search is so slow", 7),
];
const vars = { EMBED_BACKEND: "hashing" };
const host = suiteHost("worker", { records: RECORDS });

test("it replays a data folder's links, and leaves the database as it was", async () => {
  const cli = workspace({ vars });
  assert.match((await cli.run(["evaluate"])).stdout, /too few links to tell: among 0 records/);
  await cli.ok("import", cli.write("all.json", JSON.stringify(RECORDS)));
  const stored = () => readFileSync(path.join(cli.folder, "casebook.sqlite"));
  const before = stored();
  const { status, stdout, stderr } = await cli.run(["evaluate"]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /Replaying 3 duplicates/);
  assert.match(stdout, /came first +67% +\(2 of 3; likely 21% to 94%\)/);
  assert.match(stdout, /without the original +0% +\(0 of 3/);
  assert.match(stdout, /too few links to tell[^]*by words alone/);
  assert.match(stdout, /1 duplicate whose original is not in/);
  assert.match((await cli.run(["evaluate", "--limit", "1"])).stdout, /the latest 1 of 3 dup/);
  assert.match((await cli.run(["evaluate", "--limit", "x"])).stderr, /limit must be a whole/);
  assert.ok(stored().equals(before));
});

test("it replays a server's, but only with a token", async () => {
  const args = ["evaluate", "--json", "--url", host.url];
  const { stdout, stderr } = await workspace({ vars: { CASEBOOK_TOKEN: ADMIN } }).run(args);
  assert.deepEqual(
    JSON.parse(stdout).searches.map(({ ticket_id, rank }) => `${ticket_id}:${rank}`),
    ["A-3:1", "A-4:0", "A-7:1"],
    stderr,
  );
  assert.match((await workspace().run(args)).stderr, /needs a team token/);
});

test("enough links get no warning, but pending vectors do", () => {
  const outcomes = Array.from({ length: 100 }, (_, n) => ({
    rank: n % 4,
    match: n % 2 ? "strong" : "weak",
    match_withheld: n % 5 ? "weak" : "strong",
    ranking: "semantic",
  }));
  const told = (pending) =>
    describeEvaluation(tally({ records: 900, pending, askable: 100, left_out: {} }, outcomes));
  assert.deepEqual(
    told(0)
      .slice(2)
      .map((line) => line.match(/\d+%.*;/)[0]),
    [
      "25%  (25 of 100;",
      "75%  (75 of 100;",
      "50%  (50 of 100;",
      "50%  (25 of 50;",
      "20%  (20 of 100;",
    ],
  );
  assert.match(told(7).at(-1), /still pending for 7 records/);
});
