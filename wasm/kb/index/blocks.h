// kb/index/blocks.h: segments as rows of the table `blocks`.
#pragma once
#include "kb/index/manifest.h"
#include "kb/store/context.h"
#include "search/index/segment_writer.h"

// Opens a stored segment, which lasts as long as `arena`. A search reads its blocks through the
// cache. A merge reads them once and so does not: it holds the fixed ones, and the last other.
Status blocks_open(Transaction *txn, Arena *arena, const StoredSegment *stored, bool cached,
                   Segment *segment);

// Reads each block from its row. Fails with STATUS_DAMAGED.
Status blocks_verify(Transaction *txn, const StoredSegment *stored);

// A segment on its way into rows. No other may be stored between its start and its finish.
typedef struct {
    Transaction *txn;
    Manifest *manifest;
    StoredSegment stored;
} BlockWriter;

// `id` must differ for segments whose blocks do.
BlockSink blocks_start(BlockWriter *writer, Transaction *txn, Manifest *manifest, uint64_t id);
// Adds it to the manifest.
Status blocks_finish(BlockWriter *writer, size_t document_count);

// Deletes the manifest's segment `index`. The later ones move down.
Status blocks_remove(Transaction *txn, Manifest *manifest, size_t index);

// One more row holds the gram counts of all the segments' live documents.
Status blocks_read_grams(Transaction *txn, Arena *arena, const Manifest *manifest, Str *packed);
Status blocks_write_grams(Transaction *txn, Manifest *manifest, Str packed);
