// search/rank/rankers.h: the third stage of a search: the ways to score a pool of candidates.
#pragma once
#include "search/rank/retrieval.h"

typedef struct {
    // Says which of retrieval.h's legs make the pool.
    Status (*retrieve)(Search *search, Candidates *pool);
    // Leaves the hits, best first, with `evidence` and `score` set. `*continues` says whether the
    // documents outside the pool may follow them, in the order of their words.
    Status (*score)(Search *search, Candidates *pool, bool *continues);
    // Optional, for a ranker with tokens of its own: the query's that a document shares.
    Status (*shared_words)(const Search *search, uint32_t key, StrList *words);
    // It restates a replaced server's ranker, whose callers expect the same results.
    bool is_restated;
} Ranker;

extern const Ranker semantic_ranker; // semantic.c
extern const Ranker bm25_ranker;     // lexical.c, as are the rest.
extern const Ranker fused_ranker;    // `hybrid`.
extern const Ranker tfidf_ranker;
extern const Ranker classic_ranker; // `weighted` and `overlap`.
