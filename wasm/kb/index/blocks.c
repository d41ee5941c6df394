#include "kb/index/blocks.h"

#include "kb/store/checksummed.h"

enum { GRAMS_ROW = 0 };

// The blocks that are held without the cache.
typedef struct {
    Str fixed[FIXED_BLOCKS];
    Buf last;
    uint32_t last_number;
} Held;

typedef struct {
    Transaction *txn;
    Arena *arena;
    uint32_t first_block, block_count;
    Held *held; // NULL if blocks go through the cache.
} Source;

static Status fetch(const Source *source, Arena *arena, uint64_t id, uint32_t block, Str *bytes) {
    Reader rows = {0};
    TRY(SQL_READ(&source->txn->sql, arena, &rows, "SELECT bytes FROM blocks WHERE id = ?",
                 cell_number((double)source->first_block + block)));
    return checksummed_open(cell_take(&rows).bytes, id + block, bytes);
}

static Status fetch_cached(const Source *source, uint64_t id, uint32_t block, Str *bytes) {
    CacheKey key = {source->txn->tenant, CACHE_BLOCK, id, block};
    if (cache_get(source->txn->cache, key, bytes)) return STATUS_OK;
    SCRATCH(scratch, source->arena);
    TRY(fetch(source, &scratch, id, block, bytes));
    return cache_put(source->txn->cache, key, bytes);
}

static Status fetch_held(const Source *source, uint64_t id, uint32_t block, Str *bytes) {
    Held *held = source->held;
    if (block < FIXED_BLOCKS) {
        if (!held->fixed[block].ptr)
            TRY(fetch(source, source->arena, id, block, &held->fixed[block]));
        *bytes = held->fixed[block];
        return STATUS_OK;
    }
    if (block != held->last_number) {
        SCRATCH(scratch, source->arena);
        TRY(fetch(source, &scratch, id, block, bytes));
        held->last.len = 0;
        buf_put(&held->last, *bytes);
        held->last_number = block;
    }
    *bytes = buf_str(&held->last);
    return arena_status(source->arena);
}

static Status read_block(const Segment *segment, uint32_t block, Str *bytes) {
    const Source *source = segment->source;
    if (block >= source->block_count) return STATUS_DAMAGED;
    return (source->held ? fetch_held : fetch_cached)(source, segment->id, block, bytes);
}

Status blocks_open(Transaction *txn, Arena *arena, const StoredSegment *stored, bool cached,
                   Segment *segment) {
    Source *source = arena_alloc(arena, 1, sizeof *source);
    Held *held = cached ? NULL : arena_alloc(arena, 1, sizeof *held);
    if (!source || (!cached && !held)) return STATUS_NO_MEMORY;
    if (held) *held = (Held){.last = {.arena = arena}};
    *source = (Source){txn, arena, stored->first_block, stored->block_count, held};
    *segment =
        (Segment){.id = stored->id, .read = read_block, .source = source, .dead = stored->dead};
    TRY(segment_open(segment));
    return segment->count == stored->count ? STATUS_OK : STATUS_DAMAGED;
}

Status blocks_verify(Transaction *txn, const StoredSegment *stored) {
    Source source = {.txn = txn, .first_block = stored->first_block};
    for (uint32_t i = 0; i < stored->block_count; i++) {
        SCRATCH(scratch, txn->arena);
        TRY(fetch(&source, &scratch, stored->id, i, &(Str){0}));
    }
    return STATUS_OK;
}

static Status write_row(Transaction *txn, uint32_t row, Str bytes, uint64_t seed) {
    SCRATCH(scratch, txn->arena);
    return SQL_WRITE(&txn->sql, "INSERT OR REPLACE INTO blocks VALUES (?, ?)", cell_number(row),
                     cell_bytes(checksummed_wrap(&scratch, bytes, seed)));
}

static Status write_block(void *context, uint32_t number, Str bytes) {
    BlockWriter *writer = context;
    StoredSegment *stored = &writer->stored;
    stored->block_count++;
    stored->bytes += (uint32_t)bytes.len;
    return write_row(writer->txn, stored->first_block + number, bytes, stored->id + number);
}

BlockSink blocks_start(BlockWriter *writer, Transaction *txn, Manifest *manifest, uint64_t id) {
    uint32_t first = MAX(manifest->next_block, GRAMS_ROW + 1);
    *writer = (BlockWriter){txn, manifest, {.id = id, .first_block = first}};
    return (BlockSink){write_block, writer};
}

Status blocks_finish(BlockWriter *writer, size_t document_count) {
    writer->stored.count = (uint32_t)document_count;
    writer->manifest->next_block = writer->stored.first_block + writer->stored.block_count;
    VEC_PUSH(writer->txn->arena, &writer->manifest->segments, writer->stored);
    return arena_status(writer->txn->arena);
}

Status blocks_remove(Transaction *txn, Manifest *manifest, size_t index) {
    StoredSegment *segment = &manifest->segments.items[index];
    TRY(SQL_WRITE(&txn->sql, "DELETE FROM blocks WHERE id >= ? AND id < ?",
                  cell_number(segment->first_block),
                  cell_number((double)segment->first_block + segment->block_count)));
    memmove(segment, segment + 1, (--manifest->segments.len - index) * sizeof *segment);
    return STATUS_OK;
}

Status blocks_read_grams(Transaction *txn, Arena *arena, const Manifest *manifest, Str *packed) {
    *packed = STR("");
    if (manifest->grams_stamp == 0) return STATUS_OK;
    return fetch(&(Source){.txn = txn}, arena, manifest->grams_stamp, GRAMS_ROW, packed);
}

Status blocks_write_grams(Transaction *txn, Manifest *manifest, Str packed) {
    manifest->grams_stamp = hash_bytes(packed, 0) | 1;
    return write_row(txn, GRAMS_ROW, packed, manifest->grams_stamp + GRAMS_ROW);
}
