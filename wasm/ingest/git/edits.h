// ingest/git/edits.h: what a diff does to code, apart from moving and reformatting it.
#pragma once
#include "base/strset.h"
#include "ingest/git/file_role.h"

typedef struct {
    Str text;
    Str key;  // The text without spacing, quotes, brackets and a closing comment.
    Str test; // The name of the test that it defines, if any.
} CodeLine;
typedef VEC(CodeLine) CodeLines;

// A run of changed lines, less its comments, its imports and the lines that only moved.
typedef struct {
    Str path;
    bool is_test;
    size_t line;      // In the new file.
    Str above, below; // The keys of the unchanged lines around it.
    CodeLines removed, added;
} Edit;

typedef struct {
    VEC(Edit) all;
    StrSet removed, added; // The keys of those lines.
    StrSet added_tests;
} Edits;

// Reads git's unified diff, which may be cut short after any line. The result borrows from it.
Edits edits_read(Arena *arena, Str patch);
