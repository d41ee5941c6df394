// search/rank/retrieval.h: the second stage of a search: the candidates that are worth scoring.
//
// A pool never depends on the page that was asked for, so every page follows one order.
#pragma once
#include "search/groups/groups.h"
#include "search/query/candidate.h"
#include "search/query/request.h"
#include "search/rank/bm25.h"
#include "search/rank/classic.h"
#include "search/rank/exact.h"
#include "search/rank/frames.h"
#include "search/rank/nearest.h"
#include "search/rank/recency.h"

// One query against one corpus.
typedef struct {
    Arena *arena;
    Corpus corpus;
    SearchRequest request;
    const char *selected; // A bitset of the live documents that pass the filters.
    Query query;
    Bm25 bm25;
    Exact exact;
    FrameSearch frames;
    Recency recency;      // Zeroed unless the request prefers recent documents.
    Nearest nearest;      // Set by `semantic`.
    char *available;      // Of the selected documents, those that may still become candidates.
    Groups groups;        // Only with `collapse`.
    ClassicQuery classic; // Set by the classic rankers.
} Search;

// Looks the query up in the index. The first three members must be set.
Status retrieval_start(Search *search);

// Each of these appends documents that are no candidates yet, with the features that the index
// gives, and with BM25F as their score.

// BM25F's best, in order; perhaps of the specific matches only.
void retrieve_by_words(Search *search, size_t limit, bool specific_only, Candidates *pool);
// BM25F's best among the exact matches.
void retrieve_exact(Search *search, size_t limit, Candidates *pool);
// Those whose stack traces share the most frames with the query's, which includes equal signatures.
void retrieve_by_frames(Search *search, Candidates *pool);
void retrieve_all(Search *search, Candidates *pool);
// Those whose id the query gives.
Status retrieve_named(Search *search, Candidates *pool);

// Sets the features that come from stack traces, on the candidates from `first` on.
Status retrieval_compare_traces(const Search *search, Candidates *pool, size_t first);
// Sets a candidate's `group`, if the request collapses groups.
Status retrieval_find_group(Search *search, Candidate *candidate);
// NULL until then.
static inline const Group *retrieval_group_of(const Search *search, const Candidate *candidate) {
    return candidate->group ? &search->groups.all.items[candidate->group - 1] : NULL;
}
// No further member of the candidate's group is retrieved.
void retrieval_close_group(Search *search, const Candidate *candidate);

// The best by words, and the nearest by vector, for a pool in which every candidate knows its
// group. Each takes only a few members of one group, so that an alert stored a thousand times
// crowds out no other failure.
Status retrieve_groups_by_words(Search *search, size_t limit, Candidates *pool);
Status retrieve_groups_by_vector(Search *search, size_t limit, Candidates *pool);
// The same by words, vector and age at once, for the documents that lead by none of them alone.
Status retrieve_groups_by_blend(Search *search, size_t limit, Candidates *pool);
