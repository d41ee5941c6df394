#include "search/text/condense.h"

#include "base/buf.h"
#include "base/strset.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "search/text/words.h"
#include "search/trace/slices.h"

// A long title must leave the body some room.
enum { LEAST_BODY_BYTES = 100, READ_BYTES = 4000 };

// Empty at the end of `*rest`.
static Str next_word(Str *rest) {
    size_t start = 0;
    while (start < rest->len && !is_word_char(rest->ptr[start])) start++;
    *rest = str_skip(*rest, start);
    bool is_address = starts_with_any(*rest, "http://|https://");
    size_t length = 0;
    while (length < rest->len &&
           (is_address ? (unsigned char)rest->ptr[length] > ' ' : is_word_char(rest->ptr[length])))
        length++;
    Str word = str_head(*rest, is_address ? strlen("http") : length);
    *rest = str_skip(*rest, length);
    return word;
}

static bool is_weak(Str word) {
    return str_is_digits(word) || word.len == 1 || str_is(word, "http") ||
           (word_is_stop(word) && !equals_any(word, "no|not"));
}

Str condense(Arena *arena, Str title, Str body) {
    StrSet seen = {.arena = arena};
    Buf words = {.arena = arena};
    size_t budget = MAX(CONDENSED_BYTES - MIN(title.len, CONDENSED_BYTES), LEAST_BODY_BYTES);
    for (Str rest = title, word; (word = next_word(&rest)).len;)
        strset_add(&seen, unicode_lower(arena, word));
    for (Str rest = utf8_head(body, READ_BYTES), word;
         words.len < budget && (word = next_word(&rest)).len;) {
        Str lower = unicode_lower(arena, word);
        if (!is_weak(lower) && strset_add_new(&seen, lower))
            buf_join(&words, " ", utf8_head(word, budget));
    }
    Buf text = {.arena = arena};
    buf_put(&text, title);
    buf_join(&text, "\n", buf_str(&words));
    return buf_str(&text);
}

Str condense_if_long(Arena *arena, Str title, Str text) {
    return text.len > CONDENSED_BYTES ? condense(arena, title, str_skip(text, title.len)) : text;
}
