// search/rank/weights.h: the fitted numbers of the learned score.
//
// tests/relevance/fit-ranking.js writes them, from the labelled sets that docs/ranking.md lists.
#pragma once

// X(name, prior, weight), in log-odds. The prior is set by judgement, and the fit leans towards it.
// score_inputs.c defines the inputs.
// clang-format off
#define SCORE_INPUTS(X)                                                                            \
    X(SMALL_COSINE, 15.00F, 25.56F)                                                                \
    X(SMALL_BM25, 18.00F, 17.57F)                                                                  \
    X(COSINE, 6.00F, 6.18F)                                                                        \
    X(CENTRED_COSINE, 4.00F, 4.53F)                                                                \
    X(DISTINCT_TERMS, 10.00F, 8.82F)                                                               \
    X(QUERY_TITLE, 1.00F, 0.91F)                                                                   \
    X(OWN_TITLE, 0.50F, 0.38F)                                                                     \
    X(OTHER_LABEL, -0.70F, -0.74F)                                                                 \
    X(LENGTH, 0.00F, -0.23F)                                                                       \
    X(ALIGNMENT, 8.00F, 9.11F)                                                                     \
    X(AGE, -0.70F, -0.98F)                                                                         \
    X(GROUP_SIZE, 0.40F, 0.15F)
// clang-format on
