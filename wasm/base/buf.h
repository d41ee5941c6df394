// base/buf.h: bytes that grow at the end, in an arena.
#pragma once
#include "base/str.h"

// Start from `{.arena = arena}`. When memory is short a write is dropped, and the arena records it.
// Growing moves the bytes, so take buf_str only after the last write.
typedef struct {
    Arena *arena;
    char *ptr;
    size_t len, cap;
} Buf;

// Makes room for `extra` more bytes.
bool buf_reserve(Buf *buf, size_t extra);

static inline void buf_bytes(Buf *buf, const void *bytes, size_t len) {
    if (len == 0 || ((!buf->ptr || buf->cap - buf->len < len) && !buf_reserve(buf, len))) return;
    memcpy(buf->ptr + buf->len, bytes, len);
    buf->len += len;
}

static inline void buf_put(Buf *buf, Str text) { buf_bytes(buf, text.ptr, text.len); }
static inline void buf_byte(Buf *buf, char byte) { buf_bytes(buf, &byte, 1); }
static inline Str buf_str(const Buf *buf) { return (Str){buf->ptr ? buf->ptr : "", buf->len}; }

// Appends `text`, after `separator` unless the buffer is empty. An empty text adds nothing.
void buf_join(Buf *buf, const char *separator, Str text);
