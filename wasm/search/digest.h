// search/digest.h: a pasted log, reduced to its telling lines.
#pragma once
#include "base/str.h"

typedef struct {
    Str telling; // Stack traces, people's own words, and the errors that were logged.
    Str rest;    // The other lines, in which only a rare identifier should count.
} Digest;

// A text with few log lines is all telling, and is borrowed.
Digest digest_text(Arena *arena, Str text);

// The start of the telling lines: as much as the sentence encoder could read.
Str digest_gist(Arena *arena, Str text);
