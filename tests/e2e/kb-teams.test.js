// Tokens, rights, and the walls between teams.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, hostFor, suiteHost } from "../support/hosts.js";
import { connect, request, textOf } from "../support/mcp.js";

const SECRET = { ticket_id: "RED-1", summary: "aardvark migration froze", component: "aardvark" };
const host = suiteHost("worker", { records: [SECRET] });
const as = (token) => connect(host.url, { token });
const toolsOf = async (mcp) => (await mcp.rpc("tools/list")).result.tools.map(({ name }) => name);

test("an anonymous caller has the public tools, and is told which header to set", async () => {
  for (const anonymous of [as(), connect(host.url, { headers: { Authorization: "Bearer" } })]) {
    assert.equal((await toolsOf(anonymous)).length, 5);
    const reply = await anonymous.callRaw("get_analysis", { ticket_id: "RED-1" });
    assert.equal(reply.result.isError, true);
    assert.match(textOf(reply), /Authorization: Bearer/);
    const found = await anonymous.call("find_precedents", { description: SECRET.summary });
    assert.equal(found.searched.team, null);
    assert.match(found.message, /No team records were searched/);
    for (const path of ["/export", "/import"]) {
      assert.equal((await anonymous.http({ path, method: "POST" })).status, 401);
    }
  }
});

test("rights bound what a token may do", async () => {
  assert.equal(
    (await as("red-reader").call("get_analysis", { ticket_id: "RED-1" })).summary,
    SECRET.summary,
  );
  const tools = await toolsOf(as("red-reader"));
  assert.ok(tools.includes("get_analysis") && !tools.includes("store_analysis"));
  assert.match(
    textOf(await as("red-reader").callRaw("delete_analysis", { ticket_id: "RED-1" })),
    /write rights/,
  );
  assert.equal(
    (await as("red-reader").http({ path: "/import", method: "POST", body: "{}" })).status,
    403,
  );
  assert.match(
    textOf(await as("red-writer").callRaw("delete_analysis", { ticket_id: "RED-1", purge: true })),
    /admin/,
  );
  assert.equal((await host.get("RED-1")).summary, SECRET.summary);
});

test("no tool, statistic, resource, route or cache shows one team another's", async () => {
  const blue = as("blue-admin");
  await blue.call("store_analysis", { data: { ticket_id: "BLUE-1", summary: "migration froze" } });
  await host.search("migration froze");
  const ticket_id = "RED-1";
  const replies = [
    await blue.call("search_similar", { query: "migration froze aardvrak" }),
    await blue.call("find_precedents", { description: "migration froze" }),
    await blue.call("list_analyses"),
    await blue.call("get_kb_stats"),
    await blue.call("get_analysis", { ticket_id, revisions: true }),
    await blue.call("restore_analysis", { ticket_id }),
    await blue.call("delete_analysis", { ticket_id, purge: true }),
    await blue.rpc("resources/list"),
    await blue.rpc("resources/read", { uri: "casebook://records/RED-1" }),
    (await blue.http({ path: "/export?history=1", method: "POST" })).text,
  ];
  assert.match(JSON.stringify(replies[0]), /BLUE-1/);
  assert.doesNotMatch(JSON.stringify(replies), /aardvark|red-admin/);
  assert.equal((await blue.call("store_analysis", { data: { ticket_id } })).action, "created");
  assert.equal((await host.get(ticket_id)).summary, SECRET.summary);
});

test("wrong tokens count against the address, whose limit does not bind a right one", async (t) => {
  const limited = await hostFor(t, "worker", { vars: { RATE_LIMIT_PER_MINUTE: "2" } });
  const statuses = [];
  for (const token of ["guess-1", "guess-2", "guess-3", undefined, ADMIN, ADMIN, ADMIN]) {
    statuses.push((await connect(limited.url, { token }).send(request("ping"))).status);
  }
  assert.deepEqual(statuses, [401, 401, 429, 429, 200, 200, 200]);
  assert.doesNotMatch(limited.logs.join(), /guess|red-admin/);
});

for (const secret of [undefined, "not json"]) {
  test(`with the secret ${secret} the knowledge base is closed`, async (t) => {
    const closed = await hostFor(t, "worker", { vars: { CASEBOOK_TOKENS: secret } });
    assert.equal(
      (await closed.mcp.callRaw("store_analysis", { data: SECRET })).result.isError,
      true,
    );
  });
}
