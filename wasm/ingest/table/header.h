// ingest/table/header.h: a sheet's header, found below any title rows and read with its first rows.
#pragma once
#include "ingest/table/layout.h"

// Each function reads no further, so give it this much text unless the file ends sooner.
enum { HEADER_WITHIN_BYTES = 256 * 1024 };

typedef struct {
    char delimiter;
    size_t row; // From 1.
    size_t end; // The offset past it.
    StrList cells;
    Str refusal; // Why there is none.
} HeaderPlace;

// By the names of its columns; or else as the row above one that holds a key such as OPS-12.
HeaderPlace header_find(Arena *arena, Str text, Json map);

typedef struct {
    Layout layout;
    DateOrder date_order; // As the rows show it.
    Str warning, refusal;
} Header;

// `rows` is the text below it. The result borrows nothing from that or from `cells`.
Header header_read(Arena *arena, StrList cells, Str rows, char delimiter, Json map);

// Exports that were joined end to end repeat their header, perhaps with other columns.
bool header_repeats(ColumnRoles columns, StrList cells);
