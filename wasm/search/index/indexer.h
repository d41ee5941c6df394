// search/index/indexer.h: documents to a segment.
#pragma once
#include "base/strset.h"
#include "search/index/segment_writer.h"

// Start from indexer_start. Its working memory lives in `arena`.
typedef struct {
    Arena *arena;
    StrSet terms;
    VEC(struct TermTally) tallies;
    VEC(struct Occurrence) occurrences;
    VEC(DocumentRow) rows;
    Buf stored;          // Each document's parts, after their sizes.
    size_t listed_bytes; // So much of a document's text goes into its term list.
} Indexer;

static inline Indexer indexer_start(Arena *arena) {
    // Logs and long threads would otherwise fill the index, and take most of a search's time.
    return (Indexer){arena, {.arena = arena}, .stored = {.arena = arena}, .listed_bytes = 2048};
}

// Keeps nothing of `document`. Fails with STATUS_TOO_LONG past SEGMENT_MAX_DOCUMENTS.
Status indexer_add(Indexer *indexer, const Document *document);
// The segment's blocks, in `out`.
Status indexer_finish(Indexer *indexer, Arena *out, StrList *blocks);
