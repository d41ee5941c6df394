// search/rank/ranked_list.h: what the ranking of one corpus hands to the decision.
#pragma once
#include "search/query/candidate.h"
#include "search/query/request.h"

enum { CONFIDENCE_CANDIDATES = 10 }; // A list should hold so many, if there are as many hits.

// The scored candidates of one corpus, best first.
typedef struct {
    Candidates candidates;
    Ranking ranking;    // The one that answered.
    double probability; // That the first is the same failure. At 0, none of them is a hit.
} RankedList;

// From 0 for a corpus of a few documents to 1 for one of many thousands.
static inline float corpus_largeness(size_t documents) {
    return (float)documents / ((float)documents + 300);
}
