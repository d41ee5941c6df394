// kb/answer/answer.h: the passages of a record that tell its fix, its cause, a workaround, or why
// it is no bug. They are chosen when the record is read, and need no sentence model.
#pragma once
#include "kb/answer/quoted_answer.h"
#include "kb/record/record.h"

// `*answer` lives as long as both `arena` and `record`. Fails with STATUS_NO_MEMORY.
Status answer_quote(Arena *arena, const Record *record, QuotedAnswer *answer);

// The part of quoting that can be done when a record is indexed.
Str answer_prepare(Arena *arena, const Record *record);

typedef struct {
    const float *weights; // One for each Feature, if not the fitted ones.
    // If given, it says whether the team writes this sentence on many tickets.
    Status (*is_routine)(void *context, Str sentence, bool *is_routine);
    void *context;
    Str prepared; // From answer_prepare, if that is at hand.
} QuoteOptions;

// The same, and it also fails as `is_routine` does.
Status answer_quote_with(Arena *arena, const Record *record, QuoteOptions options,
                         QuotedAnswer *answer);

// Gives a hit its `answer_note` if its `answer` and `fix_link` only point elsewhere, and else none.
void answer_note_update(Arena *arena, Json *shown);

// [{kind, text, from}], with `truncated`, `outsider` and `confirmed_by` where they apply.
Json answer_json(Arena *arena, const QuotedAnswer *answer);

// The pull request or commit that fixed it: pr_link, else commit_hash, else the address, hash or
// owner/name#12 that the team's text, or one that it confirmed, names as the fix. Empty when there
// is none.
Str answer_fix_link(Arena *arena, const Record *record, const QuotedAnswer *answer);
