#include "kb/fix/commit_names.h"

#include "base/unicode.h"

enum { LEAST_DIGITS = 7, MOST_DIGITS = 64 };

Str commit_named_by(Arena *arena, Str text) {
    text = str_trim(text);
    text = str_cut(&text, '#');
    size_t start = text.len;
    while (start && ascii_is_one_of(text.ptr[start - 1], "0123456789abcdefABCDEF")) start--;
    Str hash = str_skip(text, start);
    bool stands_alone =
        start == 0 || ends_with_any(str_head(text, start), "/commit/|/commits/|@|id=|h=|/+/");
    return stands_alone && hash.len >= LEAST_DIGITS && hash.len <= MOST_DIGITS
               ? unicode_lower(arena, hash)
               : STR("");
}
