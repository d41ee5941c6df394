#include "search/rank/assessment.h"

#include "base/utf8.h"
#include "search/rank/ranked_list.h"
#include "search/text/words.h"
#include "search/trace/fingerprint.h"

// The hits just below the first may tell of the same failure, so the background starts lower.
enum { FIRST_OF_BACKGROUND = 4 };

// What an unrelated document scores. A small corpus has few hits, so a missing one counts as that.
static const float unrelated_by_meaning = 0.14F;
static const float unrelated_by_words = 0.08F;

static float evidence_of(const Search *search, const Candidate *hit, bool by_meaning) {
    const float least = 0.02F;
    Features features = hit->features;
    float words = frames_blend(search->request.analysis, features, features.bm25);
    return MAX(by_meaning ? hit->evidence : MAX(words, features.feedback ? features.similarity : 0),
               least);
}

// A failure that is on record many times fills the list. Chance never brings as much, so the
// background has a ceiling, which rises with the size of the corpus.
static float background_of(const Search *search, Candidates hits, const Assessment *assessment) {
    float unrelated = assessment->by_meaning ? unrelated_by_meaning : unrelated_by_words;
    float sum = 0;
    for (size_t i = FIRST_OF_BACKGROUND; i < CONFIDENCE_CANDIDATES; i++) {
        sum += i < hits.len ? evidence_of(search, &hits.items[i], assessment->by_meaning)
                            : MIN(unrelated, assessment->first);
    }
    float ceiling = 0.2F + 0.3F * corpus_largeness(assessment->corpus_size);
    return MIN(sum / (CONFIDENCE_CANDIDATES - FIRST_OF_BACKGROUND), ceiling);
}

static uint64_t fingerprint_of(Str title, Str rest) {
    Fingerprint fingerprint = {0};
    fingerprint_add_title(&fingerprint, str_trim(title));
    fingerprint_add(&fingerprint, str_trim(rest));
    return fingerprint_finish(&fingerprint);
}

// Stored, the query would join the document's group. A query of one line is held to the title.
static Status find_copy(const Search *search, uint32_t document, Assessment *assessment) {
    enum { LONGEST_COPY = 8192 };
    Str rest = str_trim(search->request.analysis->text);
    if (rest.len > LONGEST_COPY) return STATUS_OK;
    Str title = str_cut(&rest, '\n');
    Identity identity;
    TRY(corpus_identity(&search->corpus, document, &identity));
    uint64_t asked = fingerprint_of(title, rest);
    assessment->is_copy =
        asked && (asked == identity.fingerprint ||
                  (rest.len == 0 && asked == fingerprint_of(assessment->pair.title, STR(""))));
    return STATUS_OK;
}

static bool is_keywords(Arena *arena, const Analysis *analysis) {
    enum { MOST_TERMS = 8, READ_BYTES = 200 };
    if (analysis->terms.len > MOST_TERMS) return false;
    for (Str rest = unicode_lower(arena, utf8_head(analysis->text, READ_BYTES)); rest.len;) {
        if (word_is_stop(str_cut(&rest, ' '))) return false;
    }
    return true;
}

Status assessment_of(const Search *search, Candidates hits, Assessment *assessment) {
    const Analysis *analysis = search->request.analysis;
    const Corpus *corpus = &search->corpus;
    const Candidate *first = &hits.items[0];
    bool by_meaning = first->features.has_vector;
    float coverage = query_coverage(corpus, &search->query, first->document);
    *assessment = (Assessment){
        .features = first->features,
        .by_meaning = by_meaning,
        .coverage = coverage,
        .mass = coverage * search->query.max_score / query_highest_idf(corpus->live_count),
        .first = evidence_of(search, first, by_meaning),
        .second = hits.len > 1 ? evidence_of(search, &hits.items[1], by_meaning) : 0,
        .corpus_size = corpus->live_count,
        .query_terms = analysis->terms.len,
        .specific_terms = search->query.specific_count,
        .is_keywords = is_keywords(search->arena, analysis),
        .has_identifier = search->exact.focus > 0,
        .trace_share = analysis->trace_share,
        .is_public = search->request.is_public};
    assessment->background = background_of(search, hits, assessment);
    for (size_t i = 0; i < MIN(hits.len, CONFIDENCE_CANDIDATES); i++) {
        Features features = hits.items[i].features;
        float cosine = features.has_vector ? features.cosine : 0;
        assessment->best_cosine = MAX(assessment->best_cosine, cosine);
        if (i > 0) assessment->mean_cosine += cosine / (CONFIDENCE_CANDIDATES - 1);
        assessment->any_specific |= features.specific;
        assessment->any_exact |= features.exact;
        assessment->any_judged |= features.feedback != FEEDBACK_NONE;
    }
    TRY(pair_compare(search->arena, corpus, analysis, &search->query, first->document,
                     &assessment->pair));
    // A commit's label, such as "fix:", names no platform.
    if (first->features.is_change) assessment->pair.other_label = false;
    return find_copy(search, first->document, assessment);
}
