#include "registry/find.h"

#include "call/embedding.h"
#include "call/needs.h"
#include "registry/bundled.h"
#include "registry/catalog.h"
#include "registry/details.h"
#include "registry/primary.h"
#include "registry/refresh.h"
#include "search_tools/arguments.h"
#include "search_tools/reason.h"

// Sending more texts than this would cost a request too much of its CPU.
enum { MOST_CASES_ASKED = 120 };

typedef struct {
    const Catalog *catalog;
    const SentenceModel *model;
} Source;

static bool find_vector(const Source *source, uint32_t key, Str *vector) {
    return embedding_find(source->model, 0, source->catalog->input_hashes[key], vector);
}

static Status read_vector(void *source, uint32_t key, Str *vector) {
    if (!find_vector(source, key, vector) || embedding_is_blank(*vector)) *vector = STR("");
    return STATUS_OK;
}

// Makes the vectors that are at hand the corpus's, and counts the cases that lack theirs. With
// `ask`, it asks the host for those, once a request. It gives STATUS_WAITING if the request has any
// need.
static Status case_vectors_attach(Call *call, const Catalog *catalog, bool ask, Corpus *corpus,
                                  size_t *pending) {
    Request *request = call->request;
    Source *source = arena_alloc(call->arena, 1, sizeof *source);
    if (!source) return STATUS_NO_MEMORY;
    *source = (Source){catalog, request->model};
    corpus->vectors = (VectorSource){.source = source, .read = read_vector};
    ask = ask && request->can_encode && !embedding_asked(call)->cases;
    // A snapshot's vectors can be found once the query's has named the model.
    ask = ask && (request->model->id || !catalog->model_id);
    *pending = 0;
    // The highest numbers are the newest, and fallbacks matter least.
    uint32_t listed = (uint32_t)catalog->listed_count;
    for (uint32_t turn = 0; turn < catalog_searched_count(catalog); turn++) {
        uint32_t key = turn < listed ? listed - 1 - turn : turn;
        Str vector = {0};
        if (find_vector(source, key, &vector)) continue;
        if (++*pending > MOST_CASES_ASKED || !ask) continue;
        embedding_asked(call)->cases = true;
        embedding_ask(call, EMBED_CASE, 0,
                      case_embedding_input(call->arena, catalog_case(catalog, key)));
    }
    TRY(arena_status(call->arena));
    return needs_status(call);
}

Status find_corpus(Registry *registry, Call *call, FoundCases *found, Corpus *corpus) {
    *found = (FoundCases){0};
    TRY(refresh_cases(registry, call, &found->catalog));
    bool live = found->catalog == &registry->live;
    if (live && (primary_fetches(call) || details_all_affordable(registry, call))) {
        details_ask_many(registry, call);
    }
    TRY(needs_status(call));
    if (live && found->catalog->changed)
        TRY(bundled_add_fallbacks(&registry->bundled, found->catalog));
    return catalog_corpus(found->catalog, registry->cache, corpus);
}

Status find_cases(Registry *registry, Call *call, SearchRequest request, FoundCases *found,
                  Ranked *ranked) {
    Corpus corpus;
    TRY(find_corpus(registry, call, found, &corpus));
    bool semantic = request.ranking == RANKING_SEMANTIC;
    if (semantic) request.vector = embedding_of_query(call, request.analysis->embedding_input);
    bool wanted = request.vector.len || needs_status(call) == STATUS_WAITING;
    TRY(case_vectors_attach(call, found->catalog, wanted, &corpus, &found->pending));
    request.fusion = registry->fusion;
    request.collapse = false;
    request.is_public = true;
    return search_rank(call->arena, &corpus, &request, ranked);
}

Status find_lessons(Registry *registry, Call *call, const FoundCases *found,
                    const SearchResult *result, size_t corpus, bool *lacking) {
    *lacking = false;
    if (found->catalog != &registry->live) return STATUS_OK;
    // In a large registry the hits go first, and each request also fetches some of the rest.
    VEC(Case *) shown = {0};
    for (size_t i = 0; i < result->hits.len; i++) {
        if (result->hits.items[i].corpus != corpus ||
            result->hits.items[i].key >= found->catalog->listed_count)
            continue;
        Case *hit = &found->catalog->cases.items[result->hits.items[i].key];
        VEC_PUSH(call->arena, &shown, hit);
        *lacking |= hit->details.len == 0;
    }
    details_ask_shown(registry, call, shown.items, shown.len);
    details_ask_many(registry, call);
    return needs_status(call);
}

Status find_case(Registry *registry, Call *call, Str id, Catalog **catalog, const Case **found) {
    *catalog = &registry->bundled;
    TRY(bundled_load_cases(*catalog));
    *found = catalog_find(*catalog, id);
    if (*found || id.len == 0) return STATUS_OK;
    TRY(refresh_cases(registry, call, catalog));
    Case *live = catalog_find(&registry->live, id);
    if (live) {
        *catalog = &registry->live;
        *found = live;
        details_ask_shown(registry, call, &live, 1);
    } else {
        details_look_up(registry, call, id);
    }
    return needs_status(call);
}

Json find_show_case(const Call *call, const FoundCases *found, Hit hit, bool as_precedent) {
    const Case *shown = catalog_case(found->catalog, hit.key);
    Arena *arena = call->arena;
    bool brief = call_is_brief(call);
    Json item = brief ? case_brief(arena, shown) : case_summary(arena, shown);
    json_set(arena, &item, "score", json_number(arena, hit.score));
    if (as_precedent && hit.reason)
        json_set(arena, &item, "reason", json_string(reason_text(arena, hit.reason)));
    if (as_precedent && !brief) {
        json_set(arena, &item, "sharedKeywords", json_strings(arena, hit.words));
        json_set(arena, &item, "outcome", case_field(arena, shown, "outcome"));
        json_set(arena, &item, "lessons", case_field(arena, shown, "lessons"));
    }
    return item;
}
