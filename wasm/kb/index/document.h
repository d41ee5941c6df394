// kb/index/document.h: a record as it is indexed.
#pragma once
#include "kb/record/record.h"

// record_document, with its answer prepared as the note, and what only that can tell of its
// identity.
Document index_document(Arena *arena, const Record *record, uint32_t key);
