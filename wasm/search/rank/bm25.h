// search/rank/bm25.h: BM25F over a title and a body.
#pragma once
#include "search/query/query.h"

// A field's count is divided by `base + slope * length`.
typedef struct {
    float base, slope;
} LengthNorm;

// Indexed by document number; dead documents are scored too.
typedef struct {
    float *normalised; // The BM25F score over the query's max_score: 0 to 1, whatever the query.
    unsigned char *support;
    unsigned char support_needed;
    LengthNorm title, body;
    size_t impact_count; // Of the live documents, those that are indexed by impacts: the changes.
} Bm25;

Status bm25_score(Arena *arena, const Corpus *corpus, const Query *query, Bm25 *scores);

// The part of a term's weight that a segment's document earns with this frequency byte.
float bm25_saturation(const Bm25 *scores, const Segment *segment, size_t document,
                      unsigned char frequency);

// Whether the document shares a rare term with the query, or over half of its specific ones.
static inline bool bm25_is_specific(const Bm25 *scores, size_t document) {
    return scores->support[document] >= scores->support_needed;
}
