// ingest/git/reversal.h: whether a change undoes an earlier commit.
#pragma once
#include "ingest/git/edits.h"

typedef struct {
    const Edit *source; // Where it undoes the commit's source, if it does.
    const Edit *tests;  // Where it removes what the commit added to the tests, if it does.
    Str test;           // The name of one such test, if it has one.
} Reversal;

// The result points into `change`.
Reversal reversal_find(const Edits *change, const Edits *commit);
