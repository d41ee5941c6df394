// ingest/table/format.h: the formats that an import knows, as rows of one table.
//
// Columns with usual names need no row: see column_names.c. A row tells what is particular to a
// format, and all but its name and marks is optional.
#pragma once
#include "ingest/ticket/batch.h"

typedef struct {
    const char *name;
    // The keys of an item, or the columns of a header, that give it away: all of these words, each
    // with alternatives after "|". "a/b" is b within a, and "!a" means that it lacks a.
    const char *marks;
    const char *own_names; // As "column=role column=role", the best first.
    const char *nested; // As "a/b=role": values within an item, for fields that no column filled.
    // Gives an object whose members are the item's columns. By default that is fields_flatten.
    Json (*flatten)(Arena *arena, Json item);
    // Adds what columns cannot tell, once they are in the ticket. For a sheet `item` is absent.
    void (*complete)(Ticket *ticket, Json item);
    // For items that have no columns, in place of those three.
    void (*convert)(Batch *batch, Arena *arena, size_t row, Json item);
    bool is_sheet;            // CSV, and not JSON.
    bool is_ours;             // Records, which are taken as they are.
    bool guards_formulas;     // With an apostrophe before a cell.
    bool escapes_text;        // As csv_write_cell does.
    const char *more_guarded; // Signs that it guards beyond those that csv_unguard knows.
    size_t usual_limit;       // The number of tickets at which its exporter stops by default.
} Format;

// The first row that fits; the last of each syntax fits anything.
const Format *format_of_item(Json item);
const Format *format_of_header(Arena *arena, StrList names);
