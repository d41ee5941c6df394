#include "search/rank/added_tests.h"

#include "search/text/test_facets.h"

// A name such as test_basic, which many changes have added, leads to none of them.
enum { MOST_NAMESAKES = 4 };

static const float least_score = 0.5F;

static Status find_changes(Search *search, Str printed, DocumentList *found) {
    StrList names = test_source_names(search->arena, printed);
    for (size_t i = 0; i < names.len && found->len == 0; i++) {
        TRY(corpus_find_facet(search->arena, &search->corpus,
                              test_facet(search->arena, names.items[i]), found));
    }
    return STATUS_OK;
}

// Each test is one vote, which its namesakes share. Words settle a tie.
static Status count_votes(Search *search, Candidates pool, Candidates *voted) {
    StrList tests = search->request.analysis->failed_tests;
    for (size_t i = 0; i < tests.len; i++) {
        DocumentList found = {0};
        TRY(find_changes(search, tests.items[i], &found));
        for (size_t j = 0; found.len <= MOST_NAMESAKES && j < found.len; j++) {
            uint32_t document = found.items[j];
            if (!bitset_has(search->selected, document)) continue;
            if (!candidate_in(*voted, document)) {
                const Candidate *scored = candidate_in(pool, document);
                float bm25 = search->bm25.normalised[document];
                Candidate fresh = candidate_of(&search->corpus, document, bm25);
                fresh.features = (Features){.bm25 = bm25, .is_change = true};
                if (scored) fresh = *scored;
                fresh.order = bm25;
                VEC_PUSH(search->arena, voted, fresh);
                bitset_remove(search->available, document);
                TRY(arena_status(search->arena));
            }
            Candidate *change = candidate_in(*voted, document);
            change->order += 1 / (float)found.len;
            change->features.added_test |= found.len == 1;
        }
    }
    return STATUS_OK;
}

Status added_tests_promote(Search *search, Candidates *pool) {
    Candidates voted = {0};
    if (search->bm25.impact_count) TRY(count_votes(search, *pool, &voted));
    if (voted.len == 0) return STATUS_OK;
    candidates_sort(search->arena, voted.items, voted.len);
    Candidates ordered = {0};
    size_t leading = pool->len && pool->items[0].features.same_signature &&
                     !candidate_in(voted, pool->items[0].document);
    if (leading) VEC_PUSH(search->arena, &ordered, pool->items[0]);
    for (size_t i = 0; i < voted.len; i++) {
        Candidate change = voted.items[i];
        change.evidence = change.score = MAX(least_score, pool->len ? pool->items[0].score : 0);
        change.features.exact = change.features.specific = true;
        change.features.different_signature = false;
        VEC_PUSH(search->arena, &ordered, change);
    }
    for (size_t i = leading; i < pool->len; i++) {
        if (!candidate_in(voted, pool->items[i].document))
            VEC_PUSH(search->arena, &ordered, pool->items[i]);
    }
    *pool = ordered;
    return arena_status(search->arena);
}
