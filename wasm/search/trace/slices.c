#include "search/trace/slices.h"

bool has_digit(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_digit(text.ptr[i])) return true;
    }
    return false;
}

bool is_name(Str text, const char *others) {
    for (size_t i = 0; i < text.len; i++) {
        if (!is_name_char(text.ptr[i]) && !ascii_is_one_of(text.ptr[i], others)) return false;
    }
    return text.len > 0;
}

Str before_first(Str text, const char *characters) {
    size_t end = 0;
    while (end < text.len && !ascii_is_one_of(text.ptr[end], characters)) end++;
    return str_head(text, end);
}

Str after_last(Str text, const char *characters) {
    size_t start = text.len;
    while (start > 0 && !ascii_is_one_of(text.ptr[start - 1], characters)) start--;
    return str_skip(text, start);
}

Str before_last(Str text, const char *characters) {
    size_t start = text.len - after_last(text, characters).len;
    return str_head(text, start ? start - 1 : 0);
}

bool take_text(Str *rest, Str prefix) {
    if (!str_starts_with(*rest, prefix)) return false;
    *rest = str_skip(*rest, prefix.len);
    return true;
}

static Str take_while(Str *rest, bool (*belongs)(char)) {
    size_t end = 0;
    while (end < rest->len && belongs(rest->ptr[end])) end++;
    Str taken = str_head(*rest, end);
    *rest = str_skip(*rest, end);
    return taken;
}

static bool is_hex_digit(char c) {
    return ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f');
}

static bool is_visible(char c) { return !ascii_is_space(c); }

bool take_spaces(Str *rest) { return take_while(rest, ascii_is_space).len > 0; }
Str take_digits(Str *rest) { return take_while(rest, ascii_is_digit); }
Str take_hex_digits(Str *rest) { return take_while(rest, is_hex_digit); }

Str take_token(Str *rest) {
    Str token = take_while(rest, is_visible);
    take_spaces(rest);
    return token;
}

size_t count_tokens(Str text) {
    size_t count = 0;
    for (; text.len; count++) take_token(&text);
    return count;
}
