// search/trace/slices.h: the small tests and cuts that readers of pasted text share.
#pragma once
#include "base/str.h"

// Of an identifier, in any script.
static inline bool is_name_char(char c) {
    return ascii_is_alnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

// A letter or a digit, in any script.
static inline bool is_word_char(char c) { return ascii_is_alnum(c) || (unsigned char)c >= 0x80; }

bool has_digit(Str text);
// Whether `text` is not empty, and holds only an identifier's characters and `others`.
bool is_name(Str text, const char *others);

// What stands before the first of `characters`, or all of `text`.
Str before_first(Str text, const char *characters);
// What follows the last of `characters`, or all of `text`.
Str after_last(Str text, const char *characters);
// What stands before the last of `characters`, or nothing.
Str before_last(Str text, const char *characters);
// What stands before the first `needle`, or all of `text`.
static inline Str before_text(Str text, Str needle) {
    return str_head(text, str_find(text, needle));
}
// What follows the first `needle`, or nothing.
static inline Str after_text(Str text, Str needle) {
    return str_skip(text, str_find(text, needle) + needle.len);
}

// These move `*rest` past what they take, and leave it alone when they fail.
bool take_text(Str *rest, Str prefix);
bool take_spaces(Str *rest);
Str take_digits(Str *rest);
Str take_hex_digits(Str *rest);
// Up to the next white space, which it also takes.
Str take_token(Str *rest);
size_t count_tokens(Str text);
