// base/bytes.h: numbers in stored bytes, little-endian like every target of this code.
#pragma once
#include <stdint.h>

#include "base/buf.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stored numbers are little-endian");

// For each type: load_NAME reads item `index` of a packed array at any alignment, and put_NAME
// appends one item.
#define PACKED_ACCESS(name, Type)                                                                  \
    static inline Type load_##name(const char *array, size_t index) {                              \
        Type value;                                                                                \
        memcpy(&value, array + index * sizeof value, sizeof value);                                \
        return value;                                                                              \
    }                                                                                              \
    static inline void put_##name(Buf *buf, Type value) { buf_bytes(buf, &value, sizeof value); }

PACKED_ACCESS(u16, uint16_t)
PACKED_ACCESS(u32, uint32_t)
PACKED_ACCESS(u64, uint64_t)
PACKED_ACCESS(f64, double)

static inline void put_varint(Buf *buf, size_t value) {
    for (; value >= 0x80; value >>= 7) buf_byte(buf, (char)(value | 0x80));
    buf_byte(buf, (char)value);
}

static inline void put_sized(Buf *buf, Str bytes) {
    put_varint(buf, bytes.len);
    buf_put(buf, bytes);
}

// Reads untrusted bytes. Past their end it gives zeros and empty slices, and sets `bad`.
typedef struct {
    Str rest;
    bool bad;
} Reader;

static inline Str take_bytes(Reader *reader, size_t len) {
    if (len > reader->rest.len) reader->bad = true;
    Str bytes = str_head(reader->rest, reader->bad ? 0 : len);
    reader->rest = str_skip(reader->rest, bytes.len);
    return bytes;
}

static inline uint32_t take_varint(Reader *reader) {
    uint32_t value = 0;
    for (size_t i = 0; i < 5 && i < reader->rest.len; i++) {
        uint32_t byte = (unsigned char)reader->rest.ptr[i];
        value |= (byte & 0x7F) << 7 * i;
        if (byte < 0x80) {
            reader->rest = str_skip(reader->rest, i + 1);
            return value;
        }
    }
    reader->bad = true;
    return 0;
}

static inline Str take_sized(Reader *reader) { return take_bytes(reader, take_varint(reader)); }

static inline uint64_t take_u64(Reader *reader) {
    Str bytes = take_bytes(reader, sizeof(uint64_t));
    return bytes.len == sizeof(uint64_t) ? load_u64(bytes.ptr, 0) : 0;
}
