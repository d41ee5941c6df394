#include "base/base64.h"

#include "base/buf.h"

Status base64_decode(Arena *arena, Str text, Str *bytes) {
    const Str alphabet = STR("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    if (text.len % 4) return STATUS_INVALID;
    for (int i = 0; i < 2 && str_ends_with(text, STR("=")); i++) text.len--;
    Buf out = {.arena = arena};
    size_t pending = 0;
    size_t bits = 0;
    for (size_t i = 0; i < text.len; i++) {
        size_t digit = str_find(alphabet, (Str){text.ptr + i, 1});
        if (digit == alphabet.len) return STATUS_INVALID;
        pending = pending << 6 | digit;
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        buf_byte(&out, (char)(pending >> bits));
    }
    *bytes = buf_str(&out);
    return arena_status(arena);
}
