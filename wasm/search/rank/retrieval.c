#include "search/rank/retrieval.h"

#include <math.h>

enum { STRIDE = 32, MEMBERS_IN_POOL = 4, MOST_PASSES = 8, DOCUMENTS_PER_RESCORED = 4000 };

Status retrieval_start(Search *search) {
    Arena *arena = search->arena;
    const Corpus *corpus = &search->corpus;
    const Analysis *analysis = search->request.analysis;
    TRY(corpus_select(arena, corpus, search->request.filter, &search->selected));
    search->available = arena_alloc(arena, bitset_bytes(corpus->count), 1);
    if (!search->available) return STATUS_NO_MEMORY;
    memcpy(search->available, search->selected, bitset_bytes(corpus->count));
    if (search->request.collapse)
        TRY(groups_start(arena, corpus, search->selected, &search->groups));
    if (search->request.prefers_recent)
        TRY(recency_of(arena, corpus, search->request.filter.before, &search->recency));
    TRY(query_prepare(arena, corpus, analysis, &search->query));
    TRY(bm25_score(arena, corpus, &search->query, &search->bm25));
    TRY(frames_search(arena, corpus, search->selected, analysis, &search->frames));
    return exact_find(arena, corpus, &search->query, &search->bm25, &search->exact);
}

static void add(Search *search, uint32_t document, Candidates *pool) {
    if (!bitset_has(search->available, document)) return;
    bitset_remove(search->available, document);
    float bm25 = search->bm25.normalised[document];
    Features features = {.bm25 = bm25,
                         .specific = bm25_is_specific(&search->bm25, document),
                         .exact = bitset_has(search->exact.matches, document)};
    Candidate candidate = candidate_of(&search->corpus, document, bm25);
    candidate.evidence = candidate.score = bm25;
    candidate.features = features;
    VEC_PUSH(search->arena, pool, candidate);
}

// Without a branch, so that the compiler makes it SIMD.
static bool any_reaches(const float *scores, float floor) {
    int reached = 0;
    for (size_t i = 0; i < STRIDE; i++) reached |= scores[i] >= floor;
    return reached;
}

static void add_best(Search *search, const char *among, size_t limit, bool specific_only,
                     Candidates *pool) {
    TopK best = {.arena = search->arena, .limit = limit};
    const float *scores = search->bm25.normalised;
    float floor = 1e-30F;
    for (size_t i = 0, count = search->corpus.count; i < count; i++) {
        while (i % STRIDE == 0 && i + STRIDE < count && !any_reaches(scores + i, floor))
            i += STRIDE;
        if (scores[i] < floor || !bitset_has(among, i) || !bitset_has(search->available, i))
            continue;
        if (specific_only && !bm25_is_specific(&search->bm25, i)) continue;
        top_k_offer(&best, candidate_of(&search->corpus, i, scores[i]));
        if (best.heap.len && best.heap.len == limit) floor = best.heap.items[0].order;
    }
    Candidates sorted = top_k_finish(&best);
    for (size_t i = 0; i < sorted.len; i++) add(search, sorted.items[i].document, pool);
}

void retrieve_by_words(Search *search, size_t limit, bool specific_only, Candidates *pool) {
    add_best(search, search->selected, limit, specific_only, pool);
}

void retrieve_exact(Search *search, size_t limit, Candidates *pool) {
    if (search->exact.any) add_best(search, search->exact.matches, limit, false, pool);
}

void retrieve_by_frames(Search *search, Candidates *pool) {
    Candidates best = search->frames.best;
    for (size_t i = 0; i < best.len; i++) {
        uint32_t document = best.items[i].document;
        bool specific =
            best.items[i].features.same_signature || bm25_is_specific(&search->bm25, document);
        if (specific || !search->request.precedents_only) add(search, document, pool);
    }
}

Status retrieval_compare_traces(const Search *search, Candidates *pool, size_t first) {
    for (size_t i = first; i < pool->len; i++) {
        TRY(frames_compare(&search->corpus, &search->frames, &pool->items[i]));
    }
    return STATUS_OK;
}

static Status add_nearest(Search *search, const float *bonuses, size_t limit, Candidates *pool) {
    DocumentList nearest = {0};
    TRY(nearest_documents(search->arena, &search->nearest, search->available, bonuses, limit,
                          &nearest));
    for (size_t i = 0; i < nearest.len; i++) add(search, nearest.items[i], pool);
    return arena_status(search->arena);
}

// The more documents there are, the more of them a binary vector cannot tell from the nearest. So
// a large corpus gives more than the limit, and their whole vectors choose among those.
static Status add_rescored(Search *search, const float *bonuses, size_t limit, Candidates *pool) {
    size_t wanted = search->corpus.live_count / DOCUMENTS_PER_RESCORED;
    if (wanted <= limit) return add_nearest(search, bonuses, limit, pool);
    DocumentList nearest = {0};
    TRY(nearest_documents(search->arena, &search->nearest, search->available, bonuses, wanted,
                          &nearest));
    TopK best = {.arena = search->arena, .limit = limit};
    for (size_t i = 0; i < nearest.len; i++) {
        Candidate one = candidate_of(&search->corpus, nearest.items[i], 0);
        TRY(vector_nearest(search->corpus.vectors, one.key, search->request.vector, &(Str){0},
                           &one.order));
        top_k_offer(&best, one);
    }
    Candidates sorted = top_k_finish(&best);
    for (size_t i = 0; i < sorted.len; i++) add(search, sorted.items[i].document, pool);
    return arena_status(search->arena);
}

void retrieve_all(Search *search, Candidates *pool) {
    for (uint32_t i = 0; i < search->corpus.count; i++) add(search, i, pool);
}

Status retrieve_named(Search *search, Candidates *pool) {
    StrList ids = search->request.analysis->ids;
    DocumentList named = {0};
    for (size_t i = 0; i < ids.len; i++) {
        TRY(corpus_find_facet(search->arena, &search->corpus, (Facet){FACET_ID, ids.items[i]},
                              &named));
    }
    size_t first = pool->len;
    for (size_t i = 0; i < named.len; i++) add(search, named.items[i], pool);
    for (size_t i = first; i < pool->len; i++) {
        Candidate *one = &pool->items[i];
        one->features.named = true;
        one->order = one->evidence = one->score = 1;
    }
    return arena_status(search->arena);
}

Status retrieval_find_group(Search *search, Candidate *candidate) {
    if (!search->request.collapse || candidate->group) return STATUS_OK;
    TRY(groups_find(&search->groups, candidate->document, &candidate->group));
    candidate->group++;
    return STATUS_OK;
}

void retrieval_close_group(Search *search, const Candidate *candidate) {
    const Group *group = retrieval_group_of(search, candidate);
    for (size_t i = 0; group && i < group->size; i++)
        bitset_remove(search->available, group_member(&search->groups, group, i));
}

// Drops, of the candidates from `first` on, those whose group has enough in the pool.
static Status drop_crowding(Search *search, size_t first, Candidates *pool) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->len; i++) {
        Candidate candidate = pool->items[i];
        TRY(retrieval_find_group(search, &candidate));
        size_t fellows = 0;
        bool may_crowd = i >= first && candidate.group &&
                         retrieval_group_of(search, &candidate)->size > MEMBERS_IN_POOL;
        for (size_t j = 0; may_crowd && j < kept; j++)
            fellows += pool->items[j].group == candidate.group;
        if (fellows + 1 == MEMBERS_IN_POOL) retrieval_close_group(search, &candidate);
        if (fellows < MEMBERS_IN_POOL) pool->items[kept++] = candidate;
    }
    pool->len = kept;
    return STATUS_OK;
}

typedef Status Leg(Search *search, const float *bonuses, size_t limit, Candidates *pool);

static Status fill(Search *search, Leg *leg, const float *bonuses, size_t limit, Candidates *pool) {
    size_t full = pool->len + limit;
    for (size_t pass = 0; pass < MOST_PASSES && pool->len < full; pass++) {
        size_t first = pool->len;
        TRY(leg(search, bonuses, full - first, pool));
        bool exhausted = pool->len < full;
        TRY(drop_crowding(search, first, pool));
        if (exhausted) break;
    }
    return STATUS_OK;
}

static Status add_by_words(Search *search, const float *bonuses, size_t limit, Candidates *pool) {
    (void)bonuses;
    retrieve_by_words(search, limit, false, pool);
    return arena_status(search->arena);
}

Status retrieve_groups_by_words(Search *search, size_t limit, Candidates *pool) {
    return fill(search, add_by_words, NULL, limit, pool);
}

Status retrieve_groups_by_vector(Search *search, size_t limit, Candidates *pool) {
    return fill(search, add_rescored, NULL, limit, pool);
}

Status retrieve_groups_by_blend(Search *search, size_t limit, Candidates *pool) {
    // What BM25F and age are worth, against a cosine.
    const float word_worth = 1.2F;
    const float age_worth = 0.04F;
    float penalties[RECENCY_BINS];
    for (size_t bin = 0; bin < RECENCY_BINS; bin++)
        penalties[bin] = age_worth * log1pf((float)search->recency.newer[bin] / 30);
    const Nearest *scan = &search->nearest;
    float *bonuses = arena_alloc(search->arena, scan->count, sizeof *bonuses);
    if (!bonuses) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < scan->count; i++) {
        uint32_t document = scan->documents[i];
        bonuses[i] = word_worth * search->bm25.normalised[document] -
                     penalties[recency_bin(&search->recency, document)];
    }
    return fill(search, add_nearest, bonuses, limit, pool);
}
