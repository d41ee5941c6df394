// Robertson and Zaragoza, "The Probabilistic Relevance Framework: BM25 and Beyond", section 3.6:
// each field's count is normalised by its own length and weighted, and their sum saturates once.
#include "search/bm25.h"

#include <limits.h>

static const float k1 = 2.0F;
static const float body_b = 0.9F;
static const float title_b = 0.9F;
static const float title_weight = 3.0F;

// A field's count is divided by `base + slope * length`.
typedef struct {
    float base, slope;
} Norm;

static Norm norm_of(uint64_t total_length, size_t documents, float b) {
    float average = (float)total_length / (float)MAX(documents, 1);
    return (Norm){1 - b, b / MAX(average, 1)};
}

static void add_term(const Segment *segment, const Postings *postings, float weight, Norm title,
                     Norm body, float *restrict shares) {
    const char *documents = postings->documents;
    const unsigned char *frequencies = postings->frequencies;
    const char *body_lengths = segment->body_lengths;
    for (size_t i = 0, count = postings->count; i < count; i++) {
        size_t document = load_u16(documents, i);
        int in_title = frequencies[i] / FREQUENCY_TITLE_UNIT;
        // The body's divisor is multiplied through, which saves most postings a division.
        float divisor = body.base + body.slope * (float)load_u16(body_lengths, document);
        float found = (float)(frequencies[i] % FREQUENCY_TITLE_UNIT);
        if (in_title) {
            float length = (float)load_u16(segment->title_lengths, document);
            found += divisor * title_weight * (float)in_title / (title.base + title.slope * length);
        }
        shares[document] += weight * found / (found + k1 * divisor);
    }
}

static void add_support(const Postings *postings, Rarity rarity, unsigned char *restrict support) {
    const char *documents = postings->documents;
    for (size_t i = 0, count = postings->count; rarity != TERM_GENERIC && i < count; i++) {
        unsigned char *held = &support[load_u16(documents, i)];
        *held = rarity == TERM_RARE || *held == UCHAR_MAX ? UCHAR_MAX : (unsigned char)(*held + 1);
    }
}

Status bm25_score(Arena *arena, const Corpus *corpus, const Query *query, Bm25 *scores) {
    *scores =
        (Bm25){.shares = arena_zeroed(arena, corpus->count, sizeof(float)),
               .support = arena_zeroed(arena, corpus->count, 1),
               .support_needed = (unsigned char)MIN(query->specific_count / 2 + 1, UCHAR_MAX)};
    if (!scores->shares || !scores->support) return STATUS_NO_MEMORY;
    uint64_t title_total = 0;
    uint64_t body_total = 0;
    for (size_t i = 0; i < corpus->segment_count; i++) {
        title_total += corpus->segments[i].title_total;
        body_total += corpus->segments[i].body_total;
    }
    Norm title = norm_of(title_total, corpus->live_count, title_b);
    Norm body = norm_of(body_total, corpus->live_count, body_b);
    for (size_t i = 0; i < corpus->segment_count; i++) {
        const Segment *segment = &corpus->segments[i];
        for (size_t j = 0; j < query->terms.len; j++) {
            const QueryTerm *term = &query->terms.items[j];
            add_term(segment, &term->postings[i], term->weight / query->ceiling, title, body,
                     scores->shares + segment->first);
            add_support(&term->postings[i], term->rarity, scores->support + segment->first);
        }
    }
    return STATUS_OK;
}
