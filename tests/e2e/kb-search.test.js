// Searching, listing and counting records, by words alone.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { buryInLog } from "../relevance/buried-traces.js";
import { hostFor, HOSTS, suiteHost, ticketIds } from "../support/hosts.js";
import { textOf } from "../support/mcp.js";
import { SAMPLES } from "../support/samples.js";
import { TRACES } from "../support/traces.js";

const RECORDS = [
  ...SAMPLES,
  {
    ticket_id: "NEX-3104",
    summary: "Report crashes on an empty asset",
    component: "Report Engine",
    affected_class: "AssetCorrelator",
    affected_method: "appendAsset",
    affected_file: "Xml.java",
    error_code: "RPT-77012",
    root_cause: "A missing guard.",
    resolved_at: 1772323200,
  },
  {
    ticket_id: "NEX-3105",
    summary: "Like NEX-3104, NEX-3104 and NEX-3104, but in the report mailer",
  },
  { ticket_id: "LOG-1", summary: "Cannot open /var/log/app", error_message: "errno=13" },
  { ticket_id: "ZH-1", summary: "支付服务数据库连接超时" },
  { ticket_id: "JA-1", summary: "決済サーバーが応答しない" },
  ...Object.entries(TRACES).flatMap(([language, trace]) => [
    { ticket_id: `${language}-same`, description: trace(10, "settle") },
    { ticket_id: `${language}-other`, description: trace(10, "reopen") },
  ]),
];

for (const kind of HOSTS) {
  describe(kind, () => {
    const host = suiteHost(kind, { records: RECORDS, vars: { DEFAULT_TOP_K: "3" } });

    for (const [name, query, want] of [
      ["an id", "nex-3104", "NEX-3104"],
      ["an error code", "RPT-77012", "NEX-3104"],
      ["a class", "AssetCorrelator", "NEX-3104"],
      ["a part of it", "Correlator", "NEX-3104"],
      ["a misspelt word", "corelator", "NEX-3104"],
      ["a frame", "at com.acme.Xml.appendAsset(Xml.java:88)", "NEX-3104"],
      ["punctuation", `can't open "/var/log/app: (errno=13) NOT* -retry`, "LOG-1"],
      ["Chinese", "连接超时", "ZH-1"],
      ["two characters", "超时", "ZH-1"],
      ["Japanese", "サーバー", "JA-1"],
    ]) {
      test(`${name} finds its record`, async () =>
        assert.equal(ticketIds(await host.search(query))[0], want));
    }

    for (const [language, trace] of Object.entries(TRACES)) {
      test(`a ${language} trace has the same signature at other lines, also deep in a log`, async () => {
        for (const query of [
          trace(500, "settle"),
          buryInLog(trace(7, "settle"), language.length),
        ]) {
          const reply = await host.search(query);
          const same = reply.results.filter((hit) => hit.same_signature);
          assert.deepEqual(
            [ticketIds(reply)[0], ticketIds({ results: same })],
            [`${language}-same`, [`${language}-same`]],
          );
          assert.ok(reply.query.length < 2000);
        }
      });
    }

    test("a hit has the contract's keys, its cause and its terms", async () => {
      const { results, match, ranking } = await host.search("report crashes on an empty asset");
      const keys = `record_id ticket_id summary verdict defect_type component product error_type error_code
        affected_class confidence pr_link pr_status fix_description root_cause answer fix_link fixed_in
        status url created_date resolution_date matched_terms score reason`;
      assert.deepEqual(Object.keys(results[0]), keys.split(/\s+/));
      assert.deepEqual(
        [match, ranking, results[0].resolution_date],
        ["strong", "hybrid", "2026-03-01"],
      );
      assert.deepEqual(results[0].matched_terms, ["report", "crashes", "empty", "asset"]);
    });

    test("an unrelated query has no precedent", async () => {
      for (const query of ["banana bread recipe with walnuts", ""]) {
        assert.partialDeepStrictEqual(await host.search(query), { match: "none", count: 0 });
      }
    });

    test("filters are whole, case-blind, and ignored when blank", async () => {
      assert.equal((await host.search("report", { component: "nope" })).count, 0);
      const exact = await host.search("report", { component: "Report Engine" });
      assert.deepEqual(ticketIds(exact), ["NEX-3104"]);
      assert.deepEqual(await host.search("report", { component: "report engine" }), exact);
      const blanks = {
        component: null,
        verdict: "",
        product: "null",
        error_type: "  ",
        top_k: null,
      };
      assert.deepEqual(await host.search("report", blanks), await host.search("report"));
    });

    test("top_k has a default, a range and a type", async () => {
      assert.equal((await host.search("settle")).count, 3);
      assert.equal((await host.search("settle", { top_k: "2" })).count, 2);
      for (const top_k of ["three", -1, 0]) {
        assert.match(
          textOf(await host.mcp.callRaw("search_similar", { query: "x", top_k })),
          /^Error .*top_k/,
        );
      }
    });

    test("find_precedents puts records and cases in one order, and says what it searched", async () => {
      const reply = await host.mcp.call("find_precedents", {
        description: "a prompt injection in an invoice made the support agent issue a refund",
      });
      assert.deepEqual(
        new Set(reply.results.map(({ origin }) => origin)),
        new Set(["team", "public"]),
      );
      const scores = reply.results.map(({ score }) => score);
      assert.deepEqual(
        scores,
        scores.toSorted((a, b) => b - a),
      );
      assert.deepEqual(
        [reply.searched.team.records, reply.searched.public.source],
        [RECORDS.length, "bundled"],
      );
    });

    test("a later page of find_precedents continues that order", async () => {
      const description = "a prompt injection in an invoice made the support agent issue a refund";
      const { results } = await host.mcp.call("find_precedents", { description });
      assert.ok(results.length > 2);
      for (const [offset, hit] of results.entries()) {
        const page = await host.mcp.call("find_precedents", { description, offset, limit: 1 });
        assert.deepEqual(page.results, [hit]);
      }
    });

    test("a record is a resource", async () => {
      const { result } = await host.mcp.rpc("resources/read", {
        uri: "casebook://records/nex-3104",
      });
      assert.equal(JSON.parse(result.contents[0].text).error_code, "RPT-77012");
    });
  });

  test(`${kind}: lists page stably, replies fit, and statistics agree`, async (t) => {
    const host = await hostFor(t, kind);
    const ids = Array.from({ length: 120 }, (_, n) => `P-${n}`);
    for (const [n, ticket_id] of ids.entries()) {
      const summary = `turbine stall ${"long ".repeat(200)}`;
      await host.store({
        ticket_id,
        summary,
        created_at: 1e9 + n,
        verdict: n % 3 ? "infra" : "wontfix",
        resolution_time_hours: n % 2 && 2.5,
      });
    }
    const listed = [];
    for (let cursor = ""; cursor !== undefined;) {
      const page = await host.mcp.call("list_analyses", { limit: 1000, cursor });
      listed.push(...ticketIds(page));
      cursor = page.next_cursor;
      await host.store({ ticket_id: "LATE-1" });
    }
    assert.deepEqual(listed, ids.toReversed());
    assert.equal((await host.mcp.call("list_analyses", { verdict: "WONTFIX" })).total, 40);
    assert.match(
      (await host.search("turbine stall", { top_k: 1000, collapse: false })).truncated,
      /offset/,
    );
    assert.partialDeepStrictEqual(await host.mcp.call("get_kb_stats"), {
      total_records: 121,
      vector_count: 121,
      bm25_docs: 121,
      by_verdict: { infra: 80, wontfix: 40 },
      avg_resolution_hours: 2.5,
    });
  });
}
