#include "search/rank/changes.h"

#include "search/rank/cosines.h"

enum { WORD_POOL = 50, VECTOR_POOL = 10, EXACT_POOL = 10 };

static const float cosine_weight = 0.15F;
// A history is large, so its best change holds more of a query by chance than the best ticket does.
static const float discount = 0.75F;
// The part of a change's score that a ticket needs to go before it falls so with each change in a
// row.
static const float patience = 0.5F;

Status changes_set_aside(Search *search, char **changes) {
    const Corpus *corpus = &search->corpus;
    *changes = arena_zeroed(search->arena, bitset_bytes(corpus->count), 1);
    if (!*changes) return STATUS_NO_MEMORY;
    for (const Segment *segment = corpus->segments;
         segment < corpus->segments + corpus->segment_count; segment++) {
        for (size_t i = 0; i < segment->count; i++) {
            size_t document = segment->first + i;
            if (!segment_has_impacts(segment, i) || !bitset_has(search->available, document))
                continue;
            bitset_add(*changes, document);
            bitset_remove(search->available, document);
        }
    }
    return STATUS_OK;
}

static Status retrieve(Search *search, bool by_meaning, Candidates *pool, bool *continues) {
    retrieve_by_words(search, WORD_POOL, !by_meaning && search->request.precedents_only, pool);
    *continues |= pool->len == WORD_POOL;
    retrieve_exact(search, EXACT_POOL, pool);
    retrieve_by_frames(search, pool);
    if (by_meaning) TRY(retrieve_groups_by_vector(search, VECTOR_POOL, pool));
    TRY(retrieval_compare_traces(search, pool, 0));
    return by_meaning ? cosines_compare(search, *pool) : STATUS_OK;
}

// The first's score is on the scale of the tickets' ranker, and the others' follow in proportion.
static void score(const Search *search, bool by_meaning, Candidates *pool) {
    const Analysis *analysis = search->request.analysis;
    float meaning = by_meaning ? 1 - search->exact.focus : 0;
    size_t kept = 0;
    for (size_t i = 0; i < pool->len; i++) {
        Candidate change = pool->items[i];
        Features *features = &change.features;
        float gap = meaning * (features->cosine - features->bm25);
        features->is_change = true;
        features->lexical_similarity = frames_blend(analysis, *features, features->bm25);
        features->similarity =
            frames_blend(analysis, *features, features->bm25 + SIMILARITY_COSINE_WEIGHT * gap);
        change.order = frames_blend(analysis, *features, features->bm25 + cosine_weight * gap);
        bool is_hit = !by_meaning || cosines_is_hit(*features);
        if (is_hit && change.order > 0) pool->items[kept++] = change;
    }
    pool->len = kept;
    candidates_sort(search->arena, pool->items, kept);
    for (size_t i = 0; i < kept; i++) {
        Candidate *change = &pool->items[i];
        change->evidence = change->score =
            pool->items[0].features.similarity * change->order / pool->items[0].order;
    }
}

static float best_by_words(Candidates pool) {
    float best = 0;
    for (size_t i = 0; i < pool.len; i++)
        best =
            MAX(best, MAX(pool.items[i].features.bm25, pool.items[i].features.lexical_similarity));
    return best;
}

static void scale(Candidates pool, float factor) {
    for (size_t i = 0; i < pool.len; i++) {
        pool.items[i].score *= factor;
        pool.items[i].evidence *= factor;
    }
}

// Only words are weighed alike in both pools, so they tell how the two firsts stand to each other.
static void level(Candidates tickets, Candidates changes) {
    if (tickets.len == 0 || changes.len == 0) return;
    float ticket_words = best_by_words(tickets);
    float change_words = discount * best_by_words(changes);
    float ticket = tickets.items[0].score;
    float change = changes.items[0].score;
    if (change_words > ticket_words && !tickets.items[0].features.same_signature) {
        if (ticket > change) scale(tickets, change / ticket * ticket_words / change_words);
    } else if (change_words > 0) {
        scale(changes, MIN(ticket / change * MIN(change_words / ticket_words, discount), 1));
    }
}

Status changes_merge(Search *search, const char *changes, Candidates *pool, bool *continues) {
    size_t bytes = bitset_bytes(search->corpus.count);
    char *others = search->available;
    search->available = arena_alloc(search->arena, bytes, 1);
    if (!search->available) return STATUS_NO_MEMORY;
    memcpy(search->available, changes, bytes);
    bool by_meaning = search->nearest.corpus != NULL;
    Candidates ranked = {0};
    TRY(retrieve(search, by_meaning, &ranked, continues));
    for (size_t i = 0; i < bytes; i++)
        search->available[i] = (char)(search->available[i] | others[i]);
    score(search, by_meaning, &ranked);
    level(*pool, ranked);
    Candidates merged = {0};
    float needed = 1;
    for (size_t t = 0, c = 0; t < pool->len || c < ranked.len;) {
        bool takes_change =
            t == pool->len ||
            (c < ranked.len && pool->items[t].score < needed * ranked.items[c].score);
        needed = takes_change ? needed * patience : 1;
        VEC_PUSH(search->arena, &merged, takes_change ? ranked.items[c++] : pool->items[t++]);
    }
    *pool = merged;
    return arena_status(search->arena);
}
