// An admin's backup holds the whole team, and no export replaces a good file with a worse one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { workspace } from "../support/cli.js";
import { ADMIN, hostFor } from "../support/hosts.js";
import { jiraIssue, startJira } from "../support/jira-mock.js";
import { connect } from "../support/mcp.js";

const as = (token) => workspace({ vars: { CASEBOOK_TOKEN: token } });

test("members and sources come back, but nobody and no token that was revoked", async (t) => {
  const [host, fresh] = [await hostFor(t, "worker"), await hostFor(t, "worker")];
  const jira = await startJira({ cloud: false, issues: [jiraIssue(1, Date.UTC(2025, 0, 1))] });
  t.after(jira.stop);
  const cli = as(ADMIN);
  const change = async (action, body) =>
    JSON.parse(
      (
        await host.mcp.http({
          path: `/team/members/${action}`,
          method: "POST",
          body: JSON.stringify(body),
        })
      ).text,
    );
  const works = async ({ url }, { token }) =>
    (await connect(url, { token }).http({ path: "/team/me", method: "GET" })).status === 200;
  const held = [];
  for (const member of [{ name: "m1" }, { name: "m1", label: "ci" }, { name: "m2" }])
    held.push(await change("add", member));
  const working = (server) => Promise.all(held.map((one) => works(server, one)));
  await cli.ok("sync", "jira", jira.origin, "--url", host.url);
  const { stdout: backup, stderr } = await cli.run(["export", "--history", "--url", host.url]);
  assert.match(stderr, /The backup is whole, with the saved sources and 2 members/);
  const file = path.join(cli.cwd, cli.write("backup.jsonl", backup));

  assert.match(await cli.ok("import", file, "--url", fresh.url), /Restored 2 members: m1, m2/);
  assert.deepEqual(await working(fresh), [true, true, true]);
  assert.equal(await cli.ok("export", "--history", "--url", fresh.url), backup);
  assert.match(await cli.ok("sync", "--url", fresh.url), /Synced jira/);

  await change("revoke", { name: "m1", credential: "ci" });
  await change("revoke", { name: "m2" });
  await cli.ok("import", file, "--url", host.url);
  assert.match(await as("blue-admin").ok("import", file, "--url", host.url), /1 member: m1\./);
  assert.deepEqual(await working(host), [true, false, false]);

  const writer = await as("red-writer").run(["export", "--history", "--url", host.url]);
  assert.match(writer.stderr, /Only an admin's backup is whole/);
  assert.doesNotMatch(writer.stdout, /_member|_source"/);
});

test("a good backup is kept from a missing or empty base, and a cut one is noticed", async () => {
  const [full, other] = [workspace(), workspace()];
  await full.ok("seed");
  const backup = await full.ok("export", "--history");
  const file = path.join(other.cwd, other.write("nightly.jsonl", backup));
  const refusal = async () => {
    const { status, stderr } = await other.run(["export", "--history", "--out", file]);
    assert.deepEqual([status, readFileSync(file, "utf8")], [1, backup]);
    return stderr;
  };
  assert.match(await refusal(), /There is no knowledge base/);
  await other.run(["import", other.write("none.json", "[]")]);
  assert.match(await refusal(), /The knowledge base is empty/);

  const cut = other.write("cut.jsonl", backup.split("\n").slice(0, 5).join("\n"));
  const { status, stdout, stderr } = await other.run(["import", cut]);
  assert.equal(status, 1);
  assert.match(stdout + stderr, /4 created[^]*this backup is incomplete/);
});

test("the weekly counts come back in another folder, and only once", async () => {
  const [first, second] = [workspace(), workspace()];
  const weeks = async (cli) => JSON.parse(await cli.ok("stats", "--json")).usage_by_week;
  await first.ok("import", first.write("one.jsonl", '{"ticket_id":"A-1","summary":"Pump stalls"}'));
  await first.ok("search", "Pump stalls");
  const counted = await weeks(first);
  assert.deepEqual(
    counted.map((week) => week.searches),
    [1],
  );
  const file = second.write("backup.jsonl", await first.ok("export", "--history"));
  assert.match(await second.ok("import", file), /1 created/);
  await second.ok("import", file);
  assert.deepEqual(await weeks(second), counted);
});
