#include "search/rank/score_inputs.h"

#include <math.h>

#include "search/rank/ranked_list.h"

static const float middling_query_terms = 20;
static const float largest_group = 20;
// Among so many of the newest documents, age matters little.
static const float recent_documents = 200;
// Between these two similarities, age ceases to count against a document, except to break a tie.
static const float alike = 0.5F;
static const float same_story = 0.75F;
static const float least_ageing = 0.1F;

// A failure is as recent as its last report.
static float age_of(const Search *search, const Candidate *candidate) {
    const Group *group = retrieval_group_of(search, candidate);
    uint32_t newer = recency_newer(&search->recency, candidate->document);
    for (size_t i = 0; group && i < group->count; i++) {
        uint32_t member = group_member(&search->groups, group, i);
        newer = MIN(newer, recency_newer(&search->recency, member));
    }
    return log1pf((float)newer / recent_documents);
}

static float ageing_of(const Features *features) {
    if (features->same_signature) return least_ageing;
    float ageing = (same_story - features->similarity) / (same_story - alike);
    return MAX(MIN(ageing, 1), least_ageing);
}

ScoreInputs score_inputs(const Search *search, const Candidate *candidate) {
    const Features *features = &candidate->features;
    const Analysis *analysis = search->request.analysis;
    const Group *group = retrieval_group_of(search, candidate);
    // In a large corpus every candidate is on the query's topic, so what sets one apart counts.
    float large = corpus_largeness(search->corpus.live_count - search->bm25.impact_count);
    // The sentence model cannot tell one stack trace from another.
    float story = 1 - analysis->trace_share;
    float terms = (float)analysis->terms.len;
    return (ScoreInputs){{
        [INPUT_SMALL_COSINE] = (1 - large) * story * features->cosine,
        [INPUT_SMALL_BM25] = (1 - large) * features->bm25,
        [INPUT_COSINE] = large * story * features->cosine,
        [INPUT_CENTRED_COSINE] = large * story * features->centred_cosine,
        [INPUT_DISTINCT_TERMS] = large * sqrtf(features->terms.distinct),
        [INPUT_QUERY_TITLE] = large * story * features->terms.query_title,
        [INPUT_OWN_TITLE] = large * story * features->terms.own_title,
        [INPUT_OTHER_LABEL] = large * story * features->terms.other_label,
        [INPUT_LENGTH] =
            large * terms / (terms + middling_query_terms) * log1pf(features->terms.length),
        [INPUT_ALIGNMENT] = analysis->trace_share * analysis->trace_share * features->alignment,
        [INPUT_AGE] = ageing_of(features) * age_of(search, candidate),
        [INPUT_GROUP_SIZE] = group ? logf(MIN((float)group->count, largest_group)) : 0,
    }};
}
