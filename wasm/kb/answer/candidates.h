// kb/answer/candidates.h: the sentences of a description and its comments, with their features.
#pragma once
#include "kb/answer/candidate.h"
#include "kb/record/record.h"

// In the ticket's order, without bots' comments. Of a very long ticket it reads the start, the end,
// and the likeliest comments between.
QuotableList candidates_find(Arena *arena, const Record *record);

// Whether the record has a verdict, a date of resolution or a closed status.
bool candidates_is_resolved(const Record *record);
