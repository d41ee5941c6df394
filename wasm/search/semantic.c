// search/semantic.c: the `semantic` ranker: a weighted sum of meaning and words.
//
// Both legs lie on a fixed scale, so scores compare across queries, and a leg with little evidence
// has little say. docs/ranking.md tells how the constants were chosen.
#include "base/bitset.h"
#include "search/nearest.h"
#include "search/rankers.h"

enum { WORD_POOL = 40, VECTOR_POOL = 60, VOUCHED_POOL = 10 };

static const float meaning_weight = 0.45F;
static const float least_precedent = 0.12F;

typedef struct {
    uint32_t document, key;
    float share, cosine;
    bool has_vector;
} Member;

typedef struct {
    VEC(Member) members;
    char *held; // A bitset of their documents.
} Pool;

static void pool_add(const Search *search, Pool *pool, uint32_t document) {
    if (bitset_has(pool->held, document)) return;
    bitset_add(pool->held, document);
    VEC_PUSH(search->arena, &pool->members,
             (Member){.document = document,
                      .key = corpus_key(search->corpus, document),
                      .share = search->bm25.shares[document]});
}

static void pool_add_by_words(const Search *search, Pool *pool, const char *among, size_t limit) {
    Candidates best = rank_words(search, among, limit, false);
    for (size_t i = 0; i < best.len; i++) pool_add(search, pool, best.items[i].document);
}

static Status gather(const Search *search, Pool *pool) {
    size_t bytes = bitset_bytes(search->corpus->count);
    *pool = (Pool){.held = arena_zeroed(search->arena, bytes, 2)};
    if (!pool->held) return STATUS_NO_MEMORY;
    pool_add_by_words(search, pool, search->selected, MAX(WORD_POOL, search->wanted));
    if (search->exact.any) {
        char *vouched = pool->held + bytes;
        for (size_t i = 0; i < bytes; i++)
            vouched[i] = (char)(search->exact.vouched[i] & search->selected[i]);
        pool_add_by_words(search, pool, vouched, VOUCHED_POOL);
    }
    DocumentList nearest = {0};
    TRY(nearest_documents(search->arena, search->corpus, search->selected, search->request->vector,
                          MAX(VECTOR_POOL, search->wanted), &nearest));
    for (size_t i = 0; i < nearest.len; i++) pool_add(search, pool, nearest.items[i]);
    return arena_status(search->arena);
}

static Status measure(const Search *search, Member *member) {
    VectorSource vectors = search->corpus->vectors;
    Str wanted = search->request->vector;
    Vectorset set;
    TRY(vectors.read(vectors.source, member->key, &set));
    member->has_vector = set.count > 0 && set.vectors[0].len == wanted.len;
    if (member->has_vector) member->cosine = MAX(vector_cosine(wanted, set.vectors[0]), 0);
    return STATUS_OK;
}

Status rank_semantic(Search *search, Candidates *ranked) {
    Pool pool;
    TRY(gather(search, &pool));
    float weight = meaning_weight * (1 - search->exact.focus);
    *ranked = (Candidates){0};
    for (size_t i = 0; i < pool.members.len; i++) {
        Member *member = &pool.members.items[i];
        TRY(measure(search, member));
        float score = weight * member->cosine + (1 - weight) * member->share;
        if (score < least_precedent && !bitset_has(search->exact.vouched, member->document))
            continue;
        VEC_PUSH(search->arena, ranked,
                 (Candidate){member->document, member->key, score, score, score});
    }
    candidates_sort(search->arena, ranked->items, ranked->len);
    return arena_status(search->arena);
}
