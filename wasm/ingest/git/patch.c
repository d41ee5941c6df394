#include "ingest/git/patch.h"

#include "base/hash.h"
#include "base/strset.h"
#include "base/utf8.h"
#include "ingest/git/file_role.h"
#include "ingest/git/test_names.h"
#include "search/trace/slices.h"
#include "secrets/redact.h"

enum { EXCERPT_BYTES = 1500, EXCERPT_LINE_BYTES = 200, MOST_TESTS = 100 };
// A changelog that gains more is being released or rewritten.
enum { CHANGELOG_LINES = 12, CHANGELOG_BYTES = 1000 };
enum { SHORTEST_WORD = 2, LONGEST_WORD = 60, LONGEST_WORD_WITH_DIGITS = 20 };

typedef enum { TEST_STRINGS, TEST_CODE, FUNCTIONS, SOURCE, WORD_KINDS } WordKind;
static const struct {
    const char *key;
    size_t most;
} word_kinds[WORD_KINDS] = {
    {"test_strings", 80}, {"test_code", 80}, {"functions", 20}, {"source", 50}};

typedef struct {
    Arena *arena;
    StrSet words[WORD_KINDS];
    StrSet added_tests, removed_tests, changelog_lines;
    Buf changelog, excerpt;
    uint64_t patch_id;
    bool changes_comments, changes_code;
} Patch;

// One file's hunks. Without its signs, the text reads as the file does, which redaction relies on.
typedef struct {
    Str path;
    FileRole role;
    Buf signs; // For each line "+", "-", a space, or "@" for the function that a hunk lies in.
    Buf text;
} FilePatch;

static bool is_full(const Patch *patch, WordKind kind) {
    return patch->words[kind].keys.len >= word_kinds[kind].most;
}

static void add_words(Patch *patch, WordKind kind, Str text) {
    while (text.len && !is_full(patch, kind)) {
        if (take_text(&text, STR(REDACTED_MARK))) str_cut(&text, ']');
        size_t len = 0;
        while (len < text.len &&
               (is_name_char(text.ptr[len]) ||
                (len && text.ptr[len] == '-' && ascii_is_letter(text.ptr[len - 1]))))
            len++;
        Str word = str_head(text, len);
        text = str_skip(text, len ? len : str_starts_with(text, STR("\\")) ? 2 : 1);
        size_t longest = has_digit(word) ? LONGEST_WORD_WITH_DIGITS : LONGEST_WORD;
        if (len >= SHORTEST_WORD && len <= longest && !str_is_digits(word))
            strset_add(&patch->words[kind], word);
    }
}

static void add_test_words(Patch *patch, Str line) {
    // A new file's licence and imports would use up the words.
    if (starts_with_any(str_trim(line), "/*|* |import |package |#include|using |# Copyright"))
        return;
    while (line.len) {
        Str code = before_first(line, "\"'`");
        add_words(patch, TEST_CODE, code);
        if (code.len == line.len) return;
        char quote = line.ptr[code.len];
        line = str_skip(line, code.len + 1);
        add_words(patch, TEST_STRINGS, str_cut(&line, quote));
    }
}

// What is a secret there often shows only in lines far above, so just a number or a switch stays.
static void put_setting(Buf *text, Str line) {
    enum { LONGEST_NUMBER = 5 };
    Str key = before_first(line, ":=");
    Str value = str_trim(str_skip(line, key.len + 1));
    if (value.len == 0 && !str_ends_with(str_trim(line), STR(":"))) key = STR("");
    Str plain = value;
    while (plain.len && ascii_is_one_of(plain.ptr[0], "\"'^~")) plain = str_skip(plain, 1);
    while (plain.len && ascii_is_one_of(plain.ptr[plain.len - 1], "\"',")) plain.len--;
    Str digits = take_digits(&(Str){plain.ptr, plain.len});
    Str unit = str_skip(plain, digits.len);
    bool is_number =
        digits.len && digits.len <= LONGEST_NUMBER &&
        (unit.len <= 2 || (unit.ptr[0] == '.' && unit.len <= (size_t)2 * LONGEST_NUMBER));
    if (key.len && (is_number || equals_any(plain, "true|false|null|{|[") || !plain.len)) {
        buf_put(text, line);
    } else if (str_trim(line).len) {
        if (key.len) buf_put(text, str_head(line, key.len + 1));
        buf_put(text, STR(" …"));
    }
}

// Moves `*rest` from after a file's first line to the next file's.
static FilePatch take_file(Arena *arena, Str *rest) {
    FilePatch file = {.role = FILE_UNREAD, .signs = {.arena = arena}, .text = {.arena = arena}};
    while (rest->len && !str_starts_with(*rest, STR("diff --git "))) {
        Str line = str_cut(rest, '\n');
        line.len -= str_ends_with(line, STR("\r"));
        Str path = file.signs.len ? STR("") : file_named_in(line);
        if (path.len) {
            file.path = path;
            file.role = file_role(file.path);
        }
        bool is_header = str_starts_with(line, STR("@@"));
        if (file.role >= FILE_PROSE || line.len == 0 ||
            !(is_header || (file.signs.len && ascii_is_one_of(line.ptr[0], "+- "))))
            continue;
        buf_byte(&file.signs, line.ptr[0]);
        line = is_header ? after_text(line, STR(" @@ ")) : str_skip(line, 1);
        if (file.role == FILE_SETTINGS) {
            put_setting(&file.text, line);
        } else {
            buf_put(&file.text, line);
        }
        buf_byte(&file.text, '\n');
    }
    return file;
}

static bool has_letter(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_letter(text.ptr[i]) || (unsigned char)text.ptr[i] >= 0x80) return true;
    }
    return false;
}

// An entry has several words, which a heading, a date or front matter has not.
static bool is_entry(Str line) {
    enum { SHORTEST_ENTRY = 16 };
    return line.len >= SHORTEST_ENTRY && has_letter(line) &&
           !starts_with_any(line, "## |### |.. |Release ");
}

static void read_changelog(Patch *patch, const FilePatch *file, Str text) {
    Str signs = buf_str(&file->signs);
    bool is_markup = str_ends_with(file->path, STR(".xml"));
    StrSet removed = {.arena = patch->arena};
    StrList added = {0};
    for (size_t i = 0; i < signs.len; i++) {
        Str line = str_trim(str_cut(&text, '\n'));
        if (is_markup) {
            if (str_starts_with(line, STR("<"))) line = after_text(line, STR(">"));
            line = str_trim(before_text(line, STR("</")));
        }
        if (signs.ptr[i] == '-') strset_add(&removed, line);
        if (signs.ptr[i] == '+' && line.len) VEC_PUSH(patch->arena, &added, line);
    }
    bool is_open = false;
    for (size_t i = 0; added.len <= CHANGELOG_LINES && i < added.len; i++) {
        Str line = added.items[i];
        bool has_bullet = starts_with_any(line, "* |- |+ ");
        if (has_bullet) line = str_trim(str_skip(line, 2));
        bool continues = is_open && !has_bullet && has_letter(line);
        is_open = (continues || is_entry(line)) &&
                  strset_find(&removed, added.items[i]) == STRSET_ABSENT &&
                  strset_add_new(&patch->changelog_lines, line);
        if (is_open) buf_join(&patch->changelog, continues ? " " : "\n", line);
    }
}

static void add_to_excerpt(Patch *patch, Str sign, Str line) {
    if (patch->excerpt.len >= EXCERPT_BYTES) return;
    buf_join(&patch->excerpt, "\n", sign);
    buf_put(&patch->excerpt, utf8_shorten(patch->arena, line, EXCERPT_LINE_BYTES));
    if (patch->excerpt.len >= EXCERPT_BYTES) buf_put(&patch->excerpt, STR("\n…"));
}

static void read_code(Patch *patch, const FilePatch *file, Str text) {
    bool is_test = file->role == FILE_TEST;
    TestReading before = {is_test, false};
    TestReading after = before;
    if (!is_test) add_to_excerpt(patch, STR("+++ "), file->path);
    for (size_t i = 0; i < file->signs.len; i++) {
        Str sign = {file->signs.ptr + i, 1};
        Str line = str_cut(&text, '\n');
        if (str_is(sign, "@")) {
            add_words(patch, FUNCTIONS, before_first(line, "("));
            if (!is_test) add_to_excerpt(patch, STR("@@ "), line);
            before.is_marked = after.is_marked = false;
            continue;
        }
        Str old_test = str_is(sign, "+") ? STR("") : test_named_in(&before, line);
        Str new_test = str_is(sign, "-") ? STR("") : test_named_in(&after, line);
        if (!is_test) add_to_excerpt(patch, sign, line);
        if (str_is(sign, " ")) continue;
        if (line_is_comment(str_trim(line))) {
            patch->changes_comments = true;
        } else if (str_trim(line).len) {
            patch->changes_code = true;
        }
        if (old_test.len) strset_add(&patch->removed_tests, old_test);
        if (new_test.len) strset_add(&patch->added_tests, new_test);
        if (!is_test) {
            add_words(patch, SOURCE, line);
            patch->patch_id = hash_bytes(str_trim(line), hash_bytes(sign, patch->patch_id));
        } else if (str_is(sign, "+")) {
            add_test_words(patch, line);
        }
    }
    if (!is_test) patch->patch_id = hash_bytes(file->path, patch->patch_id);
}

static Json new_tests(const Patch *patch) {
    Json names = json_of(JSON_ARRAY);
    for (size_t i = 0; i < patch->added_tests.keys.len && names.members.len < MOST_TESTS; i++) {
        Str name = patch->added_tests.keys.items[i];
        if (strset_find(&patch->removed_tests, name) == STRSET_ABSENT)
            json_push(patch->arena, &names, json_string(name));
    }
    return json_filled(names);
}

static Json words_of(const Patch *patch) {
    Json words = json_of(JSON_OBJECT);
    for (WordKind kind = 0; kind < WORD_KINDS; kind++) {
        Buf joined = {.arena = patch->arena};
        for (size_t i = 0; i < patch->words[kind].keys.len; i++)
            buf_join(&joined, ", ", patch->words[kind].keys.items[i]);
        json_set(patch->arena, &words, word_kinds[kind].key,
                 json_filled(json_string(buf_str(&joined))));
    }
    return json_filled(words);
}

static size_t count_lines(Str text) {
    size_t count = 0;
    for (; text.len; count++) str_cut(&text, '\n');
    return count;
}

Json patch_read(Arena *arena, Str text) {
    StrSet none = {.arena = arena};
    Patch patch = {arena,
                   {none, none, none, none},
                   none,
                   none,
                   none,
                   {.arena = arena},
                   .excerpt = {.arena = arena}};
    bool is_comparable = true;
    while (text.len) {
        str_cut(&text, '\n');
        FilePatch file = take_file(arena, &text);
        if (file.signs.len == 0) continue;
        Str clean = redact_text(arena, buf_str(&file.text), &(SecretKinds){0});
        // Two changes may differ only in what is hidden.
        is_comparable &= file.role != FILE_SETTINGS;
        // A secret of several lines, such as a key, leaves the lines after it without their signs.
        if (count_lines(clean) != file.signs.len) continue;
        if (file.role == FILE_CHANGELOG) {
            read_changelog(&patch, &file, clean);
        } else {
            read_code(&patch, &file, clean);
        }
    }
    Str id = patch.patch_id && is_comparable
                 ? str_format(arena, "%08x%08x", (unsigned)(patch.patch_id >> 32),
                              (unsigned)patch.patch_id)
                 : STR("");
    Str changelog = utf8_shorten(arena, buf_str(&patch.changelog), CHANGELOG_BYTES);
    return JSON_OBJECT_OF(
        arena, {"changelog", json_filled(json_string(changelog))}, {"tests", new_tests(&patch)},
        {"diff", json_filled(json_string(buf_str(&patch.excerpt)))},
        {"patch_id", json_filled(json_string(id))}, {"words", words_of(&patch)},
        {"comments_only", json_mark(patch.changes_comments && !patch.changes_code)});
}
