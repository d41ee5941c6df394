// search/rank/probability_inputs.h: an assessment as the inputs of the verdict's two regressions.
#pragma once
#include "search/rank/assessment.h"
#include "search/rank/verdict_weights.h"

#define AS_SAME_INPUT(name, by_meaning, by_words) SAME_##name,
#define AS_NEARBY_INPUT(name, by_meaning, by_words) NEARBY_##name,
enum { SAME_INPUTS(AS_SAME_INPUT) SAME_INPUT_COUNT };
enum { NEARBY_INPUTS(AS_NEARBY_INPUT) NEARBY_INPUT_COUNT };

typedef struct {
    float same[SAME_INPUT_COUNT];     // For whether the first hit is the same failure.
    float nearby[NEARBY_INPUT_COUNT]; // For whether the hits are on the query's topic at all.
} ProbabilityInputs;

ProbabilityInputs probability_inputs(const Assessment *assessment);
