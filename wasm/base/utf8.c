#include "base/utf8.h"

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

uint32_t utf8_next(Str text, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)text.ptr[(*at)++];
    if (code < 0x80) return code;
    size_t more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    if (code < 0xC2 || code > 0xF4 || text.len - *at < more) return UTF8_REPLACEMENT;
    code &= 0x3FU >> more;
    for (size_t i = 0; i < more; i++) {
        if (!is_continuation(text.ptr[*at + i])) return UTF8_REPLACEMENT;
        code = code << 6 | ((unsigned char)text.ptr[*at + i] & 0x3FU);
    }
    if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
        return UTF8_REPLACEMENT;
    }
    *at += more;
    return code;
}

size_t utf8_encode(uint32_t code, char out[UTF8_MAX_BYTES]) {
    static const uint32_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t len = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(leads[len] | code);
    return len;
}

void utf8_put(Buf *buf, uint32_t code) {
    char bytes[UTF8_MAX_BYTES];
    size_t len = utf8_encode(code, bytes);
    buf_bytes(buf, bytes, len);
}

size_t utf8_valid_length(Str text) {
    for (size_t at = 0; at < text.len;) {
        uint64_t eight = 0x80;
        if (text.len - at >= sizeof eight) memcpy(&eight, text.ptr + at, sizeof eight);
        size_t start = at;
        if (!(eight & 0x8080808080808080ULL)) {
            at += sizeof eight;
        } else if (utf8_next(text, &at) == UTF8_REPLACEMENT && at == start + 1) {
            return start;
        }
    }
    return text.len;
}

Str utf8_repair(Arena *arena, Str text) {
    if (utf8_valid_length(text) == text.len) return text;
    Buf repaired = {.arena = arena};
    for (size_t at = 0; at < text.len;) utf8_put(&repaired, utf8_next(text, &at));
    return buf_str(&repaired);
}

size_t utf8_count(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++) count += !is_continuation(text.ptr[i]);
    return count;
}

Str utf8_head(Str text, size_t bytes) {
    while (bytes > 0 && bytes < text.len && is_continuation(text.ptr[bytes])) bytes--;
    return str_head(text, bytes);
}

Str utf8_skip(Str text, size_t count) {
    size_t at = 0;
    for (; count > 0 && at < text.len; count--) utf8_next(text, &at);
    return str_skip(text, at);
}

Str utf8_shorten(Arena *arena, Str text, size_t bytes) {
    if (text.len <= bytes) return text;
    Buf shortened = {.arena = arena};
    buf_put(&shortened, utf8_head(text, bytes));
    buf_put(&shortened, STR("…"));
    return buf_str(&shortened);
}
