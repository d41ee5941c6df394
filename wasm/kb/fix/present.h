// kb/fix/present.h: a record's fix as it stands, given the changes in git that are on record.
//
// It is worked out when the record is read. So it holds whoever wrote the ticket's fix, and whether
// the ticket or the history came first.
#pragma once
#include "kb/answer/answer.h"
#include "kb/fix/lookup.h"

typedef struct {
    Record change, revert;
} Undone;

typedef struct {
    Record record; // Without a fix that was reverted, and with the commit and files of its change.
    QuotedAnswer answer;
    Str link;
    Str repository;
    VEC(Undone) undone;
    bool is_reverted; // Its own fix is the first of those.
    bool has_none;    // So it is, and no other has taken its place.
} PresentFix;

// The result lives in `arena`, and borrows from the record.
Status present_fix(Transaction *txn, Arena *arena, const Record *record, QuoteOptions options,
                   PresentFix *fix);
