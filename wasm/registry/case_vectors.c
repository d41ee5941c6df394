#include "registry/case_vectors.h"

#include "mcp/embedding.h"

// Sending more texts than this would cost a request too much of its CPU.
enum { MOST_CASES_ASKED = 120 };

typedef struct {
    const Catalog *catalog;
    const SentenceModel *model;
} Source;

static bool find_facets(const Source *source, uint32_t key, Vectorset *set) {
    const Gists *gists = &source->catalog->gists[key];
    *set = (Vectorset){0};
    for (size_t i = 0; i < gists->count; i++) {
        Str vector = {0};
        if (!embedding_find(source->model, 0, gists->hashes[i], &vector)) return false;
        if (!embedding_is_blank(vector)) set->vectors[set->count++] = vector;
    }
    return true;
}

static Status read_vectors(void *source, uint32_t key, Vectorset *set) {
    if (!find_facets(source, key, set)) set->count = 0;
    return STATUS_OK;
}

static void ask_for(Call *call, const Case *wanted) {
    StrList texts = case_gists(call->arena, wanted);
    for (size_t i = 0; i < texts.len; i++) embedding_ask(call, EMBED_CASE, 0, texts.items[i]);
}

Status case_vectors_attach(Call *call, const Catalog *catalog, bool ask, Corpus *corpus,
                           size_t *pending) {
    Exchange *exchange = call->exchange;
    Source *source = arena_alloc(call->arena, 1, sizeof *source);
    if (!source) return STATUS_NO_MEMORY;
    *source = (Source){catalog, exchange->model};
    corpus->vectors = (VectorSource){.source = source, .read = read_vectors};
    ask = ask && exchange->can_encode && !exchange->progress.cases_asked;
    *pending = 0;
    // The highest numbers are the newest.
    for (uint32_t key = (uint32_t)catalog->listed_count; key-- > 0;) {
        Vectorset set;
        if (find_facets(source, key, &set)) continue;
        if (++*pending > MOST_CASES_ASKED || !ask) continue;
        exchange->progress.cases_asked = true;
        ask_for(call, &catalog->cases.items[key]);
    }
    return arena_status(call->arena);
}
