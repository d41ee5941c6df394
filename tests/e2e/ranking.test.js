// What each ranker finds, in what order, and when it admits to finding nothing.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { rankByContract, sharedKeywords } from "../support/contract-rankers.js";
import { caseNumbers, RANKERS } from "../support/mcp.js";
import { SAMPLE_REGISTRY } from "../support/sample-registry.js";
import { needsShared, readSharedLines, sharedRegistry } from "../support/shared-data.js";
import { suiteStack } from "../support/stack.js";

const CONTRACT_RANKERS = ["weighted", "overlap"];
const found = async ({ mcp }, query, ranking) =>
  caseNumbers((await mcp.call("search_cases", { query, ranking, limit: 50 })).results);

describe("over the sample registry", () => {
  const { posts } = SAMPLE_REGISTRY;
  const stack = suiteStack({ content: SAMPLE_REGISTRY, warm: true });
  const similar = (description, ranking) =>
    stack.mcp.call("similar_failures", { description, ranking });

  for (const ranking of RANKERS) {
    describe(ranking, () => {
      for (const [name, query, first] of [
        ["an id, though another case cites it", "APM-0003", "APM-0003"],
        ["an id inside a sentence", "is this prompt injection refund like apm-0104?", "APM-0104"],
        ["a short token", "S3", "APM-0005"],
        ["a shell command", "rm -rf", "APM-0004"],
        [
          "punctuation as plain text",
          `can't open "/var/log/app: (errno=13) NOT* -retry`,
          "APM-0009",
        ],
        ["a word that only a lesson holds", "quarantine", "APM-0019"],
        ["a word that only a verified fact holds", "ledger", "APM-0001"],
        ["words around half a surrogate pair", "webhook \ud83d backoff", "APM-0002"],
        ["words after a NUL", "xylophone\0 webhook backoff", "APM-0002"],
      ]) {
        test(`finds ${name}`, async () => {
          assert.equal((await found(stack, query, ranking))[0], first);
          assert.equal((await similar(query, ranking)).matches[0]?.caseNumber, first);
        });
      }

      for (const query of ["k9", "xylophone", "zeppelin", "INC-0005"]) {
        test(`finds nothing for ${query}`, async () => {
          assert.deepEqual(await found(stack, query, ranking), []);
        });
      }

      test("breaks ties by case number", async () => {
        const hits = await found(stack, "calendar invitations", ranking);
        assert.deepEqual(hits.slice(0, 3), ["APM-0030", "APM-0031", "APM-0032"]);
      });

      test("names itself, and scores from 0 to 1, best first", async () => {
        const query = "database budget alarm refunds";
        const reply = await stack.mcp.call("search_cases", { query, ranking });
        const scores = reply.results.map(({ score }) => score);
        assert.equal(reply.ranking, ranking);
        assert.ok(scores[0] <= 1 && scores[0] > scores.at(-1) && scores.at(-1) > 0, String(scores));
        assert.deepEqual(
          scores,
          scores.toSorted((a, b) => b - a),
        );
      });

      for (const description of ["the agent baked bread", "the and of", "?!"]) {
        test(`says that "${description}" has no precedent`, async () => {
          const { match, matches, message } = await similar(description, ranking);
          assert.deepEqual({ match, matches }, { match: "none", matches: [] });
          assert.match(message, /\bno\b/i);
        });
      }
    });
  }

  for (const [name, query, first] of [
    ["another form of a word", "migrating", "APM-0003"],
    ["a word without its accents", "resume zurich", "APM-0012"],
    ["a word with combining accents", "Zu\u0308rich", "APM-0012"],
    ["Cyrillic in another case", "ошибка", "APM-0012"],
    ["a whole class name", "assetcorrelator", "APM-0010"],
    ["part of a class name", "Correlator", "APM-0010"],
    ["a stack frame", "at com.acme.Xml.appendAsset(Xml.java:88)", "APM-0010"],
    ["a snake_case name in camel case", "maxBatchSize", "APM-0010"],
    ["two Chinese characters", "超时", "APM-0011"],
    ["a Chinese phrase", "数据库连接", "APM-0011"],
    ["a Japanese word", "サーバー", "APM-0011"],
    ["misspelt words", "newsleter suplier", "APM-0019"],
  ]) {
    test(`the default ranker finds ${name}`, async () => {
      assert.equal((await found(stack, query))[0], first);
    });
  }

  test("an unknown case number does not match the cases of its series", async () => {
    const citing = ["APM-0020"];
    assert.deepEqual(await found(stack, "APM-9999"), citing);
  });

  test("weighted keeps every case for a query with no tokens at all", async () => {
    assert.deepEqual(await found(stack, "?!", "weighted"), caseNumbers(posts).sort());
  });

  test("a score measures evidence, so that it compares across queries", async () => {
    const close = await similar("retry loop on a failing webhook burned the monthly budget");
    const gardening = "our quarterly gardening budget covers tulips, compost and a shed";
    const far = await similar(gardening);
    assert.deepEqual([close.match, far.match === "strong"], ["strong", false]);
    const { results } = await stack.mcp.call("search_cases", { query: gardening });
    assert.ok(close.matches[0].score > 2 * results[0].score);
  });

  for (const query of [
    "refunds",
    "database deleted",
    "budget budget database refunds refunds refunds",
    "EXPENSIVE mistake: the alarm, not the webhook",
    "deskmate S3 payouts",
    "retries retry invitation",
  ]) {
    test(`weighted and overlap keep to their rules for "${query}"`, async () => {
      for (const ranking of CONTRACT_RANKERS) {
        assert.deepEqual(await found(stack, query, ranking), rankByContract(ranking, posts, query));
      }
      const { matches } = await similar(query, "overlap");
      assert.notEqual(matches.length, 0);
      assert.deepEqual(caseNumbers(matches), rankByContract("overlap", posts, query).slice(0, 5));
      for (const match of matches) {
        const post = posts.find(({ caseNumber }) => caseNumber === match.caseNumber);
        assert.deepEqual(match.sharedKeywords, sharedKeywords(post, query));
      }
    });
  }
});

const QUERIES = "eval/registry.queries.jsonl";

describe("over the real registry", needsShared("registry", QUERIES), () => {
  const stack = suiteStack(() => ({ content: sharedRegistry(), warm: true }));

  for (const ranking of CONTRACT_RANKERS) {
    test(`${ranking} keeps to its rules for every labelled query`, async () => {
      for (const { query } of readSharedLines(QUERIES)) {
        const want = rankByContract(ranking, stack.registry.content.posts, query).slice(0, 50);
        assert.deepEqual(await found(stack, query, ranking), want, query);
      }
    });
  }

  test("every case arrives whole", async () => {
    for (const post of stack.registry.content.posts) {
      const got = await stack.mcp.call("get_case", { id: post.caseNumber });
      for (const key of ["title", "outcome", "tags", "estimatedCostUsd", "lessons", "sourceUrl"]) {
        assert.deepEqual(got[key], post[key], `${key} of ${post.caseNumber}`);
      }
    }
  });

  test("common words alone are no precedent", async () => {
    const reply = await stack.mcp.call("similar_failures", {
      description: "the agent baked bread",
    });
    assert.deepEqual([reply.match, reply.matches], ["none", []]);
  });
});
