// search/trace/failures.h: what failed in the output of a test runner, a compiler or a build.
#pragma once
#include "search/trace/log_formats.h"

enum { FAILURES_MAX = 8, FAILURE_LINES = 10 };

typedef struct {
    FailureKind kind;
    Str subject;              // The test, file, command or pod, as it is printed. It may be empty.
    Str error[FAILURE_LINES]; // The line that says most comes first. There may be none.
    size_t error_count;
} Failure;

typedef VEC(Failure) Failures;

typedef enum {
    OUTPUT_OTHER,
    OUTPUT_ROUTINE, // A known tool wrote it, and it does not tell what failed.
    OUTPUT_FAILURE,
} OutputRole;

typedef struct {
    Str text; // Trimmed, and without a runner's prefix. It may be empty.
    bool had_prefix, is_indented;
    OutputRole role;
    const LogFormat *opens; // Or NULL.
} OutputLine;

typedef struct {
    VEC(OutputLine) lines; // None, unless a tool reports a failure in the text.
    Failures failures;     // The first FAILURES_MAX. None where a stack trace tells it better.
    StrList failed_tests;  // The first that any line names, even with no report, each as printed.
} ToolOutput;

// A quick test that most texts fail, even before their markup is removed.
bool failures_may_be_in(Arena *arena, Str text);

// Takes a plain text, and borrows from it.
ToolOutput failures_read(Arena *arena, Str plain);
