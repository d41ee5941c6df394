#include "search/rank/late_reports.h"

#include "search/rank/collapse.h"
#include "search/rank/probability.h"

// Two candidates match about as well if one has this much of the other's evidence.
static const float about_as_well = 0.8F;

// An unanswered report that is in a group counts as the record that the group shows.
static Status identity_of(Search *search, Candidate *candidate, Identity *identity) {
    TRY(corpus_identity(&search->corpus, candidate->document, identity));
    if (!identity->unanswered) return STATUS_OK;
    TRY(retrieval_find_group(search, candidate));
    if (!candidate->group) return STATUS_OK;
    uint32_t shown = search->groups.all.items[candidate->group - 1].shown;
    return corpus_identity(&search->corpus, shown, identity);
}

// The pool with its candidate at `place` first, and the late reports marked. Empty if an earlier
// report stands before that one.
static Status put_first(Search *search, Candidates pool, size_t place, double time,
                        Candidates *moved) {
    VEC_PUSH(search->arena, moved, pool.items[place]);
    for (size_t i = 0; i < pool.len; i++) {
        Identity other = {0};
        if (i == place) continue;
        if (i < place || pool.items[i].evidence >= about_as_well * pool.items[place].evidence)
            TRY(identity_of(search, &pool.items[i], &other));
        Candidate candidate = pool.items[i];
        candidate.features.late_report = other.unanswered && other.time >= time;
        if (i < place && !candidate.features.late_report) {
            moved->len = 0;
            break;
        }
        VEC_PUSH(search->arena, moved, candidate);
    }
    return arena_status(search->arena);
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

Status late_reports_demote(Search *search, const RankedList *list, Candidates *pool) {
    size_t place = 0;
    Identity original = {0};
    for (; place < pool->len; place++) {
        TRY(identity_of(search, &pool->items[place], &original));
        if (!original.unanswered) break;
    }
    if (original.unanswered || !(original.fix || original.by_outsider)) return STATUS_OK;
    Candidates moved = {0};
    TRY(put_first(search, *pool, place, original.time, &moved));
    bool leads = moved.len > 0;
    if (leads && place > 0 && list->ranking == RANKING_SEMANTIC) rescale(moved);
    double probability = 1;
    if (leads && place > 0) TRY(probability_of_first(search, moved, &probability));
    if (leads && probability >= STRONG_PROBABILITY) *pool = moved;
    return STATUS_OK;
}
