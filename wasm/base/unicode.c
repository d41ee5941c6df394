#include "base/unicode.h"

#include "base/utf8.h"
#include "generated/unicode.inc"

// The index of the last entry whose upper bits, above `shift`, are at most `code`.
static size_t find(const uint32_t *table, size_t count, unsigned shift, uint32_t code) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        if (table[low + half] >> shift <= code) low += half;
        count -= half;
    }
    return low;
}

CharClass unicode_class(uint32_t code) {
    return (CharClass)(class_runs[find(class_runs, COUNT_OF(class_runs), 3, code)] & 7);
}

bool unicode_fold(uint32_t code, Str *folded) {
    size_t at = find(fold_codes, COUNT_OF(fold_codes), 0, code);
    if (fold_codes[at] != code) return false;
    *folded = (Str){(const char *)fold_bytes + fold_starts[at],
                    (size_t)(fold_starts[at + 1] - fold_starts[at])};
    return true;
}

Str unicode_lower(Arena *arena, Str text) {
    Buf lower = {.arena = arena};
    for (size_t at = 0; at < text.len;) {
        if ((unsigned char)text.ptr[at] < 0x80) {
            buf_byte(&lower, ascii_lower(text.ptr[at++]));
            continue;
        }
        uint32_t code = utf8_next(text, &at);
        size_t entry = find(upper_codes, COUNT_OF(upper_codes), 0, code);
        utf8_put(&lower, upper_codes[entry] == code ? lower_codes[entry] : code);
    }
    return buf_str(&lower);
}

uint32_t unicode_tables_version(void) { return tables_version; }
