// kb/fix/releases.h: which releases have a record's fix, by git's tags or by its tracker.
#pragma once
#include "kb/fix/tags.h"
#include "kb/record/record.h"

typedef struct {
    Str repository; // That holds its commit, if an import has told of its tags.
    Tags tags;      // All of that repository's.
    Tags named;     // The tracker's fix versions.
} Releases;

typedef enum { INCLUSION_UNKNOWN, INCLUSION_NO, INCLUSION_YES } Inclusion;

// The result borrows from the record.
Status releases_of(Transaction *txn, Arena *arena, const Record *record, Releases *releases);

// The first that have the fix, with commas. Tags go before the tracker's word.
Str releases_first(Arena *arena, const Releases *releases);

Inclusion releases_include(const Releases *releases, Str version);
