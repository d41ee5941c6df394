#include "kb/index/index.h"

#include "base/hash.h"
#include "kb/index/builder.h"
#include "kb/index/compaction.h"
#include "kb/index/stored_grams.h"
#include "kb/store/revisions.h"
#include "kb/store/schema.h"

// A search indexes the tail afresh after each write, so it is kept short.
enum { TAIL_MAX_RECORDS = 32, TAIL_MAX_BYTES = 128 * 1024 };

Status index_open(Transaction *txn) {
    if (txn->index) return STATUS_OK;
    Index *index = arena_zeroed(txn->arena, 1, sizeof *index);
    if (!index) return STATUS_NO_MEMORY;
    TRY(manifest_read(txn->arena, txn->meta.index, &index->manifest));
    txn->index = index;
    return STATUS_OK;
}

Status index_reset(Transaction *txn) {
    txn->index = arena_alloc(txn->arena, 1, sizeof *txn->index);
    if (!txn->index) return STATUS_NO_MEMORY;
    *txn->index = (Index){.manifest = {.rebuild_below = UINT32_MAX}, .changed = true};
    return SQL_PLAIN(&txn->sql, NULL, "DELETE FROM blocks");
}

Status index_add(Transaction *txn, uint32_t key, const Record *record, Str json) {
    TRY(index_open(txn));
    txn->index->changed = true;
    VEC_PUSH(txn->arena, &txn->index->manifest.tail,
             (TailEntry){key, (uint32_t)json.len, hash_bytes(json, key), record});
    return arena_status(txn->arena);
}

// The document with `key`, dead or not; or the segment's count.
static size_t find_key(const Segment *segment, uint32_t key, size_t from) {
    enum { STRIDE = 64 };
    // Whole strides are compared without a branch, which the compiler turns into SIMD.
    for (; from + STRIDE <= segment->count; from += STRIDE) {
        uint32_t found = 0;
        for (size_t i = 0; i < STRIDE; i++) found |= load_u32(segment->keys, from + i) == key;
        if (found) break;
    }
    while (from < segment->count && load_u32(segment->keys, from) != key) from++;
    return from;
}

static Status mark_dead(Transaction *txn, StoredSegment *stored, size_t document) {
    size_t bytes = bitset_bytes(stored->count);
    // The bitset that was read borrows the meta row, which is this transaction's to change.
    char *dead = stored->dead.len ? (char *)stored->dead.ptr : arena_zeroed(txn->arena, bytes, 1);
    if (!dead) return STATUS_NO_MEMORY;
    bitset_add(dead, document);
    stored->dead = (Str){dead, bytes};
    stored->dead_count++;
    return STATUS_OK;
}

// Marks the record dead in one segment. `*held` says whether it is there at all.
static Status remove_from(Transaction *txn, StoredSegment *stored, uint32_t key, bool *held) {
    Segment segment;
    CacheMark mark = cache_mark(txn->cache);
    TRY(blocks_open(txn, txn->arena, stored, true, &segment));
    size_t document = find_key(&segment, key, 0);
    *held = document < segment.count;
    if (*held && !segment_is_dead(&segment, document)) {
        Manifest *manifest = &txn->index->manifest;
        TRY(stored_grams_change(txn, manifest));
        TRY(gram_counts_add(manifest->changed_grams, &segment, document, -1));
        TRY(mark_dead(txn, stored, document));
    }
    cache_release(mark);
    return STATUS_OK;
}

Status index_remove(Transaction *txn, uint32_t key) {
    TRY(index_open(txn));
    txn->index->changed = true;
    Manifest *manifest = &txn->index->manifest;
    for (size_t i = 0; i < manifest->tail.len; i++) {
        TailEntry *entry = &manifest->tail.items[i];
        if (entry->key != key) continue;
        memmove(entry, entry + 1, (--manifest->tail.len - i) * sizeof *entry);
        return STATUS_OK;
    }
    for (size_t i = 0; i < manifest->segments.len; i++) {
        bool held = false;
        TRY(remove_from(txn, &manifest->segments.items[i], key, &held));
    }
    return STATUS_OK;
}

Status index_purge(Transaction *txn, const uint32_t *keys, size_t count) {
    TRY(index_open(txn));
    for (size_t i = 0; i < count; i++) TRY(index_remove(txn, keys[i]));
    Manifest *manifest = &txn->index->manifest;
    // A rewritten segment goes to the end, so going backwards meets each once.
    for (size_t i = manifest->segments.len; i-- > 0;) {
        bool held = false;
        for (size_t at = 0; at < count && !held; at++)
            TRY(remove_from(txn, &manifest->segments.items[i], keys[at], &held));
        if (held) TRY(compaction_rewrite(txn, manifest, i));
    }
    return STATUS_OK;
}

static Status flush_entry(Builder *builder, TailEntry entry) {
    if (entry.record) return builder_add(builder, entry.record, entry.key);
    Record record;
    TRY(revisions_read(builder->txn, &builder->scratch, entry.key, &record));
    return builder_add(builder, &record, entry.key);
}

static Status flush_tail(Transaction *txn, Manifest *manifest) {
    size_t bytes = 0;
    size_t count = manifest->tail.len;
    for (size_t i = 0; i < count; i++) bytes += manifest->tail.items[i].bytes;
    if (count <= TAIL_MAX_RECORDS && bytes <= TAIL_MAX_BYTES) return STATUS_OK;
    // The latest stays, since a search looks in the tail for what to encode first.
    TailEntry latest = manifest->tail.items[count - 1];
    size_t staying = latest.bytes <= TAIL_MAX_BYTES / 2;
    Builder builder;
    builder_start(&builder, txn, manifest);
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < count - staying; i++) {
        status = flush_entry(&builder, manifest->tail.items[i]);
    }
    manifest->tail.items[0] = latest;
    manifest->tail.len = staying;
    TRY(builder_finish(&builder, status));
    return compaction_run(txn, manifest, COMPACTION_QUICK_BYTES);
}

Status index_save(Transaction *txn) {
    if (!txn->index || !txn->index->changed) return STATUS_OK;
    TRY(flush_tail(txn, &txn->index->manifest));
    TRY(stored_grams_save(txn, &txn->index->manifest));
    txn->index->changed = false;
    return schema_set(txn, "index", cell_bytes(manifest_write(txn->arena, &txn->index->manifest)));
}

static void add_key(Buf *bits, uint32_t key) {
    while (bits->len <= key / 8 && !bits->arena->failed) buf_byte(bits, 0);
    if (bits->len > key / 8) bitset_add(bits->ptr, key);
}

Status index_live_keys(Transaction *txn, Str *keys) {
    TRY(index_open(txn));
    const Manifest *manifest = &txn->index->manifest;
    Buf bits = {.arena = txn->arena};
    CacheMark mark = cache_mark(txn->cache);
    for (size_t i = 0; i < manifest->segments.len; i++) {
        Segment segment;
        TRY(blocks_open(txn, txn->arena, &manifest->segments.items[i], true, &segment));
        for (size_t j = 0; j < segment.count; j++) {
            if (!segment_is_dead(&segment, j)) add_key(&bits, load_u32(segment.keys, j));
        }
        cache_release(mark);
    }
    for (size_t i = 0; i < manifest->tail.len; i++) add_key(&bits, manifest->tail.items[i].key);
    *keys = buf_str(&bits);
    return arena_status(txn->arena);
}

size_t index_live_count(const Index *index) {
    size_t count = index->manifest.tail.len;
    for (size_t i = 0; i < index->manifest.segments.len; i++) {
        count +=
            index->manifest.segments.items[i].count - index->manifest.segments.items[i].dead_count;
    }
    return count;
}

bool index_needs_work(const Index *index) {
    return index->manifest.rebuild_below ||
           compaction_plan(&index->manifest, COMPACTION_MAX_BYTES).count;
}
