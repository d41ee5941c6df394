#include "search/rank/tfidf.h"

#include <limits.h>
#include <math.h>

#include "search/index/grams.h"

// The grams of one text. `counts` is all zero between uses, so it is never cleared whole.
static struct {
    unsigned char counts[GRAM_SPACE];
    uint16_t seen[GRAM_SPACE + 1];
} tally;

// The query's weight for each gram; all zero between uses.
static unsigned char query_weights[GRAM_SPACE];

// Takes how many grams have been seen, and gives how many are after this term.
static size_t count_term(Str term, size_t repeats, size_t seen) {
    uint16_t hashes[GRAMS_PER_TERM];
    for (size_t i = 0, count = grams_of(term, hashes); i < count; i++) {
        size_t found = tally.counts[hashes[i]];
        // Without a branch, which would be mispredicted half of the time.
        tally.seen[seen] = hashes[i];
        seen += found == 0;
        tally.counts[hashes[i]] = (unsigned char)MIN(found + repeats, TERM_LIST_MAX_COUNT);
    }
    return seen;
}

typedef struct {
    const unsigned char *idfs;
    // 1 + ln(count), scaled so that a weight fits a byte for all but the rarest, most repeated
    // grams. In 65,536ths.
    uint32_t factors[TERM_LIST_MAX_COUNT + 1];
    double query_length;
} Scoring;

// Also clears the gram's count.
static inline uint32_t take_weight(const Scoring *scoring, uint16_t gram) {
    uint32_t weight = (scoring->idfs[gram] * scoring->factors[tally.counts[gram]] + 0x8000) >> 16;
    tally.counts[gram] = 0;
    return MIN(weight, UCHAR_MAX);
}

static float cosine_of(const Scoring *scoring, Str terms) {
    size_t seen = 0;
    Str term = {0};
    for (size_t count = 0; (count = term_list_take(&terms, &term));)
        seen = count_term(term, count, seen);
    uint32_t dot = 0;
    uint32_t squares = 0;
    for (size_t i = 0; i < seen; i++) {
        uint32_t weight = take_weight(scoring, tally.seen[i]);
        dot += weight * query_weights[tally.seen[i]];
        squares += weight * weight;
    }
    return dot ? (float)MIN(dot / (sqrt(squares) * scoring->query_length), 1) : 0;
}

static void weigh_query(const Query *query, Scoring *scoring) {
    size_t seen = 0;
    for (size_t i = 0; i < query->terms.len; i++) {
        const QueryTerm *term = &query->terms.items[i];
        if (term->repeats >= 1) seen = count_term(term->term, (size_t)term->repeats, seen);
    }
    uint32_t squares = 0;
    for (size_t i = 0; i < seen; i++) {
        uint32_t weight = take_weight(scoring, tally.seen[i]);
        query_weights[tally.seen[i]] = (unsigned char)weight;
        squares += weight * weight;
    }
    scoring->query_length = sqrt(squares);
}

Status tfidf_score(const Corpus *corpus, const Query *query, Candidates candidates) {
    if (candidates.len == 0) return STATUS_OK;
    Str idfs = {0};
    TRY(corpus->read_gram_idfs(corpus, &idfs));
    if (idfs.len != GRAM_SPACE) return STATUS_DAMAGED;
    Scoring scoring = {.idfs = (const unsigned char *)idfs.ptr};
    for (size_t count = 1; count < COUNT_OF(scoring.factors); count++)
        scoring.factors[count] = (uint32_t)((1 + logf((float)count)) * 0x10000 / 3);
    weigh_query(query, &scoring);
    Status status = STATUS_OK;
    CacheMark mark = cache_mark(corpus->cache);
    for (size_t i = 0; status == STATUS_OK && i < candidates.len; i++) {
        Stored stored;
        status = corpus_stored(corpus, candidates.items[i].document, &stored);
        if (status == STATUS_OK)
            candidates.items[i].features.ngram_cosine = cosine_of(&scoring, stored.terms);
        cache_release(mark);
    }
    memset(query_weights, 0, sizeof query_weights);
    return status;
}
