// search/text/pasted.h: what a pasted ticket or log says, apart from its markup, template and
// noise.
#pragma once
#include "search/text/log_excerpt.h"
#include "search/trace/failures.h"
#include "search/trace/trace.h"

typedef struct {
    LogExcerpt excerpt;
    Traces traces;
    Failures failures;
    StrList failed_tests;
    float trace_share; // Of its lines, those that belong to traces or to a failed tool's output.
} Pasted;

// It borrows from `text`.
Pasted pasted_read(Arena *arena, Str text);
