// search/rank/cosines.h: the features of a pool's candidates that come from sentence vectors.
#pragma once
#include "search/rank/retrieval.h"

// The cosine's part of `similarity`, of which BM25F has the rest.
#define SIMILARITY_COSINE_WEIGHT 0.45F

// Sets `has_vector`, `cosine` and `centred_cosine`. The pool must start with the best by words, and
// know its traces' features.
Status cosines_compare(const Search *search, Candidates pool);

// A guessed cosine is no evidence, so such a document is judged as a lexical ranker would.
static inline bool cosines_is_hit(Features features) {
    const float least_similarity = 0.09F;
    return features.exact ||
           (features.has_vector ? features.similarity >= least_similarity : features.specific);
}
