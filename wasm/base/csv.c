#include "base/csv.h"

#include <stdio.h>

#include "base/utf8.h"

// Both are rare in text, so a file that was written without them reads the same.
#define INNER_GUARD STR("ʼ")
#define ESCAPE_OPEN "⟨U+"
#define ESCAPE_FORMAT ESCAPE_OPEN "%04X⟩"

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
        while (str_starts_with(*rest, STR(" "))) *rest = str_skip(*rest, 1);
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
            if (str_trim(cell).len && str_contains(buf_str(&quoted), STR("\n")))
                return CSV_MISQUOTED;
            buf_put(&quoted, cell);
            cell = buf_str(&quoted);
        }
        VEC_PUSH(arena, cells, cell);
        *rest = str_skip(*rest, len + 1);
        if (row_done) return ended ? CSV_LAST_ROW : CSV_ROW;
    }
}

size_t csv_count_filled(StrList cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells.len; i++) count += str_trim(cells.items[i]).len > 0;
    return count;
}

static bool starts_with_sign(Str text) { return starts_with_any(text, "=|+|-|@|＝|＋|－|＠"); }

// Apostrophes are looked past, so that a cell which already starts with one survives csv_unguard.
static bool is_formula(Str cell) {
    while (str_starts_with(cell, STR("'"))) cell = str_skip(cell, 1);
    if (str_starts_with(cell, STR("\t")) || str_starts_with(cell, STR("\r"))) return true;
    return starts_with_sign(str_trim(cell));
}

// A spreadsheet that is set to semicolons or tabs sees no quote that follows a comma. So it starts
// a cell after each of those and each line break. Guards are looked past, as apostrophes are.
static bool is_inner_formula(Str cell, size_t at) {
    if (at == 0 || !ascii_is_one_of(cell.ptr[at - 1], ";\t\n")) return false;
    for (Str rest = str_skip(cell, at);;) {
        if (str_starts_with(rest, INNER_GUARD)) {
            rest = str_skip(rest, INNER_GUARD.len);
        } else if (str_starts_with(rest, STR(" ")) || str_starts_with(rest, STR("\""))) {
            rest = str_skip(rest, 1);
        } else {
            return starts_with_sign(rest);
        }
    }
}

// Whether the character that `rest` starts with is written as its number.
static bool needs_escape(uint32_t code, Str rest) {
    if (code == '\t' || code == '\n' || str_starts_with(rest, STR("\r\n"))) return false;
    return utf8_is_control(code) || str_starts_with(rest, STR(ESCAPE_OPEN));
}

void csv_write_cell(Buf *out, Str cell) {
    if (cell.len == 0) return;
    buf_put(out, is_formula(cell) ? STR("\"'") : STR("\""));
    for (size_t at = 0; at < cell.len;) {
        if (is_inner_formula(cell, at)) buf_put(out, INNER_GUARD);
        Str rest = str_skip(cell, at);
        uint32_t code = utf8_next(cell, &at);
        if (code == '"') buf_byte(out, '"');
        if (needs_escape(code, rest)) {
            char escape[sizeof ESCAPE_FORMAT + 4];
            (void)snprintf(escape, sizeof escape, ESCAPE_FORMAT, (unsigned)code);
            buf_put(out, str_from(escape));
        } else {
            buf_put(out, str_head(rest, rest.len - (cell.len - at)));
        }
    }
    buf_byte(out, '"');
}

// The length of the escape that `text` starts with, or 0.
static size_t read_escape(Str text, uint32_t *code) {
    if (!str_starts_with(text, STR(ESCAPE_OPEN))) return 0;
    Str rest = str_skip(text, strlen(ESCAPE_OPEN));
    if (!str_starts_with(str_skip(rest, 4), STR("⟩"))) return 0;
    *code = 0;
    for (size_t i = 0; i < 4; i++) {
        size_t digit = str_find(STR("0123456789ABCDEF"), str_head(str_skip(rest, i), 1));
        if (digit >= 16) return 0;
        *code = *code * 16 + (uint32_t)digit;
    }
    return utf8_is_control(*code) || *code == U'⟨' ? strlen(ESCAPE_OPEN "0000⟩") : 0;
}

Str csv_unescape(Arena *arena, Str cell) {
    Buf text = {.arena = arena};
    for (size_t at = 0; at < cell.len;) {
        Str rest = str_skip(cell, at);
        uint32_t code = 0;
        size_t escape_len = read_escape(rest, &code);
        if (escape_len) {
            utf8_put(&text, code);
            at += escape_len;
        } else if (str_starts_with(rest, INNER_GUARD) && is_inner_formula(cell, at)) {
            at += INNER_GUARD.len;
        } else {
            buf_byte(&text, cell.ptr[at++]);
        }
    }
    return buf_str(&text);
}

Str csv_unguard(Str cell) {
    return str_starts_with(cell, STR("'")) && is_formula(cell) ? str_skip(cell, 1) : cell;
}
