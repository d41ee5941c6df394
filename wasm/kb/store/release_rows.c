#include "kb/store/release_rows.h"

#define NAMED " WHERE page = CAST(? AS TEXT) AND repository = CAST(? AS TEXT)"

Status release_rows_read(Transaction *txn, Arena *arena, Str repository, Str page, Str *text) {
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, arena, &rows, "SELECT CAST(lines AS BLOB) FROM releases" NAMED,
                 cell_bytes(page), cell_bytes(repository)));
    *text = cell_take(&rows).bytes;
    return STATUS_OK;
}

Status release_rows_save(Transaction *txn, Str repository, Str page, Str text) {
    SCRATCH(scratch, txn->arena);
    Str held = {0};
    TRY(release_rows_read(txn, &scratch, repository, page, &held));
    if (str_equal(held, text)) return STATUS_OK;
    if (text.len == 0)
        return SQL_WRITE(&txn->sql, "DELETE FROM releases" NAMED, cell_bytes(page),
                         cell_bytes(repository));
    return SQL_WRITE(&txn->sql,
                     "INSERT OR REPLACE INTO releases VALUES "
                     "(CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))",
                     cell_bytes(page), cell_bytes(repository), cell_bytes(text));
}

Status release_rows_find(Transaction *txn, Arena *arena, Str hash, Str *repository, Str *tags) {
    Reader rows = {0};
    Str found = {0};
    hash = str_head(hash, RELEASE_HASH_DIGITS);
    *repository = *tags = STR("");
    TRY(SQL_READ(&txn->sql, arena, &rows,
                 "SELECT CAST(repository AS BLOB), CAST(lines AS BLOB) FROM releases "
                 "WHERE page = CAST(? AS TEXT)",
                 cell_bytes(str_head(hash, RELEASE_PAGE_DIGITS))));
    while (rows.rest.len) {
        Str name = cell_take(&rows).bytes;
        for (Str lines = cell_take(&rows).bytes; lines.len;) {
            Str line = str_cut(&lines, '\n');
            if (!str_starts_with(line, hash)) continue;
            Str whole = str_cut(&line, ' ');
            if (found.len && !str_equal(found, whole)) {
                *repository = STR("");
                return STATUS_OK;
            }
            // A fork holds the commit too, but perhaps in none of its tags.
            if (found.len && tags->len) continue;
            found = whole;
            *repository = name;
            *tags = line;
        }
    }
    return STATUS_OK;
}
