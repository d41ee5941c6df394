#include "kb/index/manifest.h"

#include "kb/record/searchable.h"
#include "kb/store/checksummed.h"
#include "search/index/segment.h"
#include "search/text/tokenizer.h"

static uint64_t rules_version(void) {
    return (uint64_t)tokenizer_version() << 32 | SEGMENT_FORMAT_VERSION << 16 |
           RECORD_DOCUMENT_VERSION;
}

Str manifest_write(Arena *arena, const Manifest *manifest) {
    Buf out = {.arena = arena};
    put_varint(&out, manifest->next_block);
    put_varint(&out, manifest->rebuild_below);
    put_u64(&out, manifest->grams_stamp);
    put_varint(&out, manifest->segments.len);
    for (size_t i = 0; i < manifest->segments.len; i++) {
        const StoredSegment *segment = &manifest->segments.items[i];
        put_u64(&out, segment->id);
        put_varint(&out, segment->first_block);
        put_varint(&out, segment->block_count);
        put_varint(&out, segment->bytes);
        put_varint(&out, segment->count);
        put_varint(&out, segment->dead_count);
        put_sized(&out, segment->dead);
    }
    for (size_t i = 0; i < manifest->tail.len; i++) {
        put_varint(&out, manifest->tail.items[i].key);
        put_varint(&out, manifest->tail.items[i].bytes);
        put_u64(&out, manifest->tail.items[i].hash);
    }
    return checksummed_wrap(arena, buf_str(&out), rules_version());
}

Status manifest_read(Arena *arena, Str stored, Manifest *manifest) {
    Reader in = {0};
    TRY(checksummed_open(stored, rules_version(), &in.rest));
    *manifest = (Manifest){.next_block = take_varint(&in)};
    manifest->rebuild_below = take_varint(&in);
    manifest->grams_stamp = take_u64(&in);
    for (uint32_t left = take_varint(&in); left && !in.bad; left--) {
        StoredSegment segment = {.id = take_u64(&in)};
        segment.first_block = take_varint(&in);
        segment.block_count = take_varint(&in);
        segment.bytes = take_varint(&in);
        segment.count = take_varint(&in);
        segment.dead_count = take_varint(&in);
        segment.dead = take_sized(&in);
        VEC_PUSH(arena, &manifest->segments, segment);
    }
    while (in.rest.len && !in.bad) {
        TailEntry entry = {.key = take_varint(&in)};
        entry.bytes = take_varint(&in);
        entry.hash = take_u64(&in);
        VEC_PUSH(arena, &manifest->tail, entry);
    }
    TRY(arena_status(arena));
    return in.bad ? STATUS_DAMAGED : STATUS_OK;
}
