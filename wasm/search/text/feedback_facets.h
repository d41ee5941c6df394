// search/text/feedback_facets.h: the facets by which a query finds the questions that are like it.
//
// They are a bottom-k sketch: the lowest hashes of a text's words, of which alike texts share some.
#pragma once
#include "search/text/document.h"
#include "search/text/likeness.h"

enum { FEEDBACK_SKETCH_WORDS = 8 };

// Every document with feedback has it, so that a corpus without any costs a search one look-up.
#define ANY_FEEDBACK ((Facet){FACET_FEEDBACK, STR("any")})

static inline void feedback_facets_add(Arena *arena, WordSet question, FacetList *facets) {
    Hashes hashes = question.words.len ? question.words : question.numbers;
    for (size_t i = 0; i < MIN(hashes.len, FEEDBACK_SKETCH_WORDS); i++)
        VEC_PUSH(arena, facets, facet_of_hash(arena, FACET_FEEDBACK, hashes.items[i]));
}
