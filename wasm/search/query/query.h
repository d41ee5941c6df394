// search/query/query.h: a query's terms, weighed and found in a corpus.
#pragma once
#include "search/query/analysis.h"
#include "search/query/query_term.h"

typedef struct {
    VEC(QueryTerm) terms;  // In order of first appearance.
    float max_score;       // The sum of the weights, of terms unknown to the corpus too.
    size_t specific_count; // Terms that are not generic.
} Query;

// The query borrows from the analysis, and lives in `arena`.
Status query_prepare(Arena *arena, const Corpus *corpus, const Analysis *analysis, Query *query);

// BM25's IDF, in the form that stays positive for a term found in most documents.
float query_idf(float total, float doc_freq);

// Of a term that a single document has.
float query_highest_idf(size_t total);

// The IDF as a share of the highest. A generic term has less.
float query_specificity(Str term, size_t doc_freq, size_t total);

bool query_term_is_in(const Corpus *corpus, const QueryTerm *term, size_t document);

// The heaviest of the query's words that `document` holds, in lower case and in the query's order.
StrList query_shared_words(Arena *arena, const Corpus *corpus, const Query *query, size_t document);

// The same, as typed, those of the title first, and then the heaviest. No word is generic or a part
// of another.
StrList query_telling_words(Arena *arena, const Corpus *corpus, const Query *query,
                            size_t document);

// By weight, the share of the query's terms that `document` holds.
float query_coverage(const Corpus *corpus, const Query *query, size_t document);
