// kb/fix/releases.h: which releases have a record's fix, by git's tags or by its tracker.
#pragma once
#include "kb/fix/present.h"
#include "kb/fix/tags.h"

typedef struct {
    Tags tags;  // All those of the repository that holds its commit.
    Tags named; // The tracker's fix versions.
} Releases;

typedef enum { INCLUSION_UNKNOWN, INCLUSION_NO, INCLUSION_YES } Inclusion;

// The result borrows from the fix.
Status releases_of(Transaction *txn, Arena *arena, const PresentFix *fix, Releases *releases);

// The first that have the fix, with commas. Tags go before the tracker's word.
Str releases_first(Arena *arena, const Releases *releases);

Inclusion releases_include(const Releases *releases, Str version);
