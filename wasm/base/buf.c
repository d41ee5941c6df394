#include "base/buf.h"

bool buf_reserve(Buf *buf, size_t extra) {
    if (buf->ptr && buf->cap - buf->len >= extra) return true;
    size_t cap = MAX(MAX(buf->cap + buf->cap / 2, buf->len + extra), 128);
    char *ptr = arena_grow(buf->arena, buf->ptr, buf->cap, cap);
    if (!ptr) return false;
    buf->ptr = ptr;
    buf->cap = cap;
    return true;
}

void buf_join(Buf *buf, const char *separator, Str text) {
    if (buf->len && text.len) buf_put(buf, str_from(separator));
    buf_put(buf, text);
}
