// search/index/segment_writer.h: packs documents and sorted terms into the blocks of segment.h.
//
// A full block is handed on at once, so memory grows with the documents and not with their text.
#pragma once
#include "search/index/segment.h"
#include "search/text/document.h"

typedef struct {
    uint32_t key, tiebreak;
    uint16_t title_length, body_length;
    double values[DOCUMENT_VALUES];
    Identity identity;
} DocumentRow;

// Is given each block once, in no order. The bytes last only for the call.
typedef struct {
    Status (*put)(void *context, uint32_t number, Str bytes);
    void *context;
} BlockSink;

typedef struct {
    Arena *arena;
    BlockSink sink;
    size_t count, rows_added, stored_added;
    uint64_t title_total, body_total;
    char *documents, *values, *seconds;
    Buf identities, store, store_firsts, postings;
    TableWriter directory, dictionary;
    uint32_t next_block;
    uint32_t dictionary_block, postings_block; // The numbers of the blocks being filled.
    VEC(uint64_t) listings;
} SegmentWriter;

// Add all `count` rows, then the stored parts of each, and then the terms.
Status segment_writer_start(SegmentWriter *writer, Arena *arena, size_t count, BlockSink sink);
Status segment_writer_add_row(SegmentWriter *writer, const DocumentRow *row);
Status segment_writer_add_stored(SegmentWriter *writer, Stored stored);
// Terms must ascend. One without documents is left out.
Status segment_writer_add_term(SegmentWriter *writer, Str term, const uint16_t *documents,
                               const unsigned char *frequencies, size_t count);
Status segment_writer_finish(SegmentWriter *writer);
