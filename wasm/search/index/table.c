#include "search/index/table.h"

void table_add_key(TableWriter *writer, Str key) {
    put_u32(&writer->offsets, (uint32_t)writer->entries.len);
    put_sized(&writer->entries, key);
}

Str table_finish(TableWriter *writer) {
    put_u32(&writer->offsets, (uint32_t)(writer->offsets.len / sizeof(uint32_t)));
    buf_put(&writer->entries, buf_str(&writer->offsets));
    Str packed = buf_str(&writer->entries);
    writer->entries.len = 0;
    writer->offsets.len = 0;
    return packed;
}

Status table_open(Str bytes, Table *table) {
    if (bytes.len < sizeof(uint32_t)) return STATUS_DAMAGED;
    size_t rest = bytes.len - sizeof(uint32_t);
    size_t count = load_u32(bytes.ptr + rest, 0);
    if (count > rest / sizeof(uint32_t)) return STATUS_DAMAGED;
    rest -= count * sizeof(uint32_t);
    *table = (Table){.entries = {bytes.ptr, rest}, .offsets = bytes.ptr + rest, .count = count};
    return STATUS_OK;
}

// Keys under 128 bytes, which is nearly all of them, have their length in one byte.
static inline Str key_at(const Table *table, size_t index) {
    size_t at = load_u32(table->offsets, index);
    size_t len = at < table->entries.len ? (unsigned char)table->entries.ptr[at] : 0x80;
    if (len < 0x80 && len < table->entries.len - at) return (Str){table->entries.ptr + at + 1, len};
    return table_entry(table, index, &(Reader){0});
}

size_t table_rank(const Table *table, Str key, bool inclusive) {
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (str_compare(key_at(table, middle), key) < (int)inclusive) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
