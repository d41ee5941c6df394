// kb/find.h: searching a team's records.
#pragma once
#include "kb/transaction.h"
#include "search/search.h"

typedef struct {
    size_t total, pending; // Records, and those of them that lack a vector.
    // The query's, less the lines of the team's template. It is set even while the search waits.
    const Analysis *analysis;
} FoundRecords;

// Counts a search that has been answered, but not its further pages or a repeat of it.
void find_count(const Kb *kb, const Call *call, const SearchRequest *request, Match match);

// Call it within the call's transaction. It may give STATUS_WAITING, for vectors.
Status find_records(const Kb *kb, Call *call, SearchRequest request, FoundRecords *found,
                    Ranked *ranked);
