// Requests under a heap that is far smaller than the knowledge base.
#include "base/hash.h"
#include "base/json_parse.h"
#include "base/mem.h"
#include "search/index/facet_counts.h"
#include "search/index/indexer.h"
#include "search/query/budget.h"
#include "support/check.h"
#include "support/rig.h"

#define KIB ((size_t)1024)
#define MIB (KIB * KIB)

static Rig *open_rig(void) { return rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}"); }

static const char *filler(Rig *rig, const char *unit, size_t repeats) {
    Buf text = {.arena = &rig->arena};
    while (repeats--) buf_put(&text, str_from(unit));
    buf_byte(&text, 0);
    return text.ptr;
}

static void import_large(Rig *rig, size_t count, const char *text) {
    for (size_t n = 0; n < count; n++) {
        rig_post(rig, STR("/import"),
                 str_format(&rig->arena,
                            "{\"ticket_id\":\"T-%zu\",\"summary\":\"pump\",\"pr_status\":\"%s\"}",
                            n, text));
    }
}

static void test_import_over_large_records(void) {
    Rig *rig = open_rig();
    import_large(rig, 70, filler(rig, " x", 100 * KIB));
    rig->heap_bytes = 12 * MIB;
    Str report = rig_post(rig, STR("/import"), rig_records(rig, 0, 70));
    CHECK("a batch does not hold all that it replaces",
          str_contains(report, STR("\"updated\":70")));
    CHECK("its first and last are found, once each",
          json_value(json_get(rig_ask(rig, "search_similar", "{'query':'w0x w69x'}"), "count")) ==
              2);
    CHECK("no record is counted twice",
          json_value(json_get(rig_ask(rig, "get_kb_stats", "{}"), "total_records")) == 70);
    rig_close(rig);
}

static void test_list_of_large_records(void) {
    Rig *rig = open_rig();
    import_large(rig, 2, filler(rig, " x", 400 * KIB));
    rig->heap_bytes = 400 * KIB;
    Json records = json_get(rig_ask(rig, "list_analyses", "{}"), "records");
    CHECK_STR("a list reads only what it lists", rig_ids(rig, records), "T-1 T-0");
    rig_close(rig);
}

enum { LOG_TICKETS = 240, IDS_PER_TICKET = 150 };

static void put_ids(Buf *text, size_t ticket, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(text, str_format(text->arena, " %020llu",
                                 (unsigned long long)hash_mix(ticket * IDS_PER_TICKET + i + 1)));
    }
}

static Str search_for_ids(Rig *rig, size_t wanted) {
    Buf arguments = {.arena = &rig->arena};
    buf_put(&arguments, STR("{\"top_k\":1,\"ranking\":\"bm25\",\"query\":\""));
    put_ids(&arguments, wanted, 20);
    for (size_t n = 0; n < LOG_TICKETS; n++) put_ids(&arguments, n, 1);
    buf_bytes(&arguments, "\"}", 3);
    return rig_call(rig, "search_similar", arguments.ptr);
}

static void import_logs(Rig *rig, size_t first, size_t count) {
    Buf lines = {.arena = &rig->arena};
    for (size_t n = first; n < first + count; n++) {
        buf_put(&lines, str_format(&rig->arena, "{\"ticket_id\":\"T-%zu\",\"description\":\"", n));
        put_ids(&lines, n, IDS_PER_TICKET);
        buf_put(&lines, STR("\"}\n"));
    }
    rig_post(rig, STR("/import"), buf_str(&lines));
}

static void test_search_of_more_blocks_than_fit(void) {
    Rig *rig = open_rig();
    for (size_t first = 0; first < LOG_TICKETS; first += 40) import_logs(rig, first, 40);
    cache_trim(&rig->app.cache, 0);
    search_for_ids(rig, 7);
    size_t read_bytes = rig->app.cache.bytes;
    cache_trim(&rig->app.cache, 0);
    rig->heap_bytes = 700 * KIB;
    CHECK("the query reads more than the heap holds", read_bytes > rig->heap_bytes);
    CHECK("the cache evicts during it", str_contains(search_for_ids(rig, 7), STR("\"T-7\"")));
    CHECK("and gives way to the next", str_contains(search_for_ids(rig, 99), STR("\"T-99\"")));
    rig->heap_bytes = 100 * KIB;
    CHECK("a heap too small for it fails the request",
          !str_contains(search_for_ids(rig, 7), STR("T-7")));
    rig->heap_bytes = 700 * KIB;
    CHECK("but not the next", str_contains(search_for_ids(rig, 7), STR("\"T-7\"")));
    rig_close(rig);
}

static void test_pinned_entries_stay(void) {
    static Cache cache;
    static const char block[10 * KIB];
    cache_next_epoch(&cache);
    mem_set_limit(100 * KIB);
    Str first = STR("kept");
    CHECK("an entry is put", cache_put(&cache, (CacheKey){.item = 100}, &first) == STATUS_OK);
    CacheMark mark = cache_mark(&cache);
    for (uint64_t i = 0; i < 50; i++) {
        CHECK("released entries make room",
              cache_put(&cache, (CacheKey){.item = i}, &(Str){block, sizeof block}) == STATUS_OK);
        cache_release(mark);
    }
    CHECK("more than the heap is refused",
          !mem_alloc(200 * KIB) && mem_recover() && !mem_recover());
    CHECK_STR("one from before the mark stays", first, "kept");
    mem_set_limit(0);
    cache_free(&cache);
}

static void test_budget_of_terms(void) {
    enum { TERMS = 100 };
    Arena arena = {0};
    QueryTerm terms[TERMS];
    for (size_t i = 0; i < TERMS; i++) terms[i] = (QueryTerm){.repeats = 1};
    terms[TERMS - 1].weight = 5;
    terms[TERMS - 2].repeats = 2;
    CHECK("it runs",
          budget_limit_terms(&arena, &(Corpus){.live_count = 10000000}, terms, TERMS) == STATUS_OK);
    size_t kept = 0;
    for (size_t i = 0; i < TERMS; i++) kept += terms[i].repeats > 0;
    CHECK("a vast corpus leaves the fewest terms", kept == BUDGET_FEWEST_TERMS);
    CHECK("the known, the repeated and the first stay",
          terms[TERMS - 1].repeats > 0 && terms[TERMS - 2].repeats > 0 && terms[0].repeats > 0);
    arena_free(&arena);
}

static void test_budget_of_postings(void) {
    Arena arena = {0};
    Indexer indexer = indexer_start(&arena);
    for (uint32_t key = 1; key <= 10; key++) {
        Document document = {.key = key};
        VEC_PUSH(
            &arena, &document.texts,
            (FieldText){.field = INDEX_TITLE, .text = key == 1 ? STR("pump fan") : STR("pump")});
        CHECK("a document is indexed", indexer_add(&indexer, &document) == STATUS_OK);
    }
    StrList blocks = {0};
    Segment segment;
    QueryTerm terms[] = {{.term = STR("pump"), .repeats = 1}, {.term = STR("fan"), .repeats = 1}};
    size_t left = 10;
    CHECK("it runs", indexer_finish(&indexer, &arena, &blocks) == STATUS_OK &&
                         segment_open_blocks(&segment, &blocks, 1) == STATUS_OK &&
                         budget_look_up(&arena, &(Corpus){.segments = &segment, .segment_count = 1},
                                        terms, 2, &left) == STATUS_OK);
    CHECK("the commonest term gives way",
          terms[0].repeats == 0 && terms[1].doc_freq == 1 && left == 9);
    arena_free(&arena);
}

static void test_statistics_of_many_values(void) {
    enum { RECORDS = 12000, BATCH = 2000, COMMON_ONE_IN = 1000 };
    Rig *rig = open_rig();
    for (size_t first = 0; first < RECORDS; first += BATCH) {
        Buf lines = {.arena = &rig->arena};
        for (size_t n = first; n < first + BATCH; n++) {
            buf_put(&lines,
                    str_format(&rig->arena, "{\"ticket_id\":\"%zu\",\"component\":\"c%zu\"}\n", n,
                               n % COMMON_ONE_IN ? n : RECORDS));
        }
        rig_post(rig, STR("/import"), buf_str(&lines));
    }
    Json stats = rig_ask(rig, "get_kb_stats", "{}");
    Json components = json_get(stats, "by_component");
    CHECK("the commonest is first, with its whole count",
          components.members.len && str_is(components.members.items[0].key, "c12000") &&
              json_value(json_at(components, 0)) == 12);
    CHECK("the rest are counted",
          json_value(json_get(json_get(stats, "omitted_values"), "by_component")) ==
              RECORDS - 12 + 1 - FACET_MOST_VALUES);
    rig_close(rig);
}

// One store, and then reads of T-0.
static Json run_batch(Rig *rig, size_t count) {
    Buf batch = {.arena = &rig->arena};
    for (size_t i = 0; i < count; i++) {
        buf_put(
            &batch,
            str_format(&rig->arena,
                       "%c{\"jsonrpc\":\"2.0\",\"id\":%zu,\"method\":\"tools/call\",\"params\":%s}",
                       i ? ',' : '[', i,
                       i ? "{\"name\":\"get_analysis\",\"arguments\":{\"ticket_id\":\"T-0\"}}"
                         : "{\"name\":\"store_analysis\",\"arguments\":{\"data\":{\"ticket_id\":"
                           "\"N-1\"}}}"));
    }
    buf_byte(&batch, ']');
    Json replies = {0};
    (void)json_parse(&rig->arena, rig_post(rig, STR("/mcp"), buf_str(&batch)), &replies, NULL);
    return replies;
}

static void test_batch_that_outgrows_the_heap(void) {
    enum { CALLS = 60 };
    Rig *rig = open_rig();
    import_large(rig, 1, filler(rig, " x", 20 * KIB));
    rig->heap_bytes = 2 * MIB;
    Json replies = run_batch(rig, CALLS);
    CHECK("each call has a reply", replies.members.len == CALLS);
    for (size_t i = 0; i < replies.members.len; i++)
        CHECK("under its id", json_value(json_get(json_at(replies, i), "id")) == (double)i);
    CHECK("the store's is its result", json_get(json_at(replies, 0), "result").type == JSON_OBJECT);
    CHECK(
        "the last says that it was not run",
        str_contains(json_text(json_get(json_get(json_at(replies, CALLS - 1), "error"), "message")),
                     STR("not run")));
    rig_close(rig);
}

static void test_merge_of_more_than_fits(void) {
    enum { TICKETS = 800, BATCH = 200 };
    Rig *rig = open_rig();
    for (size_t first = 0; first < TICKETS; first += BATCH) import_logs(rig, first, BATCH);
    rig->heap_bytes = 2 * MIB;
    cache_trim(&rig->app.cache, 0);
    rig_settle(rig);
    Str stats = rig_post(rig, STR("/check?after=s0"), STR(""));
    CHECK("the first segment is sound", str_contains(stats, STR("\"derived\":[]")));
    stats = rig_post(rig, STR("/check?after=s1"), STR(""));
    CHECK("and is the only one", str_contains(stats, STR("\"next\":null")));
    CHECK("a record is found in it", str_contains(search_for_ids(rig, 700), STR("\"T-700\"")));
    rig_close(rig);
}

int main(void) {
    test_import_over_large_records();
    test_list_of_large_records();
    test_search_of_more_blocks_than_fit();
    test_merge_of_more_than_fits();
    test_pinned_entries_stay();
    test_budget_of_terms();
    test_budget_of_postings();
    test_statistics_of_many_values();
    test_batch_that_outgrows_the_heap();
    return check_report();
}
