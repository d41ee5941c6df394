// search/query/candidate.h: a document under consideration, and the best ones so far.
#pragma once
#include "search/index/corpus.h"

// How a document's terms meet a query's. All but the length lie between 0 and 1.
typedef struct {
    // BM25F, in which a term weighs more if it is often in titles, and if few candidates have it.
    float distinct;
    float query_title; // By weight, the share of the query's first line that the document holds.
    float own_title;   // The share of its title that the query holds.
    float other_label; // The share of the query's label that its title lacks.
    float length;      // Of its body, in terms.
} TermFeatures;

// What callers said of a document, for a question like this one.
typedef enum {
    FEEDBACK_NONE,
    FEEDBACK_ALIKE, // It was the same failure, for a question that shares half of the words.
    FEEDBACK_SAME,  // So it was for a near copy.
    FEEDBACK_OTHER, // It was another failure, for a near copy.
} Feedback;

// What is known of a document for one query. A ranker fills in those that it uses.
typedef struct {
    float bm25;           // Normalised, from 0 to 1.
    float cosine;         // Of the sentence vectors. Without `has_vector` it is a guess.
    float centred_cosine; // The same, less what all the candidates have in common.
    TermFeatures terms;
    float similarity;         // A fixed blend of `bm25`, `cosine` and `alignment`, from 0 to 1.
    float lexical_similarity; // The same without `cosine`.
    float ngram_cosine;       // Of the n-gram profiles.
    float alignment;          // Of the frames of its stack trace with the query's, from 0 to 1.
    bool has_trace;           // Both it and the query have one.
    bool different_signature; // So they do, and the root exceptions or own top frames differ.
    uint8_t matched_trace;    // The place among the query's traces of one with an equal signature.
    bool other_message;       // That trace tells of its exception in other words.
    bool has_vector;
    bool specific;       // It shares a rare term with the query, or most of the specific ones.
    bool exact;          // It holds an exact rare identifier, or has an equal signature.
    bool same_signature; // The latter.
    bool is_change;
    bool added_test; // It is the one change that added a test which fails in the query.
    bool named;      // The query gives its id.
    Feedback feedback;
} Features;

typedef struct {
    uint32_t document, key;
    float order;    // Higher comes first. Ties go by `evidence`, `tiebreak` and `key`.
    float evidence; // 0 to 1, comparable across queries.
    float score;    // As the caller sees it.
    Features features;
    // With `collapse`, its group's place in the search's Groups + 1; 0 while that is unknown.
    uint32_t group;
    uint32_t tiebreak;
} Candidate;

Candidate candidate_of(const Corpus *corpus, size_t document, float order);

typedef VEC(Candidate) Candidates;

// NULL if the list does not hold the document.
static inline Candidate *candidate_in(Candidates list, uint32_t document) {
    for (size_t i = 0; i < list.len; i++) {
        if (list.items[i].document == document) return &list.items[i];
    }
    return NULL;
}

// Keeps the best `limit` of those offered. Start from `{.arena = arena, .limit = limit}`.
typedef struct {
    Arena *arena;
    size_t limit;
    Candidates heap; // The worst is first.
} TopK;

// A quick test before the cost of making a candidate.
static inline bool top_k_may_take(const TopK *list, float order) {
    return list->heap.len < list->limit || (list->heap.len && order >= list->heap.items[0].order);
}

void top_k_offer(TopK *list, Candidate candidate);
// Best first.
Candidates top_k_finish(TopK *list);
void candidates_sort(Arena *arena, Candidate *candidates, size_t count);
