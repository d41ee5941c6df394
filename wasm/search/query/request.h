// search/query/request.h: what a caller asks of a search.
#pragma once
#include "search/index/corpus.h"
#include "search/query/analysis.h"

// X(constant, name)
#define RANKINGS(X)                                                                                \
    X(RANKING_SEMANTIC, "semantic")                                                                \
    X(RANKING_HYBRID, "hybrid")                                                                    \
    X(RANKING_BM25, "bm25")                                                                        \
    X(RANKING_TFIDF, "tfidf")                                                                      \
    X(RANKING_WEIGHTED, "weighted")                                                                \
    X(RANKING_OVERLAP, "overlap")

#define AS_RANKING(constant, name) constant,
typedef enum { RANKINGS(AS_RANKING) RANKING_COUNT } Ranking;

// Reciprocal rank fusion: a candidate earns weight / (rrf_k + rank) from each of the two legs.
typedef struct {
    double rrf_k;
    double gram_weight, word_weight;
    size_t pool; // How many of BM25F's best are rescored by n-grams. The rest keep BM25F's order.
} Fusion;

#define FUSION_DEFAULTS {.rrf_k = 60, .gram_weight = 1, .word_weight = 1, .pool = 40}

enum { QUERY_MAX_BYTES = 100000 };

typedef struct {
    const Analysis *analysis;
    Ranking ranking;
    Str vector;    // Of the embedding input. Without one, `hybrid` answers for `semantic`.
    Filter filter; // It applies before any cut-off, and also to the members of groups.
    // For a replay: a bitset of the only documents that exist yet. NULL for all.
    const char *existing;
    bool collapse;       // A group of duplicates makes one hit.
    bool prefers_recent; // A failure is likelier to be a recent one again than an old one.
    bool heeds_feedback; // See search/rank/feedback.h.
    size_t offset, limit;
    bool precedents_only; // Sharing only common words makes no hit.
    bool is_aside;        // The caller did not ask for this corpus by name.
    bool is_public;       // The documents tell of other people's failures.
    Fusion fusion;
} SearchRequest;
