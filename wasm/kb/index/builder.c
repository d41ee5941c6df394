#include "kb/index/builder.h"

#include "kb/index/document.h"
#include "kb/index/stored_grams.h"

enum { MOST_TERMS = 100000, MOST_OCCURRENCES = 500000, MOST_STORED_BYTES = 2000000 };

void builder_start(Builder *builder, Transaction *txn, Manifest *manifest) {
    *builder = (Builder){.txn = txn,
                         .manifest = manifest,
                         .arena = arena_scratch(txn->arena),
                         .scratch = arena_scratch(txn->arena)};
    builder->indexer = indexer_start(&builder->arena);
}

static Status store(Builder *builder, const StrList *blocks) {
    Segment segment;
    TRY(segment_open_blocks(&segment, blocks, segment_id(blocks)));
    TRY(stored_grams_change(builder->txn, builder->manifest));
    TRY(gram_counts_add_all(builder->manifest->changed_grams, &segment));
    BlockWriter writer;
    BlockSink sink = blocks_start(&writer, builder->txn, builder->manifest, segment.id);
    for (uint32_t i = 0; i < blocks->len; i++) TRY(sink.put(sink.context, i, blocks->items[i]));
    return blocks_finish(&writer, segment.count);
}

static Status flush(Builder *builder) {
    if (builder->indexer.rows.len == 0) return STATUS_OK;
    StrList blocks = {0};
    TRY(indexer_finish(&builder->indexer, &builder->arena, &blocks));
    TRY(store(builder, &blocks));
    arena_free(&builder->arena);
    builder->indexer = indexer_start(&builder->arena);
    return STATUS_OK;
}

Status builder_add(Builder *builder, const Record *record, uint32_t key) {
    Document document = index_document(&builder->scratch, record, key);
    TRY(arena_status(&builder->scratch));
    TRY(indexer_add(&builder->indexer, &document));
    arena_reset(&builder->scratch);
    const Indexer *indexer = &builder->indexer;
    bool full = indexer->tallies.len > MOST_TERMS || indexer->occurrences.len > MOST_OCCURRENCES ||
                indexer->stored.len > MOST_STORED_BYTES;
    return full ? flush(builder) : STATUS_OK;
}

Status builder_finish(Builder *builder, Status status) {
    if (status == STATUS_OK) status = flush(builder);
    arena_free(&builder->arena);
    arena_free(&builder->scratch);
    return status;
}
