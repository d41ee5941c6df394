// Robertson and Zaragoza, "The Probabilistic Relevance Framework: BM25 and Beyond", section 3.6:
// each field's count is normalised by its own length and weighted, and their sum saturates once.
#include "search/rank/bm25.h"

#include <limits.h>

static const float body_b = 0.9F;
static const float title_b = 0.9F;

static LengthNorm norm_of(uint64_t total_length, size_t documents, float b) {
    float average = (float)total_length / (float)MAX(documents, 1);
    return (LengthNorm){1 - b, b / MAX(average, 1)};
}

// The body's length in the low half, and the title's in the high one.
static inline int32_t lengths_of(const Segment *segment, size_t document) {
    return load_u16(segment->body_lengths, document) |
           (load_u16(segment->title_lengths, document) & INT16_MAX) << 16;
}

// Both fields' divisors are multiplied through, which leaves one division.
static inline float saturation(LengthNorm title, LengthNorm body, int32_t lengths,
                               unsigned char frequency) {
    float body_divisor = body.base + body.slope * (float)(lengths & UINT16_MAX);
    float title_divisor = title.base + title.slope * (float)(lengths >> 16);
    int in_title = frequency / FREQUENCY_TITLE_UNIT;
    int in_body = frequency % FREQUENCY_TITLE_UNIT;
    float found =
        (float)in_body * title_divisor + BM25_TITLE_WEIGHT * (float)in_title * body_divisor;
    float saturated = found / (found + BM25_K1 * body_divisor * title_divisor);
    return lengths ? saturated : (float)in_body * (1 / (float)FREQUENCY_BODY_MAX);
}

float bm25_saturation(const Bm25 *scores, const Segment *segment, size_t document,
                      unsigned char frequency) {
    return saturation(scores->title, scores->body, lengths_of(segment, document), frequency);
}

static void add_term(const Segment *segment, const Postings *postings, const QueryTerm *term,
                     float weight, Bm25 *scores) {
    enum { RUN = 256 };
    LengthNorm title = scores->title;
    LengthNorm body = scores->body;
    float *normalised = scores->normalised + segment->first;
    unsigned char *support = scores->support + segment->first;
    unsigned added = term->rarity == TERM_RARE ? UCHAR_MAX : term->rarity == TERM_COMMON;
    for (size_t start = 0; start < postings->count; start += RUN) {
        size_t count = MIN(postings->count - start, RUN);
        const char *documents = postings->documents + start * sizeof(uint16_t);
        const unsigned char *frequencies = postings->frequencies + start;
        int32_t lengths[RUN];
        float earned[RUN];
        // Wasm has no gather or scatter, so the arithmetic gets a loop of its own, which the
        // compiler turns into SIMD.
        for (size_t i = 0; i < count; i++) lengths[i] = lengths_of(segment, load_u16(documents, i));
        for (size_t i = 0; i < count; i++)
            earned[i] = weight * saturation(title, body, lengths[i], frequencies[i]);
        for (size_t i = 0; i < count; i++) {
            size_t document = load_u16(documents, i);
            normalised[document] += earned[i];
            support[document] = (unsigned char)MIN(support[document] + added, UCHAR_MAX);
        }
    }
}

static size_t count_with_impacts(const Segment *segment) {
    uint32_t count = 0;
    for (size_t i = 0; i < segment->count; i++) count += segment_has_impacts(segment, i);
    for (size_t i = 0; count && segment->dead.len && i < segment->count; i++)
        count -= segment_is_dead(segment, i) && segment_has_impacts(segment, i);
    return count;
}

Status bm25_score(Arena *arena, const Corpus *corpus, const Query *query, Bm25 *scores) {
    *scores =
        (Bm25){.normalised = arena_zeroed(arena, corpus->count, sizeof(float)),
               .support = arena_zeroed(arena, corpus->count, 1),
               .support_needed = (unsigned char)MIN(query->specific_count / 2 + 1, UCHAR_MAX)};
    if (!scores->normalised || !scores->support) return STATUS_NO_MEMORY;
    uint64_t title_total = 0;
    uint64_t body_total = 0;
    for (size_t i = 0; i < corpus->segment_count; i++) {
        title_total += corpus->segments[i].title_total;
        body_total += corpus->segments[i].body_total;
        scores->impact_count += count_with_impacts(&corpus->segments[i]);
    }
    scores->title = norm_of(title_total, corpus->live_count - scores->impact_count, title_b);
    scores->body = norm_of(body_total, corpus->live_count - scores->impact_count, body_b);
    for (size_t i = 0; i < corpus->segment_count; i++) {
        const Segment *segment = &corpus->segments[i];
        for (size_t j = 0; j < query->terms.len; j++) {
            const QueryTerm *term = &query->terms.items[j];
            add_term(segment, &term->postings[i], term, term->weight / query->max_score, scores);
        }
    }
    return STATUS_OK;
}
