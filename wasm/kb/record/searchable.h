// kb/record/searchable.h: a record as the rankers see it.
#pragma once
#include "call/embedding_input.h"
#include "kb/record/record.h"

// Raise it with any change to record_document, so that stored indexes are rebuilt.
enum { RECORD_DOCUMENT_VERSION = 14 };

// The document's values.
enum { VALUE_CREATED_AT, VALUE_RESOLUTION_HOURS };

// The document borrows from the record.
Document record_document(Arena *arena, const Record *record, uint32_t key);
// The same without the facets that are derived from its text, which only an index needs.
Document record_text_document(Arena *arena, const Record *record, uint32_t key);

EmbeddingInput record_embedding_input(Arena *arena, const Record *record);

// In code points, of the text that Historical KB MCP searched.
size_t record_searchable_length(Arena *arena, const Record *record);
