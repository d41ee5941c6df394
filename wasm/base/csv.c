#include "base/csv.h"

#include "base/buf.h"

// Takes a quoted cell's content and closing quote from `*rest`, which starts after the opening one.
static bool read_quoted(Str *rest, Buf *cell) {
    for (;;) {
        size_t before = rest->len;
        Str piece = str_cut(rest, '"');
        if (piece.len == before) return false;
        buf_put(cell, piece);
        if (!str_starts_with(*rest, STR("\""))) return true;
        buf_byte(cell, '"');
        *rest = str_skip(*rest, 1);
    }
}

CsvResult csv_read_row(Arena *arena, Str *rest, char delimiter, StrList *cells) {
    cells->len = 0;
    for (;;) {
        Buf quoted = {.arena = arena};
        if (str_starts_with(*rest, STR("\""))) {
            *rest = str_skip(*rest, 1);
            if (!read_quoted(rest, &quoted)) return CSV_UNCLOSED;
        }
        size_t len = 0;
        while (len < rest->len && rest->ptr[len] != delimiter && rest->ptr[len] != '\n') len++;
        bool ended = len == rest->len;
        bool row_done = ended || rest->ptr[len] == '\n';
        Str cell = str_head(*rest, len);
        if (row_done && str_ends_with(cell, STR("\r"))) cell.len--;
        if (quoted.len) {
            buf_put(&quoted, cell);
            cell = buf_str(&quoted);
        }
        VEC_PUSH(arena, cells, cell);
        *rest = str_skip(*rest, len + 1);
        if (row_done) return ended ? CSV_LAST_ROW : CSV_ROW;
    }
}
