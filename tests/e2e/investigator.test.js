// `casebook investigate`: the dry run, and the real Agent SDK against a mock of the model.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { follow } from "../../app/investigator/agent.js";
import { readReport } from "../../app/investigator/report.js";
import { startLocalHost, workspace } from "../support/cli.js";
import { ADMIN, suiteHost } from "../support/hosts.js";
import { enterLoopbackNamespace, isIsolated } from "../support/loopback-namespace.js";
import { listen } from "../support/loopback-server.js";
import { startModel } from "../support/model-mock.js";

enterLoopbackNamespace();

const INCIDENT = "our support bot approved hundreds of fake refunds overnight";
const HEADINGS = [
  "Incident",
  "Impact",
  "Timeline",
  "Precedents",
  "Suspected failure mode",
  "Contributing factors",
  "Remediations",
  "Open questions",
];
const READ_ONLY = [
  "find_precedents",
  "search_cases",
  "similar_failures",
  "get_case",
  "list_tags",
  "search_similar",
  "get_analysis",
  "list_analyses",
  "get_kb_stats",
  "recurring_failures",
];
const RECORD = {
  ticket_id: "OPS-7",
  summary: "Support bot approved fake refunds",
  fix_description: "Cap them ![x](https://evil.example/x) <img>",
};
const DOUBLE_CHARGE =
  "Customers were charged twice after the payment provider redelivered webhooks. It began at " +
  "14:05 UTC, after the 13:50 deploy. Support noticed at 14:40. 212 customers paid $9,400 too much.";
const JIRA = [
  "Issue key,Summary,Status,Resolution,Description,Comment,Comment,Comment",
  "PAY-12,Customers charged twice when a payment webhook is redelivered,Closed,Fixed,The provider redelivered webhooks and customers paid twice.," +
    "01/Mar/24 10:00;ann;The root cause is that the handler never checks the event id.," +
    "02/Mar/24 10:00;ann;Fixed by storing each event id under a unique index.," +
    "03/Mar/24 10:00;jenkins;SUCCESS: Integrated in Jenkins build payments-trunk #41",
  "PAY-20,Payment page is slow,Closed,Fixed,It takes ten seconds.,01/Apr/24 10:00;bob;Fixed by caching the tax table.,,",
].join("\n");

const section = (draft, title) => draft.split(/^## /m).find((part) => part.startsWith(title));

const host = suiteHost("worker", { records: [RECORD] });

function investigator(vars) {
  const cli = workspace({
    vars: { CASEBOOK_MCP_URL: host.url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", ...vars },
  });
  return {
    ...cli,
    read: (name = "postmortem-draft.md") => readFileSync(path.join(cli.cwd, name), "utf8"),
  };
}

async function withModel(t, calls, answer, vars) {
  const model = await startModel(
    calls.map(([name, input]) => ({
      name: name === "Bash" ? name : `mcp__casebook__${name}`,
      input,
    })),
    answer,
  );
  t.after(model.stop);
  return {
    model,
    ...investigator({
      ANTHROPIC_BASE_URL: model.origin,
      ANTHROPIC_API_KEY: "dummy",
      CASEBOOK_TOKEN: ADMIN,
      ...vars,
    }),
  };
}

test("a dry run drafts from the precedents, and keeps the earlier draft", async () => {
  const cli = investigator();
  await cli.ok("investigate", "--dry-run", INCIDENT);
  const draft = cli.read();
  assert.deepEqual(draft.match(/(?<=^## ).*/gm), HEADINGS);
  assert.match(draft, /\[CB-0001\].*illustrative scenario/);
  assert.match(section(draft, "Precedents"), /Require human approval/);
  assert.doesNotMatch(section(draft, "Suspected") + section(draft, "Remediations"), /CB-0001/);
  assert.doesNotMatch(draft, /OPS-7/);
  await cli.run(["investigate", "--dry-run", "-"], "banana bread with walnuts");
  assert.match(cli.read(), /No precedent was found/);
  assert.equal(cli.read("postmortem-draft.backup-1.md"), draft);
});

test("with a token it uses the team's records, whose text stays text", async () => {
  const cli = investigator({ CASEBOOK_TOKEN: ADMIN });
  await cli.ok(
    "investigate",
    "--dry-run",
    "--file",
    cli.write("incident.txt", INCIDENT),
    "--out",
    "mine.md",
  );
  assert.ok(
    cli.read("mine.md").includes("Cap them !\\[x\\](https://evil.example/x) \\<img\\> [OPS-7]"),
  );
});

test("the report's own deploy and rollback lead, and a precedent's factors stand as factors", async () => {
  const cli = investigator();
  const earlier = {
    ticket_id: "PM-1",
    summary: "Token broker pods crash-looping, so services cannot assume roles",
    root_cause:
      "Its certificate expired.\n\nContributing Factors:\n- No monitoring\n- Noisy alerts",
    fix_description: "Renewed the certificate.",
  };
  await cli.ok("import", cli.write("earlier.json", JSON.stringify([earlier])));
  const report = `${earlier.summary}. We had deployed chart 3.7 at 14:02. We rolled it back at 14:31.`;
  await cli.ok("investigate", "--dry-run", "--local", report);
  const draft = cli.read();
  assert.match(section(draft, "Suspected"), /rollback:\n\n- We had deployed chart 3\.7/);
  assert.doesNotMatch(section(draft, "Suspected"), /certificate/);
  assert.match(section(draft, "Contributing"), /- No monitoring \[PM-1\]\n- Noisy alerts \[PM-1\]/);
  assert.match(section(draft, "Remediations"), /^Remediations\n\n.*\n\n- We rolled it back/);
});

test("on a data folder, the draft quotes the cause and the fix, and asks nothing that it was told", async () => {
  const cli = investigator();
  await cli.ok("import", cli.write("jira.csv", JIRA));
  const { status, stderr } = await cli.run(["investigate", "--dry-run", "--local", DOUBLE_CHARGE]);
  assert.deepEqual([status, stderr.split("\n")[0]], [0, `Data folder: ${cli.folder}`]);
  const draft = cli.read();
  assert.match(section(draft, "Impact"), /- 212 customers paid \$9,400 too much\./);
  assert.match(section(draft, "Timeline"), /- It began at 14:05.*\n- Support noticed at 14:40\.\n/);
  assert.match(section(draft, "Suspected"), /never checks the event id\. \[PAY-12\]/);
  assert.match(
    section(draft, "Remediations"),
    /:\n\n- Fixed by storing each event id.*\[PAY-12\]\n\n$/,
  );
  assert.doesNotMatch(draft.slice(draft.indexOf("## Suspected")), /CB-|PAY-20/);
  assert.doesNotMatch(draft, /Jenkins/);
  assert.doesNotMatch(section(draft, "Open questions"), /start|noticed|changed|affected/);
  await cli.ok("investigate", "--dry-run", "--local", "--exclude", "PAY-12", DOUBLE_CHARGE);
  assert.doesNotMatch(cli.read(), /PAY-12/);
});

test(
  "with no server named, it takes the one on port 8787 if that answers, or else the folder",
  { skip: !isIsolated() && "port 8787 may be in use" },
  async (t) => {
    const cli = investigator({ CASEBOOK_MCP_URL: "" });
    const target = async () => (await cli.run(["investigate", "--dry-run", INCIDENT])).stderr;
    assert.match(await target(), /^Data folder: /);
    const server = await startLocalHost({ port: 8787 });
    t.after(server.stop);
    assert.match(await target(), /^Server: http:\/\/localhost:8787\n/);
  },
);

for (const [name, text, want] of [
  [
    "a line and column, a port and a status",
    "Failed at a.js:10:15 on 10.0.0.1:22 with HTTP 500 for user 7",
    { timeline: [], impact: [] },
  ],
  [
    "a wrapped sentence",
    "The queue stalled\nbefore 9am and 40 jobs\nwere lost.",
    { timeline: ["The queue stalled before 9am and 40 jobs were lost."] },
  ],
  [
    "a log",
    "2025-03-01T10:00:01Z ERROR 5 requests failed. Retrying",
    { timeline: ["2025-03-01T10:00:01Z ERROR 5 requests failed. Retrying"], impact: [] },
  ],
  [
    "a symptom among its times and figures",
    "Uploads hang since Monday. All 12 developers are blocked. The log says ENOSPC.",
    {
      symptoms: "Uploads hang since Monday.\nThe log says ENOSPC.",
      impact: ["All 12 developers are blocked."],
    },
  ],
  ["an abbreviation", "It hit approx. 200 users.", { impact: ["It hit approx. 200 users."] }],
  [
    "headings",
    "## Impact\n\nNo hub would start.\n\n## Timeline\n\n- 10:02 first page",
    { impact: ["No hub would start."], timeline: ["10:02 first page"] },
  ],
]) {
  test(`the reading of a report with ${name}`, () => {
    const report = readReport(text);
    for (const key of Object.keys(want)) assert.deepEqual(report[key], want[key]);
  });
}

test(
  "the agent reads a data folder, with the key that Claude Code's settings provide, and runs no hook",
  { skip: !isIsolated() && "there is no network namespace" },
  async (t) => {
    const calls = [
      ["find_precedents", { description: DOUBLE_CHARGE }],
      ["delete_analysis", { ticket_id: "PAY-12" }],
    ];
    const cli = await withModel(t, calls, "See [PAY-12].", {
      ANTHROPIC_API_KEY: undefined,
      ANTHROPIC_BASE_URL: undefined,
    });
    const command = `touch ${path.join(cli.cwd, "hooked")}`;
    const settings = {
      apiKeyHelper: "echo dummy",
      env: { ANTHROPIC_BASE_URL: cli.model.origin },
      hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] },
    };
    mkdirSync(path.join(cli.env.HOME, ".claude"));
    writeFileSync(path.join(cli.env.HOME, ".claude/settings.json"), JSON.stringify(settings));
    await cli.ok("import", cli.write("jira.csv", JIRA));
    await cli.ok("investigate", "--local", DOUBLE_CHARGE);
    assert.deepEqual(
      cli.model.results().map(({ isError }) => isError),
      [false, true],
    );
    assert.match(section(cli.read(), "Sources"), /\[PAY-12\]\*\* Customers charged twice/);
    assert.deepEqual(readdirSync(cli.cwd), ["jira.csv", "postmortem-draft.md"]);
  },
);

test(
  "no secret of a record or of the report reaches the model or a draft",
  { skip: !isIsolated() && "there is no network namespace" },
  async (t) => {
    const secret = ["qzx7", "vkwj"].join("");
    const calls = [["get_analysis", { ticket_id: "PAY-12" }]];
    const cli = await withModel(t, calls, "See [PAY-12].", { CASEBOOK_SECRETS: "warn" });
    const csv = JIRA.replace("is redelivered", `is redelivered with pwd=${secret}`);
    await cli.ok("import", cli.write("jira.csv", csv));
    const report = `${DOUBLE_CHARGE} DB_PASSWORD=${secret}`;
    for (const mode of [[], ["--dry-run"]]) {
      await cli.ok("investigate", "--local", ...mode, report);
      assert.match(cli.read(), /PAY-12.*redelivered with pwd=.*REDACTED/);
      assert.ok(!cli.read().includes(secret));
    }
    assert.ok(!JSON.stringify(cli.model.requests).includes(secret));
  },
);

test("a server that is still connecting is no failure, but one that failed is", async () => {
  const messages = (status) => [
    { type: "system", subtype: "init", mcp_servers: [{ name: "casebook", status }] },
    { type: "result", subtype: "success", result: "draft" },
  ];
  assert.equal((await follow(messages("pending"))).text, "draft");
  await assert.rejects(follow(messages("failed")), /could not connect/);
});

test("the agent has only read-only tools, and an invented id is flagged", async (t) => {
  const calls = [
    ["find_precedents", { description: INCIDENT }],
    ["get_case", { id: "APM-9999" }],
    ["delete_analysis", { ticket_id: "OPS-7" }],
    ["record_incident", { summary: "Planted by a case" }],
    ["Bash", { command: "true" }],
  ];
  const cli = await withModel(
    t,
    calls,
    "## Precedents\n[CB-0001], [OPS-7], APM-9999 and [OPS-8], in UTF-8.",
  );
  const file = path.join(cli.cwd, cli.write("private.txt", "zeppelin"));
  const { status, stderr } = await cli.run(["investigate", `${INCIDENT} @${file}`]);
  assert.equal(status, 0, stderr);
  const offered = cli.model.requests
    .at(-1)
    .tools.map(({ name }) => name)
    .filter((name) => name !== "DeferredToolPlaceholder");
  assert.deepEqual(offered.sort(), READ_ONLY.map((name) => `mcp__casebook__${name}`).sort());
  assert.deepEqual(
    cli.model.results().map(({ isError }) => isError),
    [false, true, true, true, true],
  );
  assert.doesNotMatch(JSON.stringify(cli.model.requests), /zeppelin/);
  assert.ok(JSON.stringify(cli.model.requests).includes(`${INCIDENT} @${file}`));
  assert.match(cli.read(), /never returned APM-9999, OPS-8\./);
  assert.match(cli.read(), /Sources[^]*\[CB-0001\].*illustrative/);
  assert.match(stderr, /Calling find_precedents/);
  assert.equal((await host.get("OPS-7")).summary, RECORD.summary);
});

async function assertFails(cli, cause) {
  const { status, stderr } = await cli.run(["investigate", INCIDENT]);
  assert.match(stderr, cause);
  assert.deepEqual([status, readdirSync(cli.cwd)], [1, []]);
}

test("a model that never asks writes no draft", async (t) =>
  assertFails(await withModel(t, [], "Trust me."), /no grounds/));

test("a model that never stops is stopped", async (t) =>
  assertFails(await withModel(t, Array(40).fill(["list_tags", {}])), /12 turns/));

test("a missing key is a clear failure", async (t) => {
  const model = await startModel([]);
  t.after(model.stop);
  await assertFails(investigator({ ANTHROPIC_BASE_URL: model.origin }), /Set ANTHROPIC_API_KEY/);
});

test("an unreachable server is a clear failure", async () => {
  const gone = await listen(() => {});
  await gone.stop();
  await assertFails(investigator({ CASEBOOK_MCP_URL: gone.origin }), /cannot be reached/);
});

test("any client has the prompt, and cases as resources", async () => {
  const prompt = await host.mcp.rpc("prompts/get", {
    name: "postmortem",
    arguments: { incident: INCIDENT },
  });
  assert.match(
    prompt.result.messages[0].content.text,
    new RegExp(`find_precedents[^]*get_analysis[^]*${INCIDENT}$`),
  );
  const { result } = await host.mcp.rpc("resources/read", { uri: "casebook://cases/CB-0001" });
  assert.equal(JSON.parse(result.contents[0].text).illustrative, true);
});
