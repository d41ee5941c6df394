// kb/record/identity.h: what a record says of being a duplicate or a copy.
#pragma once
#include "kb/record/record.h"

// The ids that the record is a duplicate of, the likeliest first: those of its tracker's links, and
// with the verdict `duplicate`, its related tickets.
StrList record_originals(Arena *arena, const Record *record);

// False for a ticket whose tracker calls it a feature, a task or the like.
bool record_tells_failure(const Record *record);

Identity record_identity(Arena *arena, const Record *record);
