// search/semantic.c: the `semantic` ranker.
#include "search/rankers.h"
Status rank_semantic(Search *search, Candidates *ranked) { return rank_fused(search, ranked); }
