// Work that is larger than DAILY_WRITE_BUDGET goes on where it stopped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { githubIssue, startGithub } from "../support/github-mock.js";
import { ADMIN, hostFor } from "../support/hosts.js";

/** Runs a command that is too large for the budget, and then under a budget with room for the rest. */
async function inTwoParts(t, cli, args, { budget, total }) {
  const first = await hostFor(t, "worker", { vars: { DAILY_WRITE_BUDGET: String(budget) } });
  const { status, stderr } = await cli.run([...args, "--url", first.url]);
  assert.deepEqual([status, /DAILY_WRITE_BUDGET/.test(stderr)], [1, true], stderr);
  const stored = (await first.mcp.call("get_kb_stats")).total_records;
  // A record takes three rows, and its text and aliases a few more.
  assert.ok(stored > budget / 8 && stored <= budget / 3, `${stored} were stored`);
  await first.stop();
  const vars = { DAILY_WRITE_BUDGET: String(3 * budget) };
  const next = await hostFor(t, "worker", { vars, folder: first.folder });
  assert.match(
    await cli.ok(...args, "--url", next.url),
    new RegExp(`\\b${total - stored} created`),
  );
}

test("an import stores as much of a batch as fits", async (t) => {
  const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN } });
  const rows = Array.from({ length: 2100 }, (_, n) => `A-${n},row ${n}`);
  const file = cli.write("a.csv", ["Key,Summary", ...rows].join("\n"));
  await inTwoParts(t, cli, ["import", file], { budget: 4000, total: 2100 });
});

test("a sync stores as much of a page as fits", async (t) => {
  const issues = Array.from({ length: 40 }, (_, n) => githubIssue(n + 1, 1.7e12 + n * 6e5));
  const github = await startGithub({ issues, token: "made-up" });
  t.after(github.stop);
  const cli = workspace({ vars: { CASEBOOK_TOKEN: ADMIN, GITHUB_TOKEN: "made-up" } });
  const args = ["sync", "github", "acme/shop", "--api", github.origin];
  await inTwoParts(t, cli, args, { budget: 80, total: 40 });
});
