// search/trace/log_formats.h: the table of the ways in which tools report a failure.
#pragma once
#include <stdint.h>

#include "base/str.h"

// In order of how much one tells. A log is known by those of its failures that tell most.
typedef enum {
    FAILURE_STATUS,     // Only that something failed, such as an exit code.
    FAILURE_OUTPUT,     // The errors that an unknown program printed above such a line.
    FAILURE_CAUSE,      // The innermost error that a build tool or a cluster gives.
    FAILURE_DIAGNOSTIC, // A compiler's. Its subject is a file.
    FAILURE_TEST,
} FailureKind;

// All but the clues are patterns. The error is the last message that `opening` and `error`
// capture. Where that is empty, it is the next line.
typedef struct {
    FailureKind kind;
    bool is_first_error; // Later ones only go on from it.
    bool is_summary;     // It may repeat a fuller report.
    bool is_name_only;   // Its line names a failed test, and opens no report.
    // A word list, with entries of four bytes or more. A text with none is not searched further.
    const char *clues;
    const char *opening; // The report's first line. The report ends at the next routine line.
    const char *needs;   // One of the report's other lines, if the opening alone proves too little.
    const char *error;
    const char *detail; // A line below the error that tells more of it.
    const char *start;  // Where the subject's output begins, if that may be above the opening.
    const char *named;  // The log's first such line gives the subject.
} LogFormat;

typedef uint64_t FormatSet;

// Those whose clues the text holds.
FormatSet log_formats_in(Str text);
// The one of them whose report the line opens, or NULL.
const LogFormat *log_format_of(Str line, FormatSet formats);

// Whether a tool prints the line after any failure.
bool log_is_advice(Str line);
// Whether it is that, or tells of progress, a passing test or a runner's step.
bool log_is_routine(Str line);
// Whether a command's output begins below the line.
bool log_starts_step(Str line);
// Whether a word of the line says that something failed. A package named http-errors does not.
bool log_is_error(Str line);
