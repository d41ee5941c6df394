// kb/answer/answer.h: the passages of a record that tell its fix, its cause, a workaround, or why
// it is no bug. They are chosen when the record is read, and need no sentence model.
#pragma once
#include "kb/answer/quoted_answer.h"
#include "kb/record/record.h"

// `*answer` lives as long as both `arena` and `record`. Fails with STATUS_NO_MEMORY.
Status answer_quote(Arena *arena, const Record *record, QuotedAnswer *answer);
// The same with other weights, one for each Feature, so that a fit can be cross-validated.
Status answer_quote_weighted(Arena *arena, const Record *record, const float *weights,
                             QuotedAnswer *answer);

// [{kind, text, from}], with `outsider` and `confirmed_by` where they apply.
Json answer_json(Arena *arena, const QuotedAnswer *answer);

// The pull request or commit that fixed it: pr_link, else commit_hash, else the address, hash or
// owner/name#12 that the team's text, or one that it confirmed, names as the fix. Empty when there
// is none.
Str answer_fix_link(Arena *arena, const Record *record, const QuotedAnswer *answer);
