// base/csv.h: rows of delimited text, as RFC 4180 writes them.
#pragma once
#include "base/buf.h"

typedef enum {
    CSV_ROW,      // A row and its line break were read.
    CSV_LAST_ROW, // The text ended the row. If more text is coming, the row may be incomplete.
    CSV_UNCLOSED, // The text ended inside a quoted cell.
    // A quoted cell of several lines is followed by more text, so its opening quote was probably
    // never closed, and has swallowed other rows.
    CSV_MISQUOTED,
} CsvResult;

// Reads one row from `*rest` into `*cells`, replacing what it held, and moves past the row. Rows
// end in LF or CRLF; a lone CR is text. Cells borrow from the text or live in `arena`. A quote that
// does not open a cell is text.
CsvResult csv_read_row(Arena *arena, Str *rest, char delimiter, StrList *cells);

// The cells that hold more than white space.
size_t csv_count_filled(StrList cells);

// Appends one cell in quotes, after an apostrophe if a spreadsheet could take it for a formula.
// Within it, ʼ goes before whatever would be a formula under another delimiter, and a control
// character is written as ⟨U+001B⟩.
void csv_write_cell(Buf *out, Str cell);
// Undoes what was done within the cell.
Str csv_unescape(Arena *arena, Str cell);
// Then undoes the apostrophe.
Str csv_unguard(Str cell);
