#include "ingest/git/edits.h"

#include "base/buf.h"
#include "ingest/git/test_names.h"
#include "search/trace/slices.h"

typedef struct {
    Arena *arena;
    Edits edits;
    Edit edit; // The one that is being read.
    bool in_hunk, is_code;
    size_t line;
    TestReading before, after;
} Reader;

static bool is_incidental(Str line) {
    return line_is_comment(line) ||
           starts_with_any(line, "#include|import |using |use |package ") ||
           (str_starts_with(line, STR("from ")) && str_contains(line, STR(" import ")));
}

// Formatters add and drop all of these.
static Str key_of(Arena *arena, Str line) {
    Buf key = {.arena = arena};
    line = is_incidental(line) ? STR("") : before_text(before_text(line, STR(" # ")), STR(" // "));
    for (size_t i = 0; i < line.len; i++) {
        if (!ascii_is_space(line.ptr[i]) && !ascii_is_one_of(line.ptr[i], "\"'`,;(){}\\"))
            buf_byte(&key, line.ptr[i]);
    }
    return key.len > 1 ? buf_str(&key) : STR("");
}

static Str joined(Arena *arena, CodeLines lines) {
    Buf keys = {.arena = arena};
    for (size_t i = 0; i < lines.len; i++) buf_put(&keys, lines.items[i].key);
    return buf_str(&keys);
}

static void end_edit(Reader *reader, Str below) {
    Edit *edit = &reader->edit;
    edit->below = below;
    if (!str_equal(joined(reader->arena, edit->removed), joined(reader->arena, edit->added)))
        VEC_PUSH(reader->arena, &reader->edits.all, *edit);
    edit->removed = edit->added = (CodeLines){0};
    edit->above = below;
}

static void read_hunk_line(Reader *reader, char sign, Str text) {
    Edit *edit = &reader->edit;
    CodeLine line = {text, key_of(reader->arena, text), STR("")};
    if (sign != '+') line.test = test_named_in(&reader->before, text);
    if (sign != '-') line.test = test_named_in(&reader->after, text);
    if (edit->removed.len + edit->added.len == 0) edit->line = reader->line;
    reader->line += sign != '-';
    if (line.key.len == 0) return;
    if (sign == ' ') end_edit(reader, line.key);
    if (sign != ' ') VEC_PUSH(reader->arena, sign == '+' ? &edit->added : &edit->removed, line);
}

static void start_hunk(Reader *reader, Str header) {
    Str after = after_text(header, STR("+"));
    Str digits = str_head(take_digits(&after), 9);
    reader->line = 0;
    for (size_t i = 0; i < digits.len; i++)
        reader->line = 10 * reader->line + (size_t)(digits.ptr[i] - '0');
    reader->in_hunk = true;
    reader->before = reader->after = (TestReading){reader->edit.is_test, false};
}

static void name_file(Reader *reader, Str path) {
    if (path.len == 0) return;
    Edit *edit = &reader->edit;
    edit->path = path;
    FileRole role = file_role(edit->path);
    edit->is_test = role == FILE_TEST;
    reader->is_code = role <= FILE_TEST;
}

static void read_line(Reader *reader, Str line) {
    bool opens_file = str_starts_with(line, STR("diff --git "));
    bool opens_hunk = str_starts_with(line, STR("@@ "));
    if (opens_file || opens_hunk) end_edit(reader, STR(""));
    if (opens_file) {
        *reader = (Reader){.arena = reader->arena, .edits = reader->edits};
    } else if (opens_hunk) {
        start_hunk(reader, line);
    } else if (!reader->in_hunk) {
        name_file(reader, file_named_in(line));
    } else if (reader->is_code && line.len && ascii_is_one_of(line.ptr[0], "+- ")) {
        read_hunk_line(reader, line.ptr[0], str_trim(str_skip(line, 1)));
    }
}

// How many more times each key is added than removed.
typedef struct {
    StrSet keys;
    VEC(long) gains;
} Balance;

static void count(Balance *balance, CodeLines lines, long each) {
    for (size_t i = 0; i < lines.len; i++) {
        uint32_t number = strset_add(&balance->keys, lines.items[i].key);
        if (number == balance->gains.len) VEC_PUSH(balance->keys.arena, &balance->gains, 0);
        if (number < balance->gains.len) balance->gains.items[number] += each;
    }
}

static void drop_moved(const Balance *balance, CodeLines *lines, long each, StrSet *keys) {
    size_t kept = 0;
    for (size_t i = 0; i < lines->len; i++) {
        uint32_t number = strset_find(&balance->keys, lines->items[i].key);
        if (number >= balance->gains.len || balance->gains.items[number] * each <= 0) continue;
        strset_add(keys, lines->items[i].key);
        lines->items[kept++] = lines->items[i];
    }
    lines->len = kept;
}

Edits edits_read(Arena *arena, Str patch) {
    StrSet none = {.arena = arena};
    Reader reader = {.arena = arena, .edits = {{0}, none, none, none}};
    while (patch.len) read_line(&reader, str_cut(&patch, '\n'));
    end_edit(&reader, STR(""));
    Edits edits = reader.edits;
    Balance balance = {.keys = none};
    for (size_t i = 0; i < edits.all.len; i++) {
        const Edit *edit = &edits.all.items[i];
        count(&balance, edit->added, 1);
        count(&balance, edit->removed, -1);
        for (size_t at = 0; at < edit->added.len; at++) {
            if (edit->added.items[at].test.len)
                strset_add(&edits.added_tests, edit->added.items[at].test);
        }
    }
    for (size_t i = 0; i < edits.all.len; i++) {
        drop_moved(&balance, &edits.all.items[i].added, 1, &edits.added);
        drop_moved(&balance, &edits.all.items[i].removed, -1, &edits.removed);
    }
    return edits;
}
