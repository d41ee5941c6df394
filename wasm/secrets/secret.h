// secrets/secret.h: one credential within a text.
#pragma once
#include <stdint.h>

#include "base/str.h"

#define SECRET_KINDS(X)                                                                            \
    X(AWS, "aws_key")                                                                              \
    X(GOOGLE, "google_key")                                                                        \
    X(GITHUB, "github_token")                                                                      \
    X(GITLAB, "gitlab_token")                                                                      \
    X(SLACK, "slack_token")                                                                        \
    X(STRIPE, "stripe_key")                                                                        \
    X(API_KEY, "api_key")                                                                          \
    X(PRIVATE_KEY, "private_key")                                                                  \
    X(JWT, "jwt")                                                                                  \
    X(AUTHORIZATION, "authorization_header")                                                       \
    X(COOKIE, "session_cookie")                                                                    \
    X(URL_PASSWORD, "url_password")                                                                \
    X(PASSWORD, "password")

#define AS_SECRET_KIND(constant, name) SECRET_##constant,
typedef enum { SECRET_KINDS(AS_SECRET_KIND) SECRET_KIND_COUNT } SecretKind;

// A bit for each kind.
typedef uint32_t SecretKinds;

// What stands for a secret that was replaced. Its kind and a bracket follow.
#define REDACTED_MARK "[REDACTED:"

typedef struct {
    SecretKind kind;
    Str text; // Part of the text that was read. Empty for none.
} FoundSecret;

// One reading of a text. Its rules may find secrets in any order, and one secret twice.
typedef struct {
    Arena *arena;
    Str text;
    VEC(FoundSecret) found;
    // How far those rules have read ahead, so that they do it once.
    size_t cookies_end, entries_end;
} Scan;

static inline void scan_add(Scan *scan, FoundSecret secret) {
    if (secret.text.len) VEC_PUSH(scan->arena, &scan->found, secret);
}

// Nothing longer is judged, which keeps the reading of any text linear.
enum { SECRET_JUDGED_BYTES = 256 };

// At most `bytes` of `text`, and no part of a character.
static inline Str secret_window(Str text, size_t bytes) {
    while (bytes && bytes < text.len && (text.ptr[bytes] & 0xC0) == 0x80) bytes--;
    return str_head(text, bytes);
}

// The start of `text` that has only letters, digits and `signs`.
static inline Str secret_run(Str text, const char *signs) {
    size_t len = 0;
    while (len < text.len &&
           (ascii_is_alnum(text.ptr[len]) || ascii_is_one_of(text.ptr[len], signs)))
        len++;
    return str_head(text, len);
}

// The start of `text`, up to white space or one of `signs`.
static inline Str secret_until(Str text, const char *signs) {
    size_t len = 0;
    while (len < text.len && !ascii_is_space(text.ptr[len]) &&
           !ascii_is_one_of(text.ptr[len], signs))
        len++;
    return str_head(text, len);
}

// Drops the bytes among `signs` from the start of `text`.
static inline Str secret_skip(Str text, const char *signs) {
    while (text.len && ascii_is_one_of(text.ptr[0], signs)) text = str_skip(text, 1);
    return text;
}

static inline bool secret_in_word(char c) {
    return ascii_is_alnum(c) || c == '_' || c == '-' || c == '.';
}

// What precedes and what follows `part`, which lies in `text`.
static inline Str secret_before(Str text, Str part) {
    return str_head(text, (size_t)(part.ptr - text.ptr));
}
static inline Str secret_after(Str text, Str part) {
    return str_skip(text, (size_t)(part.ptr - text.ptr) + part.len);
}

// Drops a short run of `signs` from the end of `text`.
static inline Str secret_skip_back(Str text, const char *signs) {
    for (size_t i = 0; i < SECRET_JUDGED_BYTES && text.len; i++) {
        if (!ascii_is_one_of(text.ptr[text.len - 1], signs)) break;
        text.len--;
    }
    return text;
}

// Takes from the end of `*text` any `signs`, and then the word before them.
static inline Str secret_take_last(Str *text, const char *signs) {
    Str whole = secret_skip_back(*text, signs);
    *text = whole;
    while (text->len && whole.len - text->len < SECRET_JUDGED_BYTES &&
           secret_in_word(text->ptr[text->len - 1]))
        text->len--;
    return (Str){whole.ptr + text->len, whole.len - text->len};
}

static inline bool secret_starts(Str text, const char *prefix) {
    return str_equal_blind(str_head(text, strlen(prefix)), str_from(prefix));
}
