// kb/record/fix_time.h: whether a record's failure was put right, and when.
#pragma once
#include "kb/record/record.h"

// The member of an origin that dates a fix without `resolved_at`, once the record has been edited.
#define FIXED_AT_KEY "fixed_at"

// To close a ticket, or to know its cause, is not yet to have fixed it.
bool record_is_fixed(const Record *record);

// Of one that is fixed: `resolved_at`, or else the time of the change that made it so.
double record_fix_time(const Record *record);

// Has `after` keep the time of the fix that `before` had already.
void record_keep_fix_time(Arena *arena, const Record *before, Record *after);
