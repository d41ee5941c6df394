// search/rank/semantic.c: the `semantic` ranker: a learned score over meaning, words and age.
//
// The score only compares the candidates of one query. What counts as a hit, and how high the list
// starts, goes by their similarity, whose scale is fixed. docs/ranking.md tells the method.
#include <math.h>

#include "search/rank/cosines.h"
#include "search/rank/rankers.h"
#include "search/rank/score_inputs.h"
#include "search/rank/term_features.h"

enum { WORD_POOL = 40, BLEND_POOL = 70, VECTOR_POOL = 20, EXACT_POOL = 10 };

// Two candidates' odds of being the same failure stand as their evidence does, to this power.
static const float evidence_exponent = 8;
// The learned score is in log-odds, of which the whole range of similarity is worth about so many.
static const float log_odds_of_similarity = 20;

static const float log_odds_of_signature = 2;

#define AS_WEIGHT(name, prior, weight) weight,
static const float weights[SCORE_INPUT_COUNT] = {SCORE_INPUTS(AS_WEIGHT)};

static Status retrieve(Search *search, Candidates *pool) {
    TRY(nearest_scan(search->arena, &search->corpus, search->selected, search->request.vector,
                     &search->nearest));
    TRY(retrieve_groups_by_words(search, WORD_POOL, pool));
    retrieve_exact(search, EXACT_POOL, pool);
    retrieve_by_frames(search, pool);
    TRY(retrieve_groups_by_blend(search, BLEND_POOL, pool));
    return retrieve_groups_by_vector(search, VECTOR_POOL, pool);
}

static float similarity_of(const Search *search, Features features) {
    float weight = SIMILARITY_COSINE_WEIGHT * (1 - search->exact.focus);
    return frames_blend(search->request.analysis, features,
                        weight * features.cosine + (1 - weight) * features.bm25);
}

// As far as the query is nothing but rare identifiers, the documents that hold them must win.
static float log_odds_of(const Search *search, const Candidate *candidate) {
    ScoreInputs inputs = score_inputs(search, candidate);
    float learned = candidate->features.same_signature ? log_odds_of_signature : 0;
    for (size_t i = 0; i < SCORE_INPUT_COUNT; i++) learned += weights[i] * inputs.values[i];
    float focus = search->exact.focus;
    return (1 - focus) * learned + focus * log_odds_of_similarity * candidate->features.similarity;
}

// Any member of a group may be the one that is told as the query is, so their odds add up. The
// pool must be sorted, and each group's best member gets the sum.
static void add_up_groups(const Search *search, Candidates pool) {
    for (size_t i = pool.len; i-- > 0;) {
        const Candidate *member = &pool.items[i];
        if (!member->group || retrieval_group_of(search, member)->size == 1) continue;
        Candidate *best = pool.items;
        while (best->group != member->group) best++;
        if (best != member) best->order += log1pf(expf(member->order - best->order));
    }
}

static Status score(Search *search, Candidates *pool, bool *continues) {
    TRY(cosines_compare(search, *pool));
    TRY(term_features_compare(search, *pool));
    size_t kept = 0;
    *continues = false;
    for (size_t i = 0; i < pool->len; i++) {
        Candidate candidate = pool->items[i];
        candidate.features.lexical_similarity =
            frames_blend(search->request.analysis, candidate.features, candidate.features.bm25);
        candidate.evidence = candidate.features.similarity =
            similarity_of(search, candidate.features);
        if (!cosines_is_hit(candidate.features)) continue;
        candidate.order = log_odds_of(search, &candidate);
        pool->items[kept++] = candidate;
        // If even the last of the best by words is a hit, those after it may well be.
        *continues |= i + 1 == WORD_POOL;
    }
    pool->len = kept;
    candidates_sort(search->arena, pool->items, pool->len);
    add_up_groups(search, *pool);
    candidates_sort(search->arena, pool->items, pool->len);
    for (size_t i = 0; i < pool->len; i++) {
        Candidate *candidate = &pool->items[i];
        candidate->evidence = candidate->score =
            pool->items[0].features.similarity *
            expf((candidate->order - pool->items[0].order) / evidence_exponent);
    }
    return arena_status(search->arena);
}

const Ranker semantic_ranker = {.retrieve = retrieve, .score = score};
