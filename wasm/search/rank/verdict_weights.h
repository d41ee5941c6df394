// search/rank/verdict_weights.h: the fitted numbers of `probability` and `match`.
//
// tests/relevance/fit-ranking.js writes them. A row is X(name, weight with the first hit's vector,
// weight without it), in log-odds. probability_inputs.c defines the inputs.
#pragma once

// clang-format off
#define SAME_INPUTS(X)                                                                             \
    X(ALWAYS, 0.74F, -0.68F)                                                                       \
    X(SMALL, 2.37F, 1.97F)                                                                         \
    X(MIDDLING, -8.37F, -4.83F)                                                                    \
    X(BRIEF, 0.05F, 1.09F)                                                                         \
    X(TINY, -2.59F, -2.98F)                                                                        \
    X(SIMILARITY, 3.03F, 1.36F)                                                                    \
    X(CENTRED_COSINE, 2.21F, 0.00F)                                                                \
    X(BM25, -5.60F, -3.73F)                                                                        \
    X(COVERAGE, 2.02F, 1.67F)                                                                      \
    X(MARGIN, 4.59F, 3.38F)                                                                        \
    X(SMALL_LEAD, 0.76F, 1.63F)                                                                    \
    X(OWN_HOLDS, -0.20F, 1.03F)                                                                    \
    X(QUERY_LACKS, -0.53F, 0.20F)                                                                  \
    X(OWN_LACKS, 0.05F, -1.99F)                                                                    \
    X(BOTH_LACK, -0.33F, -0.72F)                                                                   \
    X(OTHER_LABEL, -1.70F, -1.94F)                                                                 \
    X(SUBSTITUTION, -1.16F, 0.11F)                                                                 \
    X(TRACE, -0.26F, -0.89F)                                                                       \
    X(ALIGNMENT, 0.29F, 1.84F)                                                                     \
    X(OTHER_SIGNATURE, -0.52F, -1.30F)                                                             \
    X(PUBLIC, 2.72F, 1.55F)                                                                        \
    X(PUBLIC_BRIEF, -2.26F, -1.57F)                                                                \
    X(CHANGE, 0.26F, 0.88F)                                                                        \
    X(CHANGE_BM25, -2.08F, -1.94F)                                                                 \
    X(CHANGE_LEAD, 1.99F, 1.69F)                                                                   \
    X(CHANGE_GAP, 3.94F, 3.30F)

#define NEARBY_INPUTS(X)                                                                           \
    X(ALWAYS, -4.07F, 1.27F)                                                                       \
    X(SIZE, -6.46F, -3.26F)                                                                        \
    X(BRIEF, -0.98F, -3.25F)                                                                       \
    X(COSINE, 9.85F, 0.00F)                                                                        \
    X(BEST_COSINE, 10.27F, 0.00F)                                                                  \
    X(COVERAGE, 3.75F, 8.66F)                                                                      \
    X(QUERY_HOLDS, -0.02F, -0.12F)                                                                 \
    X(OWN_HOLDS, -0.10F, 1.47F)                                                                    \
    X(TINY, -2.89F, -7.41F)                                                                        \
    X(EXACT, 2.39F, 2.48F)                                                                         \
    X(PUBLIC, 0.74F, 3.24F)                                                                        \
    X(PUBLIC_MEAN_COSINE, 6.10F, 0.00F)                                                            \
    X(PUBLIC_MASS, -2.34F, -2.34F)                                                                 \
    X(PUBLIC_TINY, -5.07F, -5.44F)                                                                 \
    X(PUBLIC_TINY_HOLDS, 2.78F, -1.39F)                                                            \
    X(PUBLIC_TINY_LACKS, -0.85F, 0.44F)                                                            \
    X(CHANGE, 0.47F, 1.77F)                                                                        \
    X(CHANGE_COVERAGE, 0.39F, -3.21F)
// clang-format on
