// kb/answer/packed_candidates.h: a record's candidates as positions and features, for the index.
//
// Reading the sentences is most of what quoting costs, and depends on the record alone. A change to
// what candidates_find gives must raise RECORD_DOCUMENT_VERSION.
#pragma once
#include "kb/answer/candidate.h"
#include "kb/record/record.h"

Str candidates_pack(Arena *arena, const Record *record, QuotableList candidates);

// False if `packed` was not made from these very texts, as when a secret in one has been masked.
bool candidates_unpack(Arena *arena, const Record *record, Str packed, QuotableList *candidates);
