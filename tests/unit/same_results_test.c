// The same records give the same results, however they were imported, changed or restored.
#include "base/hash.h"
#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

// Enough for a long query to be pruned.
enum { RECORDS = 520, WORDS = 400, QUERIES = 8 };

// Low numbers are the common words, and many words are one letter apart.
static void put_words(Buf *text, uint64_t seed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t random = hash_mix(seed * 1000 + i + 1);
        size_t word = (size_t)(random % WORDS * ((random >> 32) % WORDS) / WORDS);
        buf_put(text, str_format(text->arena, " %cu%cont%ck", "bdfg"[word % 4],
                                 "bdfgklmnpr"[word / 4 % 10], "bdfgklmnpr"[word / 40]));
    }
}

static void put_trace(Buf *text, size_t n) {
    buf_put(text, str_format(text->arena,
                             "\\njava.io.IOException: shut\\n\\tat pump.Valve.open%c(Valve.java:3)"
                             "\\n\\tat pump.Main.run(Main.java:9)",
                             (char)('A' + n % 3)));
}

// Every fifth text is told more than once, and dates repeat, so that there are ties to break.
static Str line_of(Rig *rig, size_t n, size_t draft) {
    size_t seed = (n % 5 ? n : n % 100) + draft * 10000;
    Buf line = {.arena = &rig->arena};
    buf_put(&line, str_format(&rig->arena, "{\"ticket_id\":\"%s-%zu\",\"created_at\":%zu,",
                              n % 2 ? "OPS" : "WEB", n / 2, 1600000000 + n % 20 * 86400));
    buf_put(&line, STR("\"summary\":\""));
    put_words(&line, 2 * seed, 4);
    buf_put(&line, STR("\",\"description\":\""));
    put_words(&line, 2 * seed + 1, 12);
    if (seed % 7 == 0) put_trace(&line, seed);
    buf_put(&line, STR("\"}\n"));
    return buf_str(&line);
}

static Rig *open_rig(void) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig->can_encode = true;
    return rig;
}

static Rig *imported_at_once(void) {
    Rig *rig = open_rig();
    Buf lines = {.arena = &rig->arena};
    for (size_t n = 0; n < RECORDS; n++) buf_put(&lines, line_of(rig, n, 0));
    rig_post(rig, STR("/import"), buf_str(&lines));
    return rig;
}

// Backwards in small batches, over earlier drafts, and among records that are deleted again.
static Rig *imported_untidily(void) {
    enum { EXTRA = 30, BATCH = 47 };
    Rig *rig = open_rig();
    Buf lines = {.arena = &rig->arena};
    for (size_t n = 0; n < RECORDS; n += 6) buf_put(&lines, line_of(rig, n, 1));
    for (size_t n = RECORDS + EXTRA; n-- > 0;) {
        if (n % BATCH == 9) {
            rig_post(rig, STR("/import"), buf_str(&lines));
            lines.len = 0;
        }
        buf_put(&lines, line_of(rig, n, 0));
    }
    rig_post(rig, STR("/import"), buf_str(&lines));
    for (size_t n = RECORDS; n < RECORDS + EXTRA; n++)
        rig_ask(rig, "delete_analysis", "{'ticket_id':'%s-%zu'}", n % 2 ? "OPS" : "WEB", n / 2);
    return rig;
}

static Rig *restored_from(Rig *other) {
    Rig *rig = open_rig();
    rig_post(rig, STR("/import"), rig_post(other, STR("/export"), STR("")));
    return rig;
}

// A title, a long text, a trace or a misspelt word.
static Str query_of(Rig *rig, size_t n) {
    Buf query = {.arena = &rig->arena};
    if (n % 4 == 3) return str_format(&rig->arena, "bu%contzk", "bdfgklmnpr"[n]);
    put_words(&query, 10 * n, 4);
    if (n % 4 == 1) put_words(&query, n, 90);
    if (n % 4 == 2) put_trace(&query, n);
    return buf_str(&query);
}

// The whole reply, but for the ids that each knowledge base gives its records itself.
static Str reply_of(Rig *rig, size_t query, const char *ranking) {
    Json reply = rig_ask(rig, "search_similar", "{'query':'%.*s','ranking':'%s','top_k':12}",
                         STR_ARG(query_of(rig, query)), ranking);
    Json results = json_get(reply, "results");
    CHECK("it has hits", results.members.len > 0);
    CHECK_STR("its ranker answers", json_text_at(reply, "ranking"), ranking);
    for (size_t i = 0; i < results.members.len; i++)
        json_set(&rig->arena, &results.members.items[i].value, "record_id", json_of(JSON_NULL));
    return json_to_text(&rig->arena, reply);
}

int main(void) {
    Rig *rigs[3] = {imported_at_once(), imported_untidily()};
    rigs[2] = restored_from(rigs[1]);
    for (size_t i = 0; i < COUNT_OF(rigs); i++) rig_settle(rigs[i]);
    const char *rankings[] = {"semantic", "hybrid", "bm25", "tfidf"};
    for (size_t query = 0; query < QUERIES; query++) {
        for (size_t i = 0; i < COUNT_OF(rankings); i++) {
            Str want = reply_of(rigs[0], query, rankings[i]);
            CHECK("after changes", str_equal(reply_of(rigs[1], query, rankings[i]), want));
            CHECK("after a restore", str_equal(reply_of(rigs[2], query, rankings[i]), want));
        }
    }
    for (size_t i = 0; i < COUNT_OF(rigs); i++) rig_close(rigs[i]);
    return check_report();
}
