#include "search/rank/probability.h"

#include <math.h>

#include "base/number.h"
#include "search/rank/probability_inputs.h"
#include "search/rank/ranked_list.h"

#define AS_WEIGHTS(name, by_meaning, by_words) {by_words, by_meaning},
static const float same_weights[SAME_INPUT_COUNT][2] = {SAME_INPUTS(AS_WEIGHTS)};
static const float nearby_weights[NEARBY_INPUT_COUNT][2] = {NEARBY_INPUTS(AS_WEIGHTS)};

static const double least_when_shown = 0.65;
static const double most_when_doubted = 0.4;
// To hide a precedent is worse than to show a stray hit, unless nobody asked for that corpus.
static const double least_nearby = 0.2;
static const double least_nearby_aside = 0.5;
static const double least_nearby_aside_if_short = 0.8;
static const double least_same_aside = 0.05;
static const float telling_cosine = 0.5F;
static const float least_similarity = 0.12F;
// Below this, a match may be one of words that some document holds by chance.
static const double surely_nearby = 0.9;

static double logistic(const float (*weights)[2], const float *inputs, size_t count,
                       bool by_meaning) {
    float log_odds = 0;
    for (size_t i = 0; i < count; i++) log_odds += weights[i][by_meaning] * inputs[i];
    return 1 / (1 + expf(-log_odds));
}

// Each of these says by itself that the failure is the same. But a runtime's handler gives many
// faults one signature, so that is not enough beside another message, or a story of something else.
static bool is_shown_same(const Assessment *assessment, double estimate) {
    const Features *first = &assessment->features;
    bool is_outweighed =
        (first->other_message || assessment->trace_share < 0.5F) && estimate < most_when_doubted;
    return first->named || first->added_test || first->feedback == FEEDBACK_SAME ||
           assessment->is_copy || (first->same_signature && !is_outweighed);
}

// A word or two fit many failures, unless they are all that the document's title says.
static bool is_too_short(const Assessment *assessment) {
    return assessment->specific_terms <= 2 && !assessment->has_identifier &&
           assessment->pair.own.lacked > 0;
}

static bool is_shown_other(const Features *first) {
    return first->feedback == FEEDBACK_OTHER || (first->different_signature && !first->named);
}

// Whoever looks up an identifier or a few keywords wants what holds them. Where meaning cannot be
// compared, one keyword is enough, and so is much of a sentence. Where it can, they must be held
// the more wholly, the more documents there are to hold one by chance.
static bool is_looked_up(const Assessment *assessment) {
    const float much = 0.4F;
    if (assessment->any_exact && !assessment->is_public) return true;
    if (!assessment->any_specific) return false;
    if (!assessment->by_meaning) return assessment->is_keywords || assessment->coverage >= much;
    float breadth = assessment->is_public ? 1 : corpus_largeness(assessment->corpus_size);
    return assessment->is_keywords && assessment->coverage >= much + 0.5F * breadth;
}

bool probability_is_nearby(const Assessment *assessment, bool is_aside) {
    if (is_shown_same(assessment, 1) || assessment->any_judged) return true;
    if (!is_aside && (is_looked_up(assessment) || assessment->best_cosine >= telling_cosine))
        return true;
    if (assessment->by_meaning && assessment->first < least_similarity) return false;
    if (is_aside && probability_of(assessment) < least_same_aside) return false;
    // Common words alone make no hit.
    if (!assessment->by_meaning && !assessment->any_specific && assessment->best_cosine == 0)
        return false;
    double least = !is_aside                  ? least_nearby
                   : is_too_short(assessment) ? least_nearby_aside_if_short
                                              : least_nearby_aside;
    return logistic(nearby_weights, probability_inputs(assessment).nearby, NEARBY_INPUT_COUNT,
                    assessment->by_meaning) >= least;
}

double probability_of(const Assessment *assessment) {
    ProbabilityInputs inputs = probability_inputs(assessment);
    bool by_meaning = assessment->by_meaning;
    double probability = logistic(same_weights, inputs.same, SAME_INPUT_COUNT, by_meaning);
    double nearby = logistic(nearby_weights, inputs.nearby, NEARBY_INPUT_COUNT, by_meaning);
    if (is_shown_same(assessment, probability)) {
        probability = MAX(probability, least_when_shown);
    } else if (nearby < surely_nearby || is_too_short(assessment)) {
        probability = MIN(probability, nearby * most_when_doubted);
    }
    if (is_shown_other(&assessment->features)) probability = MIN(probability, most_when_doubted);
    return number_round(MAX(MIN(probability, 0.99), 0.01), 2);
}
