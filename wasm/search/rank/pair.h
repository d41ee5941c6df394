// search/rank/pair.h: what a query and one document agree on, and where they contradict each other.
//
// A title says what a report is about, while its steps and its sample code are often copied from a
// sibling. So each side's title is held against the other's whole text.
#pragma once
#include "search/query/query.h"

// From this share up, two titles are told apart by the stretch that is swapped.
#define LEAST_SUBSTITUTION 0.5F

// Of the terms of one side's title. A term weighs 1 if a single document has it, and less if more
// do.
typedef struct {
    float held, lacked; // The weights of those that the other text has, and of the rest.
    Str lacked_word;    // The one that tells the sides apart best; or empty.
} TitleCover;

typedef struct {
    TitleCover query, own;
    // The titles run alike but for one stretch, as "the width test fails" and "the height test
    // fails" do. It is the share of their words that lies outside it, and otherwise 0.
    float substitution;
    bool other_label; // Both open with a label, such as "iOS:", that the other's title lacks.
    Str title;        // The document's.
} Pair;

// `*pair` lives in `arena`. Fails as reading the corpus does.
Status pair_compare(Arena *arena, const Corpus *corpus, const Analysis *analysis,
                    const Query *query, size_t document, Pair *pair);
