#include "search/rank/probability_inputs.h"

#include <math.h>

#include "search/rank/ranked_list.h"

static const float middling_query_terms = 12;

// Each further term that a title has, or lacks, says less than the one before.
static float damped(float weight, float most) { return sqrtf(MIN(weight, most)); }

ProbabilityInputs probability_inputs(const Assessment *assessment) {
    const Features *features = &assessment->features;
    const Pair *pair = &assessment->pair;
    float small = 1 - corpus_largeness(assessment->corpus_size);
    float brief = middling_query_terms / (middling_query_terms + (float)assessment->query_terms);
    float tiny = 1 / (float)MAX(assessment->specific_terms, 1);
    float change = features->is_change;
    float public = assessment->is_public;
    // The sentence model cannot tell one trace from another, and a log's first line is no title.
    float story = 1 - assessment->trace_share;
    float meaning = assessment->by_meaning;
    float query_holds = story * damped(pair->query.held, 6);
    float own_holds = story * damped(pair->own.held, 6);
    float query_lacks = story * damped(pair->query.lacked, 3);
    float own_lacks = story * damped(pair->own.lacked, 3);
    // A second hit that stands out too is one more record of the failure, and no rival.
    float standing =
        assessment->first + 0.25F * small * MAX(assessment->second - assessment->background, 0);
    float lead = MAX(MIN(logf(standing / assessment->background), 1.5F), -0.5F);
    return (ProbabilityInputs){
        .same = {[SAME_ALWAYS] = 1,
                 [SAME_SMALL] = small,
                 [SAME_MIDDLING] = small * (1 - small),
                 [SAME_BRIEF] = brief,
                 [SAME_TINY] = features->exact && assessment->has_identifier ? 0 : tiny,
                 [SAME_SIMILARITY] = logf(assessment->first),
                 [SAME_CENTRED_COSINE] = meaning * story * features->centred_cosine,
                 [SAME_BM25] = features->bm25,
                 [SAME_COVERAGE] = assessment->coverage,
                 [SAME_MARGIN] = standing - assessment->background,
                 [SAME_SMALL_LEAD] = small * lead,
                 [SAME_OWN_HOLDS] = own_holds,
                 [SAME_QUERY_LACKS] = brief * query_lacks,
                 [SAME_OWN_LACKS] = brief * own_lacks,
                 [SAME_BOTH_LACK] = MIN(query_lacks, own_lacks),
                 [SAME_OTHER_LABEL] = pair->other_label,
                 [SAME_SUBSTITUTION] = pair->substitution * pair->substitution,
                 [SAME_TRACE] = assessment->trace_share,
                 [SAME_ALIGNMENT] = assessment->trace_share * features->alignment,
                 [SAME_OTHER_SIGNATURE] = features->different_signature,
                 [SAME_PUBLIC] = public,
                 [SAME_PUBLIC_BRIEF] = public * brief,
                 [SAME_CHANGE] = change,
                 [SAME_CHANGE_BM25] = change * features->bm25,
                 [SAME_CHANGE_LEAD] = change * lead,
                 // One change fixed it, and its copies are one hit, so here the second is a rival.
                 [SAME_CHANGE_GAP] = change * (1 - assessment->second / assessment->first)},
        .nearby = {[NEARBY_ALWAYS] = 1,
                   [NEARBY_SIZE] = logf((float)MAX(assessment->corpus_size, 1)) / 10,
                   [NEARBY_BRIEF] = brief,
                   [NEARBY_COSINE] = meaning * features->cosine,
                   [NEARBY_BEST_COSINE] = meaning * assessment->best_cosine,
                   [NEARBY_COVERAGE] = assessment->coverage,
                   [NEARBY_QUERY_HOLDS] = query_holds,
                   [NEARBY_OWN_HOLDS] = own_holds,
                   [NEARBY_TINY] = tiny,
                   [NEARBY_EXACT] = features->exact,
                   [NEARBY_PUBLIC] = public,
                   [NEARBY_PUBLIC_MEAN_COSINE] = public * meaning * assessment->mean_cosine,
                   [NEARBY_PUBLIC_MASS] = public * log1pf(assessment->mass),
                   [NEARBY_PUBLIC_TINY] = public * tiny,
                   [NEARBY_PUBLIC_TINY_HOLDS] = public * tiny * query_holds,
                   [NEARBY_PUBLIC_TINY_LACKS] = public * tiny * query_lacks,
                   [NEARBY_CHANGE] = change,
                   [NEARBY_CHANGE_COVERAGE] = change * assessment->coverage}};
}
