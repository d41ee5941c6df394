#include "search/rank/collapse.h"

static bool is_listed(const Search *search, Candidates hits, const Candidate *candidate) {
    if (!candidate->group || retrieval_group_of(search, candidate)->size == 1) return false;
    for (size_t i = 0; i < hits.len; i++) {
        if (hits.items[i].group == candidate->group) return true;
    }
    return false;
}

Status collapse_into(Search *search, Candidates scored, size_t wanted, Candidates *hits) {
    for (size_t i = 0; i < scored.len && hits->len < wanted; i++) {
        Candidate candidate = scored.items[i];
        TRY(retrieval_find_group(search, &candidate));
        if (candidate.features.named && candidate.group &&
            retrieval_group_of(search, &candidate)->shown != candidate.document) {
            candidate.group = 0;
        }
        if (is_listed(search, *hits, &candidate)) continue;
        VEC_PUSH(search->arena, hits, candidate);
    }
    return arena_status(search->arena);
}
