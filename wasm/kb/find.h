// kb/find.h: searching a team's records.
#pragma once
#include "kb/transaction.h"
#include "search/search.h"

typedef struct {
    size_t total, pending; // Records, and those of them that lack a vector.
    // The query's, less the lines of the team's template. It is set even while the search waits.
    const Analysis *analysis;
} FoundRecords;

// Call it within the call's transaction. It may give STATUS_WAITING, for vectors.
Status find_records(const Kb *kb, Call *call, SearchRequest request, FoundRecords *found,
                    Ranked *ranked);
