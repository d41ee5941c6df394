#include "search/rank/late_reports.h"

#include <math.h>

#include "search/rank/collapse.h"
#include "search/rank/probability.h"
#include "search/rank/ranked_list.h"

// An unanswered report that is in a group counts as the record that the group shows.
static Status identity_of(Search *search, Candidate *candidate, Identity *identity) {
    TRY(corpus_identity(&search->corpus, candidate->document, identity));
    if (!identity->unanswered) return STATUS_OK;
    TRY(retrieval_find_group(search, candidate));
    if (!candidate->group) return STATUS_OK;
    return corpus_identity(&search->corpus, retrieval_group_of(search, candidate)->shown, identity);
}

// `semantic` gives its first candidate its similarity as evidence, and the others theirs in
// proportion. So a new first candidate sets a new scale.
static void rescale(Candidates pool) {
    float factor = pool.items[0].features.similarity / pool.items[0].evidence;
    for (size_t i = 0; factor > 1 && i < pool.len; i++)
        pool.items[i].evidence = pool.items[i].score = MIN(factor * pool.items[i].evidence, 1);
}

static Status probability_of_first(Search *search, Candidates pool, double *probability) {
    Candidates hits = {0};
    Assessment assessment;
    TRY(collapse_into(search, pool, CONFIDENCE_CANDIDATES, &hits));
    TRY(assessment_of(search, hits, &assessment));
    *probability = probability_of(&assessment);
    return STATUS_OK;
}

Status late_reports_demote(Search *search, Ranking ranking, Candidates *pool) {
    size_t place = 0;
    Identity original = {0};
    double first_report = INFINITY;
    for (; place < pool->len; place++) {
        TRY(identity_of(search, &pool->items[place], &original));
        if (!original.unanswered) break;
        first_report = MIN(first_report, original.time);
    }
    bool is_answered = !original.unanswered && (original.fix || original.by_outsider);
    if (place == 0 || !is_answered || first_report < original.time) return STATUS_OK;

    Candidates moved = {0};
    VEC_PUSH(search->arena, &moved, pool->items[place]);
    for (size_t i = 0; i < pool->len; i++) {
        if (i != place) VEC_PUSH(search->arena, &moved, pool->items[i]);
    }
    TRY(arena_status(search->arena));
    if (ranking == RANKING_SEMANTIC) rescale(moved);
    double probability = 0;
    TRY(probability_of_first(search, moved, &probability));
    if (probability >= STRONG_PROBABILITY) *pool = moved;
    return STATUS_OK;
}
