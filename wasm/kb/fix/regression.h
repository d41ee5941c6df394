// kb/fix/regression.h: when a failure was first fixed, and whether it came back after that.
#pragma once
#include "kb/store/context.h"
#include "search/index/corpus.h"

typedef struct {
    double fixed_at, returned_at; // 0 if it was not, or did not.
} Regression;

// `members` are the documents of one group.
Status regression_find(Transaction *txn, Arena *arena, const Corpus *corpus, DocumentList members,
                       Regression *found);
