// search/index/table.h: sorted keys with their values, packed for binary search.
//
// Layout: the entries (a sized key, then the value), a u32 offset for each, and their u32 count.
#pragma once
#include "base/bytes.h"

typedef struct {
    Buf entries;
    Buf offsets;
} TableWriter;

static inline TableWriter table_writer(Arena *arena) {
    return (TableWriter){{.arena = arena}, {.arena = arena}};
}

// Starts an entry, whose value the caller then appends to `entries`. Keys must ascend.
void table_add_key(TableWriter *writer, Str key);
// The packed table, which lasts until the next entry. The writer is empty again.
Str table_finish(TableWriter *writer);

typedef struct {
    Str entries;
    const char *offsets;
    size_t count;
} Table;

// Borrows `bytes`. Fails with STATUS_DAMAGED.
Status table_open(Str bytes, Table *table);

// The key of entry `index`, which must be below `count`, and a reader at its value.
static inline Str table_entry(const Table *table, size_t index, Reader *value) {
    *value = (Reader){.rest = str_skip(table->entries, load_u32(table->offsets, index))};
    return take_sized(value);
}

// How many keys sort before `key`, or with `inclusive`, before or equal to it.
size_t table_rank(const Table *table, Str key, bool inclusive);
