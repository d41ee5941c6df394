// search/rank/assessment.h: all that speaks for and against a list's first hit being the same
// failure.
#pragma once
#include "search/rank/pair.h"
#include "search/rank/retrieval.h"

typedef struct {
    // Of the first hit. Without `by_meaning` its vector is missing or unused, so words alone count.
    Features features;
    bool by_meaning;
    Pair pair;
    float coverage; // By weight, the share of the query's terms that it holds.
    float mass;     // Those terms' weight, where a term that no other document has weighs 1.
    bool is_copy;   // It says what the query says, but for numbers, ids and times.

    // On one scale from 0 to 1: the first hit, the second, and the hits that chance brings.
    float first, second, background;

    // Of the leading hits together.
    float best_cosine, mean_cosine; // The mean is of all but the first.
    bool any_specific, any_exact, any_judged;

    size_t corpus_size, query_terms, specific_terms;
    bool is_keywords;    // The query is a few words, and no sentence.
    bool has_identifier; // The query is little but rare identifiers.
    float trace_share;
    bool is_public;
} Assessment;

// `hits` are the scored ones, best first, and there must be one. Fails as reading the corpus does.
Status assessment_of(const Search *search, Candidates hits, Assessment *assessment);
