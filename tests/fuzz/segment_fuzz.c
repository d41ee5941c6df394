// The input damages a sound segment, behind its checksums. A search or a merge may then fail, but
// only as STATUS_DAMAGED.
#include "fuzz.h"
#include "search/index/facet_counts.h"
#include "search/index/grams.h"
#include "search/index/indexer.h"
#include "search/index/merge.h"
#include "search/index/newest.h"
#include "search/search.h"

#define TRACE                                                                                      \
    "\njava.io.IOException: shut\n\tat pump.Valve.open(Valve.java:3)\n\tat "                       \
    "pump.Main.run(Main.java:9)"

static Status load(void *source, Arena *arena, uint32_t key, Document *document) {
    (void)source;
    *document = (Document){.key = key,
                           .identity = {.fingerprint = key % 4, .traits = {(uint16_t)(key % 3)}}};
    Str id = str_format(arena, "T-%u", key);
    facets_add(arena, &document->facets, FACET_ID, id);
    document->identity.id = identity_hash(arena, id);
    document->identity.originals[0] = key % 5 ? 0 : identity_hash(arena, STR("T-1"));
    document_add_text(arena, document, INDEX_TITLE, str_format(arena, "PumpStation w%ux", key % 7));
    document_add_text(arena, document, INDEX_BODY, key % 2 ? STR("valve stalled") : STR("gasket"));
    facets_add(arena, &document->facets, FACET_FREE, key % 3 ? STR("db") : STR("ui"));
    if (key % 4 == 0)
        document->traces =
            profiles_and_traces(arena, &(TraceSources){.title = STR(TRACE)}, &(Traces){0});
    return STATUS_OK;
}

static StrList make_blocks(Arena *arena) {
    Indexer indexer = indexer_start(arena);
    for (uint32_t key = 1; key <= 20; key++) {
        Document document;
        REQUIRE(load(NULL, arena, key, &document) == STATUS_OK &&
                indexer_add(&indexer, &document) == STATUS_OK);
    }
    StrList blocks = {0};
    REQUIRE(indexer_finish(&indexer, arena, &blocks) == STATUS_OK);
    return blocks;
}

static Status read_gram_idfs(const Corpus *corpus, Str *idfs) {
    GramCounts counts = NULL;
    TRY(gram_counts_unpack(corpus->source, STR(""), &counts));
    TRY(gram_counts_add_all(counts, corpus->segments));
    *idfs = gram_idfs(corpus->source, counts, corpus->live_count);
    return STATUS_OK;
}

static Status drop_block(void *context, uint32_t number, Str bytes) {
    (void)context, (void)number, (void)bytes;
    return STATUS_OK;
}

static Status use(Arena *arena, const StrList *blocks, Cache *cache) {
    Segment segments[2];
    TRY(segment_open_blocks(&segments[0], blocks, 1));
    segments[1] = segments[0];
    Corpus corpus = {.segments = segments,
                     .segment_count = 2,
                     .load = load,
                     .read_gram_idfs = read_gram_idfs,
                     .source = arena,
                     .cache = cache};
    corpus_number(&corpus);
    Analysis analysis;
    TRY(analysis_of(arena, STR("PumpStation w3x valve gaskett" TRACE), &analysis));
    SearchRequest request = {.analysis = &analysis,
                             .ranking = RANKING_HYBRID,
                             .limit = 5,
                             .collapse = true,
                             .fusion = FUSION_DEFAULTS};
    facets_add(arena, &request.filter.facets, FACET_FREE, STR("db"));
    Ranked ranked;
    TRY(search_rank(arena, &corpus, &request, &ranked));
    TRY(search_decide(arena, &ranked, 1, &(SearchResult){0}));
    TRY(corpus_count_facet(arena, &corpus, FACET_FREE, &(FacetCounts){0}));
    const char *all = NULL;
    TRY(corpus_select(arena, &corpus, (Filter){0}, &all));
    TRY(newest_documents(arena, &corpus, all, NULL, 5, &(Places){0}, &(size_t){0}));
    return segments_merge(arena, segments, 2, (BlockSink){drop_block, NULL});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Cache cache;
    Arena arena = {0};
    StrList blocks = make_blocks(&arena);
    for (size_t at = 0; at + 5 <= size; at += 5) {
        Str *block = &blocks.items[data[at] % blocks.len];
        if (data[at] < 0xF0)
            apply_edit(data + at + 1, *block);
        else
            *block = str_copy(&arena, str_head(*block, data[at + 1]));
    }
    Status status = use(&arena, &blocks, &cache);
    REQUIRE(status == STATUS_OK || (size >= 5 && status == STATUS_DAMAGED));
    cache_free(&cache);
    arena_free(&arena);
    return 0;
}
