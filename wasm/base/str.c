#include "base/str.h"

#include <stdarg.h>
#include <stdio.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

int str_compare(Str a, Str b) {
    size_t shared = MIN(a.len, b.len);
    for (size_t i = 0; i < shared; i++) {
        if (a.ptr[i] != b.ptr[i]) return (unsigned char)a.ptr[i] - (unsigned char)b.ptr[i];
    }
    return (a.len > b.len) - (a.len < b.len);
}

bool str_equal_blind(Str a, Str b) {
    if (a.len != b.len) return false;
    for (size_t i = 0; i < a.len; i++) {
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i])) return false;
    }
    return true;
}

bool str_starts_with(Str text, Str prefix) { return str_equal(str_head(text, prefix.len), prefix); }

bool str_ends_with(Str text, Str suffix) {
    return text.len >= suffix.len && str_equal(str_skip(text, text.len - suffix.len), suffix);
}

size_t str_find_byte(Str text, char byte) {
    size_t at = 0;
#ifdef __wasm_simd128__
    for (; at + sizeof(v128_t) <= text.len; at += sizeof(v128_t)) {
        uint32_t found = wasm_i8x16_bitmask(
            wasm_i8x16_eq(wasm_v128_load(text.ptr + at), wasm_i8x16_splat(byte)));
        if (found) return at + (size_t)__builtin_ctz(found);
    }
#endif
    while (at < text.len && text.ptr[at] != byte) at++;
    return at;
}

size_t str_find(Str text, Str needle) {
    if (needle.len == 0) return 0;
    for (size_t i = 0; i + needle.len <= text.len; i++) {
        i += str_find_byte(str_skip(text, i), needle.ptr[0]);
        if (i + needle.len <= text.len && memcmp(text.ptr + i, needle.ptr, needle.len) == 0)
            return i;
    }
    return text.len;
}

bool str_contains(Str text, Str needle) { return str_find(text, needle) < text.len; }

// The length of the space that `has` finds at its end of a text that is not empty, or 0.
static size_t space_length(Str text, char edge, bool (*has)(Str, Str)) {
    static const char *const wide[] = {"\xC2\xA0", "\xEF\xBB\xBF", "\xE3\x80\x80", "\xE2\x80\x8B"};
    if ((unsigned char)edge < 0x80) return ascii_is_space(edge);
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (has(text, str_from(wide[i]))) return strlen(wide[i]);
    }
    return 0;
}

Str str_trim(Str text) {
    for (size_t len = 1; text.len && len;) {
        len = space_length(text, text.ptr[0], str_starts_with);
        text = str_skip(text, len);
    }
    for (size_t len = 1; text.len && len; text.len -= len) {
        len = space_length(text, text.ptr[text.len - 1], str_ends_with);
    }
    return text;
}

Str str_cut(Str *rest, char separator) {
    Str piece = {rest->ptr, str_find_byte(*rest, separator)};
    *rest = str_skip(*rest, piece.len + 1);
    return piece;
}

bool str_is_token(Str text, size_t most_bytes) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] <= ' ' || text.ptr[i] > '~') return false;
    }
    return text.len > 0 && text.len <= most_bytes;
}

bool str_is_digits(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_digit(text.ptr[i])) return false;
    }
    return text.len > 0;
}

static size_t find_entry(Str text, const char *list, bool (*matches)(Str text, Str entry)) {
    // Few entries start as the text does, and the others need no call.
    bool is_anchored = text.len && (matches == str_equal || matches == str_starts_with);
    for (size_t place = 1; *list; place++) {
        Str entry = {list, 0};
        while (list[entry.len] && list[entry.len] != '|') entry.len++;
        bool may_match = !is_anchored || entry.len == 0 || *list == *text.ptr;
        if (may_match && matches(text, entry)) return place;
        list += entry.len + (list[entry.len] == '|');
    }
    return 0;
}

size_t list_place(Str text, const char *list) { return find_entry(text, list, str_equal); }
bool equals_any_blind(Str text, const char *list) {
    return find_entry(text, list, str_equal_blind);
}
bool starts_with_any(Str text, const char *list) { return find_entry(text, list, str_starts_with); }
bool ends_with_any(Str text, const char *list) { return find_entry(text, list, str_ends_with); }
bool contains_any(Str text, const char *list) { return find_entry(text, list, str_contains); }

Str str_copy(Arena *arena, Str text) {
    char *copy = text.len ? arena_alloc(arena, text.len, 1) : NULL;
    return copy ? (Str){memcpy(copy, text.ptr, text.len), text.len} : STR("");
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int len = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = len > 0 ? arena_alloc(arena, (size_t)len + 1, 1) : NULL;
    if (!text) return STR("");
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)len + 1, format, arguments);
    va_end(arguments);
    return (Str){text, (size_t)len};
}
