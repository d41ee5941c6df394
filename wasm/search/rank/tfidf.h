// search/rank/tfidf.h: cosine over hashed n-grams, which sees through endings, typos and run-on
// names.
#pragma once
#include "search/query/candidate.h"
#include "search/query/query.h"

// Sets the `ngram_cosine` of each candidate. Grams have no postings, so it reads their term lists.
Status tfidf_score(const Corpus *corpus, const Query *query, Candidates candidates);
