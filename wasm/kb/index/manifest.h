// kb/index/manifest.h: the one row that says what the stored index consists of.
#pragma once
#include "base/bytes.h"

typedef struct {
    uint64_t id;
    uint32_t first_block, block_count; // Its rows in the table `blocks`.
    uint32_t bytes, count, dead_count;
    Str dead; // As a Segment's.
} StoredSegment;

// A record that is in no segment yet.
typedef struct {
    uint32_t key, bytes;
    uint64_t hash;               // Of its stored form.
    const struct Record *record; // If this transaction wrote it.
} TailEntry;

typedef struct {
    VEC(StoredSegment) segments;
    VEC(TailEntry) tail; // The latest is last.
    uint32_t next_block;
    uint64_t grams_stamp; // Of the stored gram counts; 0 if there are none.
    uint32_t
        *changed_grams;     // Those counts, from when this transaction changes them until it saves.
    uint32_t rebuild_below; // Records with lower keys may be missing. 0 when the index is whole.
} Manifest;

Str manifest_write(Arena *arena, const Manifest *manifest);
// Borrows `stored`. Fails with STATUS_DAMAGED, also if the index was made under other rules.
Status manifest_read(Arena *arena, Str stored, Manifest *manifest);
