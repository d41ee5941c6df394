#include "kb/index/reader.h"

#include "base/hash.h"
#include "kb/index/blocks.h"
#include "kb/index/document.h"
#include "kb/index/index.h"
#include "kb/index/stored_grams.h"
#include "kb/record/searchable.h"
#include "kb/store/revisions.h"
#include "search/index/indexer.h"

static Status load_document(void *source, Arena *arena, uint32_t key, Document *document) {
    Record record;
    TRY(revisions_read(source, arena, key, &record));
    *document = record_text_document(arena, &record, key);
    return arena_status(arena);
}

// Its blocks end to end, each after its size.
static Status index_tail(Transaction *txn, Arena *scratch, Str *packed) {
    const Manifest *manifest = &txn->index->manifest;
    Indexer indexer = indexer_start(scratch);
    for (size_t i = 0; i < manifest->tail.len; i++) {
        uint32_t key = manifest->tail.items[i].key;
        Record record;
        TRY(revisions_read(txn, scratch, key, &record));
        Document document = index_document(scratch, &record, key);
        TRY(arena_status(scratch));
        TRY(indexer_add(&indexer, &document));
    }
    StrList blocks = {0};
    TRY(indexer_finish(&indexer, scratch, &blocks));
    Buf out = {.arena = scratch};
    for (size_t i = 0; i < blocks.len; i++) put_sized(&out, blocks.items[i]);
    *packed = buf_str(&out);
    return arena_status(scratch);
}

static Status open_tail(Transaction *txn, Segment *segment) {
    const Manifest *manifest = &txn->index->manifest;
    uint64_t id = 0;
    for (size_t i = 0; i < manifest->tail.len; i++)
        id = hash_mix(id + manifest->tail.items[i].hash);
    CacheKey key = {txn->tenant, CACHE_TAIL, id, 0};
    Reader packed = {0};
    if (!cache_get(txn->cache, key, &packed.rest)) {
        SCRATCH(scratch, txn->arena);
        TRY(index_tail(txn, &scratch, &packed.rest));
        TRY(cache_replace(txn->cache, key, &packed.rest));
    }
    StrList *blocks = arena_zeroed(txn->arena, 1, sizeof *blocks);
    while (blocks && packed.rest.len && !txn->arena->failed) {
        VEC_PUSH(txn->arena, blocks, take_sized(&packed));
    }
    TRY(arena_status(txn->arena));
    return segment_open_blocks(segment, blocks, id);
}

static Status read_gram_idfs(const Corpus *corpus, Str *idfs) {
    Transaction *txn = corpus->source;
    const Manifest *manifest = &txn->index->manifest;
    const Segment *tail = manifest->tail.len ? &corpus->segments[corpus->segment_count - 1] : NULL;
    size_t count = index_live_count(txn->index);
    CacheKey key = {txn->tenant, CACHE_GRAM_IDFS, manifest->grams_stamp,
                    hash_mix(count) + (tail ? tail->id : 0)};
    if (cache_get(txn->cache, key, idfs)) return STATUS_OK;
    SCRATCH(scratch, txn->arena);
    GramCounts counts = NULL;
    TRY(stored_grams_read(txn, &scratch, manifest, &counts));
    if (tail) TRY(gram_counts_add_all(counts, tail));
    *idfs = gram_idfs(&scratch, counts, count);
    TRY(arena_status(&scratch));
    return cache_replace(txn->cache, key, idfs);
}

Status reader_open(Transaction *txn, Corpus *corpus) {
    TRY(index_open(txn));
    const Manifest *manifest = &txn->index->manifest;
    size_t count = manifest->segments.len;
    Segment *segments = arena_alloc(txn->arena, count + 1, sizeof *segments);
    if (!segments) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        TRY(blocks_open(txn, txn->arena, &manifest->segments.items[i], true, &segments[i]));
    }
    if (manifest->tail.len) TRY(open_tail(txn, &segments[count++]));
    *corpus = (Corpus){.segments = segments,
                       .segment_count = count,
                       .load = load_document,
                       .read_gram_idfs = read_gram_idfs,
                       .source = txn,
                       .cache = txn->cache};
    corpus_number(corpus);
    return STATUS_OK;
}
