// kb/answer/failed_steps.h: what a record says was tried, and did not help.
#pragma once
#include "kb/answer/candidate.h"
#include "kb/answer/quoted_answer.h"
#include "kb/record/record.h"

// Adds one, unless the list is full.
void failed_steps_add(QuotedAnswer *answer, FailedStep step);

// Adds those that the team tells, or had advised. `tried` has no mark for an outsider's words, so
// it holds none.
void failed_steps_find(const Record *record, QuotableList candidates, QuotedAnswer *answer);
