#include "search/query/query.h"

#include <limits.h>
#include <math.h>

#include "base/sort.h"
#include "base/strset.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "search/index/corpus.h"
#include "search/query/budget.h"
#include "search/query/candidate.h"
#include "search/text/words.h"

enum { SHORTEST_STEM = 5, LONGEST_ENDING = 3 };
// Logs fill a dictionary with ids. A word that is worth suggesting is in the first segments too.
enum { MOST_TERMS_TRIED = 200000 };

// One letter added, dropped or changed, or two neighbours swapped.
static bool one_typo_apart(Str a, Str b) {
    size_t same = 0;
    while (same < a.len && same < b.len && a.ptr[same] == b.ptr[same]) same++;
    a = str_skip(a, same);
    b = str_skip(b, same);
    if (a.len != b.len) return str_equal(str_skip(a, a.len > b.len), str_skip(b, b.len > a.len));
    if (str_equal(str_skip(a, 1), str_skip(b, 1))) return true;
    return a.len >= 2 && a.ptr[0] == b.ptr[1] && a.ptr[1] == b.ptr[0] &&
           str_equal(str_skip(a, 2), str_skip(b, 2));
}

// A typo in a word's ending keeps the stemmer from removing it: "injecton" stays whole.
static bool could_mean(Str stem, Str term) {
    if (term.len < SHORTEST_STEM || term.len > stem.len + 1 ||
        term.len + LONGEST_ENDING < stem.len) {
        return false;
    }
    return str_starts_with(stem, term) || one_typo_apart(stem, term);
}

// Looks among the terms with the same first letter for the commonest that is one typo from `stem`,
// or that `stem` extends by a garbled ending. Leaves `*meant` empty when there is none.
static Status spelling_suggest(Arena *arena, const Corpus *corpus, Str stem, Str *meant) {
    *meant = STR("");
    if (stem.len < SHORTEST_STEM) return STATUS_OK;
    StrSet near = {.arena = arena};
    CacheMark mark = cache_mark(corpus->cache);
    for (size_t i = 0, tried = 0; i < corpus->segment_count && tried < MOST_TERMS_TRIED; i++) {
        TermCursor cursor;
        TRY(cursor_start(&cursor, &corpus->segments[i], str_head(stem, 1)));
        for (; !cursor.done; tried++) {
            if (could_mean(stem, cursor.term)) strset_add(&near, cursor.term);
            TRY(cursor_next(&cursor));
        }
        cache_release(mark);
    }
    for (size_t i = 0, most = 0; i < near.keys.len; i++) {
        Str term = near.keys.items[i];
        size_t doc_freq = 0;
        TRY(corpus_doc_freq(corpus, term, &doc_freq));
        if (doc_freq > most || (most && doc_freq == most && str_compare(term, *meant) < 0))
            *meant = term;
        most = MAX(most, doc_freq);
    }
    return arena_status(arena);
}

enum {
    // A corpus of a few documents says little about how rare a word is, so it is weighed as if it
    // were part of one this large, in whose other documents only generic words appear.
    SMALLEST_CORPUS = 50,
    // In a longer query the other words outweigh a typo, and unknown words are mostly names.
    SPELLING_MAX_TERMS = 32,
    SPELLING_MAX_WORDS = 6,
    SPELLING_SHORTEST_WORD = 6,
    KEPT_TERMS = 32,
    SMALLEST_PRUNED_CORPUS = 500, // A smaller one knows too little of which terms are common.
    SHARED_WORDS_MAX = 24,
    SHOWN_WORD_BYTES = 120,
    // An identifier from a log's routine lines counts only if so few documents hold it.
    ROUTINE_MAX_DOC_FREQ = 3,
    // A document that has more of them holds another log of the same program, or the same form.
    ROUTINE_MAX_SHARED = 3,
};
static const float generic_fraction = 0.3F;
static const float guess_discount = 0.7F;

static bool may_be_misspelt(const QueryTerm *term) {
    if (term->doc_freq || term->word.len < SPELLING_SHORTEST_WORD) return false;
    for (size_t i = 0; i < term->term.len; i++) {
        if (!ascii_is_lower(term->term.ptr[i])) return false;
    }
    return !word_is_generic(term->term);
}

float query_idf(float total, float doc_freq) {
    return logf(1 + (total - doc_freq + 0.5F) / (doc_freq + 0.5F));
}

// Of a term that `doc_freq` of `total` documents have, and that the query repeats so often.
static float query_weight(float total, float doc_freq, float repeats) {
    // Queries are whole tickets, so repeats matter; this is BM25's k3 = 8. Past that many, a term
    // is a package's name in a pasted trace.
    repeats = MIN(repeats, 8);
    return query_idf(total, doc_freq) * 9 * repeats / (repeats + 8);
}

static void weigh(const Corpus *corpus, QueryTerm *term, bool guessed) {
    // A lone letter or a small number turns up anywhere.
    bool trivial =
        term->term.len == 1 || (term->term.len == 2 && ascii_is_digit(term->term.ptr[0]) &&
                                ascii_is_digit(term->term.ptr[1]));
    bool generic = trivial || word_is_generic(term->term);
    float total = (float)MAX(corpus->live_count, SMALLEST_CORPUS);
    float doc_freq = (float)term->doc_freq;
    term->rarity = generic                           ? TERM_GENERIC
                   : guessed || doc_freq > total / 4 ? TERM_COMMON
                                                     : TERM_RARE;
    if (generic) doc_freq += generic_fraction * (total - (float)corpus->live_count);
    term->weight = query_weight(total, doc_freq, term->repeats) * (guessed ? guess_discount : 1);
}

float query_highest_idf(size_t total) { return query_idf((float)MAX(total, SMALLEST_CORPUS), 1); }

float query_specificity(Str term, size_t doc_freq, size_t total) {
    float documents = (float)MAX(total, SMALLEST_CORPUS);
    float specificity = query_idf(documents, (float)MAX(doc_freq, 1)) / query_highest_idf(total);
    return word_is_generic(term) ? generic_fraction * specificity : specificity;
}

// The most that a term can weigh, by the largest segment's dictionary alone. It is infinite if the
// term may be in no document at all.
static Status weight_bound(const Corpus *corpus, const QueryTerm *term, float *bound) {
    const Segment *largest = corpus_largest_segment(corpus);
    size_t dead = largest->count - largest->live_count;
    PostingsPlace place;
    CacheMark mark = cache_mark(corpus->cache);
    TRY(segment_locate(largest, term->term, &place));
    cache_release(mark);
    *bound = place.count > dead ? query_weight((float)corpus->live_count,
                                               (float)(place.count - dead), term->repeats)
                                : INFINITY;
    return STATUS_OK;
}

// Clears the `repeats` of a long query's lightest terms. They have the longest postings, each costs
// rows in every segment, and together they add more noise than evidence. A term that cannot be
// among the heaviest is never counted exactly.
static Status prune(Arena *arena, const Corpus *corpus, QueryTerm *terms, size_t count) {
    if (count <= KEPT_TERMS || corpus->live_count < SMALLEST_PRUNED_CORPUS) return STATUS_OK;
    SCRATCH(scratch, arena);
    Candidates bounds = {0};
    bool *kept = arena_zeroed(&scratch, count, sizeof *kept);
    if (!kept) return STATUS_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        Candidate bound = {.key = i};
        TRY(weight_bound(corpus, &terms[i], &bound.order));
        VEC_PUSH(&scratch, &bounds, bound);
    }
    candidates_sort(&scratch, bounds.items, bounds.len);
    TopK heaviest = {.arena = &scratch, .limit = KEPT_TERMS};
    for (size_t i = 0; i < bounds.len && top_k_may_take(&heaviest, bounds.items[i].order); i++) {
        uint32_t at = bounds.items[i].key;
        size_t doc_freq = 0;
        TRY(corpus_doc_freq(corpus, terms[at].term, &doc_freq));
        kept[at] = doc_freq == 0; // It is rare.
        float weight = query_weight((float)corpus->live_count, (float)doc_freq, terms[at].repeats);
        if (doc_freq) top_k_offer(&heaviest, (Candidate){.key = at, .order = weight});
    }
    for (size_t i = 0; i < heaviest.heap.len; i++) {
        Candidate term = heaviest.heap.items[i];
        terms[term.key].weight = term.order;
        kept[term.key] = true;
    }
    for (size_t i = 0; i < count; i++) {
        if (!kept[i] && !terms[i].in_label) terms[i].repeats = 0;
    }
    return arena_status(arena);
}

// Counts `term` for each document that has it, and gives the highest of their counts.
static size_t count_for_documents(const Corpus *corpus, const QueryTerm *term, size_t step,
                                  unsigned char *counts) {
    size_t most = 0;
    for (size_t i = 0; i < corpus->segment_count; i++) {
        const Segment *segment = &corpus->segments[i];
        for (size_t j = 0; j < term->postings[i].count; j++) {
            size_t document = load_u16(term->postings[i].documents, j);
            if (segment_is_dead(segment, document)) continue;
            unsigned char *count = &counts[segment->first + document];
            *count = (unsigned char)MIN(*count + step, UCHAR_MAX);
            most = MAX(most, *count);
        }
    }
    return most;
}

// Of the terms from `first` on, which come from routine lines, drops those that one document has
// too many of.
static Status drop_shared_routine(Arena *arena, const Corpus *corpus, size_t first, Query *query) {
    if (query->terms.len - first <= ROUTINE_MAX_SHARED) return STATUS_OK;
    unsigned char *counts = arena_zeroed(arena, corpus->count, 1);
    if (!counts) return STATUS_NO_MEMORY;
    QueryTerm *terms = query->terms.items;
    for (size_t i = first; i < query->terms.len; i++)
        count_for_documents(corpus, &terms[i], 1, counts);
    size_t kept = first;
    for (size_t i = first; i < query->terms.len; i++) {
        if (count_for_documents(corpus, &terms[i], 0, counts) <= ROUTINE_MAX_SHARED)
            terms[kept++] = terms[i];
    }
    query->terms.len = kept;
    return STATUS_OK;
}

Status query_prepare(Arena *arena, const Corpus *corpus, const Analysis *analysis, Query *query) {
    *query = (Query){0};
    size_t salient_count = analysis->salient_count;
    for (size_t i = 0; i < analysis->terms.len; i++) {
        AnalysedTerm from = analysis->terms.items[i];
        VEC_PUSH(arena, &query->terms,
                 (QueryTerm){.term = from.term,
                             .word = from.word,
                             .repeats = from.repeats,
                             .is_identifier = from.is_identifier,
                             .in_title = i < analysis->title_count,
                             .in_label = i < analysis->label_count});
    }
    TRY(arena_status(arena));

    TRY(prune(arena, corpus, query->terms.items, MIN(salient_count, query->terms.len)));
    size_t postings_left = BUDGET_POSTINGS;
    TRY(budget_limit_terms(arena, corpus, query->terms.items, query->terms.len));
    TRY(budget_look_up(arena, corpus, query->terms.items, query->terms.len, &postings_left));
    size_t guesses_left = salient_count <= SPELLING_MAX_TERMS ? SPELLING_MAX_WORDS : 0;
    size_t kept = 0;
    size_t kept_salient = 0;
    for (size_t i = 0; i < query->terms.len; i++) {
        QueryTerm *term = &query->terms.items[i];
        if (term->repeats == 0) continue;
        bool rare = term->doc_freq > 0 && term->doc_freq <= ROUTINE_MAX_DOC_FREQ;
        if (i >= salient_count && !rare) continue;
        Str meant = {0};
        if (guesses_left && may_be_misspelt(term)) {
            guesses_left--;
            TRY(spelling_suggest(arena, corpus, term->term, &meant));
        }
        if (meant.len) {
            term->term = meant;
            TRY(budget_look_up(arena, corpus, term, 1, &postings_left));
            if (term->repeats == 0) continue;
        }
        weigh(corpus, term, meant.len > 0);
        query->terms.items[kept++] = *term;
        kept_salient += i < salient_count;
    }
    query->terms.len = kept;
    TRY(drop_shared_routine(arena, corpus, kept_salient, query));
    for (size_t i = 0; i < query->terms.len; i++) {
        query->max_score += query->terms.items[i].weight;
        query->specific_count += query->terms.items[i].rarity != TERM_GENERIC;
    }
    return STATUS_OK;
}

bool query_term_is_in(const Corpus *corpus, const QueryTerm *term, size_t document) {
    const Segment *segment = corpus_segment_of(corpus, document);
    return postings_frequency(&term->postings[segment - corpus->segments],
                              document - segment->first);
}

float query_coverage(const Corpus *corpus, const Query *query, size_t document) {
    float held = 0;
    for (size_t i = 0; i < query->terms.len; i++) {
        const QueryTerm *term = &query->terms.items[i];
        if (query_term_is_in(corpus, term, document)) held += term->weight;
    }
    return held > 0 ? held / query->max_score : 0;
}

typedef struct {
    const QueryTerm *term;
} Shared;

static int heaviest_first(const void *left, const void *right) {
    return ORDER(((const Shared *)right)->term->weight, ((const Shared *)left)->term->weight);
}

static int earliest_first(const void *left, const void *right) {
    return ORDER(((const Shared *)left)->term, ((const Shared *)right)->term);
}

typedef VEC(Shared) SharedTerms;

static SharedTerms shared_terms(Arena *arena, const Corpus *corpus, const Query *query,
                                size_t document) {
    SharedTerms shared = {0};
    for (size_t i = 0; i < query->terms.len; i++) {
        const QueryTerm *term = &query->terms.items[i];
        if (query_term_is_in(corpus, term, document)) VEC_PUSH(arena, &shared, (Shared){term});
    }
    return shared;
}

static int title_first(const void *left, const void *right) {
    int order =
        ORDER(((const Shared *)right)->term->in_title, ((const Shared *)left)->term->in_title);
    return order ? order : heaviest_first(left, right);
}

static bool overlap(Str a, Str b) { return a.ptr < b.ptr + b.len && b.ptr < a.ptr + a.len; }

StrList query_telling_words(Arena *arena, const Corpus *corpus, const Query *query,
                            size_t document) {
    SharedTerms shared = shared_terms(arena, corpus, query, document);
    sort_items(arena, shared.items, shared.len, sizeof(Shared), title_first);
    StrList words = {0};
    for (size_t i = 0; i < shared.len && words.len < SHARED_WORDS_MAX; i++) {
        const QueryTerm *term = shared.items[i].term;
        bool tells = term->rarity != TERM_GENERIC;
        for (size_t j = 0; j < words.len; j++) {
            if (!overlap(words.items[j], term->word)) continue;
            if (tells && term->word.len > words.items[j].len) words.items[j] = term->word;
            tells = false;
        }
        if (tells) VEC_PUSH(arena, &words, term->word);
    }
    return words;
}

StrList query_shared_words(Arena *arena, const Corpus *corpus, const Query *query,
                           size_t document) {
    SharedTerms shared = shared_terms(arena, corpus, query, document);
    if (shared.len > SHARED_WORDS_MAX) {
        sort_items(arena, shared.items, shared.len, sizeof(Shared), heaviest_first);
        shared.len = SHARED_WORDS_MAX;
        sort_items(arena, shared.items, shared.len, sizeof(Shared), earliest_first);
    }
    StrList words = {0};
    for (size_t i = 0; i < shared.len; i++) {
        Str word = utf8_shorten(arena, shared.items[i].term->word, SHOWN_WORD_BYTES);
        VEC_PUSH(arena, &words, unicode_lower(arena, word));
    }
    return words;
}
