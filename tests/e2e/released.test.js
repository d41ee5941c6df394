// What each release stored and answered must keep working.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { shapeOfReply } from "../fixtures/released/shape.js";
import { factsOf, membersOf, ONE_ADMIN } from "../fixtures/released/stored.js";
import { hostFor, HOSTS, ticketIds } from "../support/hosts.js";
import { parseLines } from "../support/json-lines.js";
import { ROOT } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";

const RELEASED = path.join(ROOT, "tests/fixtures/released");

for (const version of readdirSync(RELEASED).filter((name) => /^\d/.test(name))) {
  for (const kind of HOSTS) {
    test(`a ${kind} knowledge base of ${version} opens whole, and its requests get their shapes`, async (t) => {
      const home = path.join(RELEASED, version);
      const folder = scratchFolder();
      cpSync(path.join(home, kind), folder, { recursive: true });
      // A folder that has members takes only tokens.
      const vars = existsSync(path.join(folder, "members.sqlite")) ? ONE_ADMIN : {};
      const host = await hostFor(t, kind, { folder, vars });
      const exported = parseLines(
        (await host.mcp.http({ path: "/export?history=1", method: "POST" })).text,
      );
      const stored = parseLines(gunzipSync(readFileSync(path.join(home, `${kind}.jsonl.gz`))));
      // Release 0.2.0 kept its purge, but left it out of its own export.
      const isPurge = (line) => line._revision?.action === "purged";
      const withoutPurges = (lines) => lines.filter((line) => !isPurge(line));
      assert.equal(exported.filter(isPurge).length, 1);
      assert.equal(withoutPurges(exported).length, withoutPurges(stored).length);
      assert.partialDeepStrictEqual(exported, stored);
      const latest = new Map(stored.map((line) => [line.ticket_id?.toLowerCase(), line]));
      assert.partialDeepStrictEqual(await host.mcp.call("get_kb_stats"), {
        total_records: [...latest.values()].filter((line) => line.record_id).length,
        pending: 0,
      });
      assert.equal(ticketIds(await host.search("InvoiceRenderer"))[0], "SAMPLE-1");
      for (const { sent, got } of parseLines(readFileSync(path.join(home, "requests.jsonl")))) {
        assert.partialDeepStrictEqual(
          { sent, got: await shapeOfReply(host.mcp, sent) },
          { sent, got },
        );
      }
    });

    for (const [name, read] of Object.entries({ members: membersOf, facts: factsOf })) {
      const file = path.join(RELEASED, version, `${kind}.${name}.json`);
      if (!existsSync(file)) continue;
      test(`the ${kind} host keeps the ${name} of ${version}`, async (t) => {
        const folder = scratchFolder();
        cpSync(path.join(RELEASED, version, kind), folder, { recursive: true });
        const host = await hostFor(t, kind, { folder, vars: ONE_ADMIN });
        assert.partialDeepStrictEqual(await read(host), JSON.parse(readFileSync(file, "utf8")));
      });
    }
  }
}
