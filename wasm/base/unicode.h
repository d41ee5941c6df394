// base/unicode.h: what Casebook needs to know about a code point.
#pragma once
#include <stdint.h>

#include "base/str.h"

typedef enum {
    CHAR_OTHER,
    CHAR_LOWER, // Also the letters of scripts that have no case.
    CHAR_UPPER,
    CHAR_DIGIT,
    CHAR_ACCENT,   // Belongs to the letter before it, and is dropped by folding.
    CHAR_UNSPACED, // Of a script that puts no spaces between words, such as Chinese.
} CharClass;

CharClass unicode_class(uint32_t code);

// Whether searching sees the code point as something other than itself, and as what: lower case,
// without accents, and with ligatures and width variants undone. Not for ASCII.
bool unicode_fold(uint32_t code, Str *folded);

// Lower case alone, for comparing ids and filters.
Str unicode_lower(Arena *arena, Str text);

// Differs when the tables do, which follow the Unicode version of the build.
uint32_t unicode_tables_version(void);
