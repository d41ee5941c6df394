#include "search/rank/probability.h"

#include <math.h>

#include "base/number.h"
#include "search/rank/probability_inputs.h"

// Evidence lies on one scale for `semantic`, and on another for the rankers by words.
typedef struct {
    float weights[SIGN_COUNT];
    float strong_alone; // A failure that has recurred has no lead, so this much needs none.
    float close_match;  // What a query off the topic, or a short one, must reach.
} Scale;

#define SEMANTIC_WEIGHT(name, semantic, lexical) semantic,
#define LEXICAL_WEIGHT(name, semantic, lexical) lexical,
static const Scale semantic = {{PROBABILITY_INPUTS(SEMANTIC_WEIGHT)}, 0.82F, 0.5F};
static const Scale lexical = {{PROBABILITY_INPUTS(LEXICAL_WEIGHT)}, 0.6F, 0.42F};

static const double most_when_doubted = 0.5;

enum { FEW_TERMS = 12 };
static const float telling_cosine = 0.5F;

// Some document holds a short query's few words by chance, and so leads the others. It must then
// also mean the same; or, where that is not known, match them closely.
static bool may_be_chance(const RankedList *list, const Scale *scale) {
    const Candidate *first = &list->candidates.items[0];
    if (list->query_terms > FEW_TERMS || first->features.exact) return false;
    return first->evidence < scale->close_match &&
           (list->ranking != RANKING_SEMANTIC || first->features.cosine < telling_cosine);
}

static double estimate(const RankedList *list) {
    const Scale *scale = list->ranking == RANKING_SEMANTIC ? &semantic : &lexical;
    ProbabilityInputs inputs = probability_inputs(list);
    float log_odds = 0;
    for (size_t i = 0; i < SIGN_COUNT; i++) log_odds += scale->weights[i] * inputs.values[i];
    double probability = 1 / (1 + expf(-log_odds));
    float best = list->candidates.items[0].evidence;
    if (list->narrow_topic && best < scale->close_match) return probability * most_when_doubted;
    if (may_be_chance(list, scale)) return MIN(probability, most_when_doubted);
    bool has_other_label = list->candidates.items[0].features.terms.other_label > 0;
    return best >= scale->strong_alone && !has_other_label ? MAX(probability, STRONG_PROBABILITY)
                                                           : probability;
}

// A guessed cosine is no evidence. As far as the best candidates lack vectors, and wholly if the
// first does, the list is no surer than its words alone would make it.
static double allow_for_pending(const RankedList *list, double probability) {
    Candidate worded[CONFIDENCE_CANDIDATES];
    size_t count = MIN(list->candidates.len, CONFIDENCE_CANDIDATES);
    double pending = 0;
    for (size_t i = 0; i < count; i++) {
        worded[i] = list->candidates.items[i];
        Features features = worded[i].features;
        if (features.named || features.past_pool) continue;
        worded[i].evidence = features.lexical_similarity;
        if (!features.has_vector) pending += i == 0 ? 1 : 1 / (double)count;
    }
    if (pending == 0) return probability;
    RankedList words = *list;
    words.ranking = RANKING_BM25;
    words.candidates = (Candidates){.items = worded, .len = count};
    double excess = probability - estimate(&words);
    return probability - MIN(pending, 1) * MAX(excess, 0);
}

double probability_of(const RankedList *list) {
    double probability = estimate(list);
    if (list->ranking == RANKING_SEMANTIC) probability = allow_for_pending(list, probability);
    Features first = list->candidates.items[0].features;
    if (first.same_signature || first.added_test || first.feedback == FEEDBACK_SAME)
        probability = MAX(probability, STRONG_PROBABILITY);
    if (first.feedback == FEEDBACK_OTHER || (first.different_signature && !first.named))
        probability = MIN(probability, most_when_doubted);
    return number_round(MAX(MIN(probability, 0.99), 0.01), 2);
}
