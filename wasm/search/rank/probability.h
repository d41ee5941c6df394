// search/rank/probability.h: how likely a list's first hit is to be the same failure.
#pragma once
#include "search/rank/assessment.h"

// From these probabilities up, a match is strong, and a weak one may be the same failure.
#define STRONG_PROBABILITY 0.5
#define POSSIBLE_PROBABILITY 0.2

// From 0.01 to 0.99, in hundredths.
double probability_of(const Assessment *assessment);

// Whether the hits are on the query's topic at all. `is_aside` is as in a SearchRequest.
bool probability_is_nearby(const Assessment *assessment, bool is_aside);
