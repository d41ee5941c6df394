// base/json_guard.h: makes JSON text safe for cJSON.
//
// Alone, cJSON rounds long numbers, cuts strings at \u0000, refuses half a surrogate pair, recurses
// deeply, and accepts invalid UTF-8 and loose numbers. The guard checks every token, and rewrites
// those that cJSON would harm with two bytes that valid UTF-8 never holds.
#pragma once
#include "base/str.h"

enum { JSON_MAX_DEPTH = 64, JSON_MAX_VALUES = 200000 };

#define JSON_NUMBER_MARK '\xFF' // Opens a string that holds a number's digits.
#define JSON_NUL_MARK '\xFE'    // Stands for U+0000.

// Fails with STATUS_INVALID or STATUS_TOO_LONG and a phrase in `*problem`, or STATUS_NO_MEMORY.
Status json_guard(Arena *arena, Str text, Str *safe, const char **problem);
