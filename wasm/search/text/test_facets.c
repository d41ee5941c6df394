#include "search/text/test_facets.h"

#include "base/fold.h"
#include "base/hash.h"
#include "base/strset.h"
#include "search/trace/log_formats.h"
#include "search/trace/log_pattern.h"
#include "search/trace/log_runner.h"
#include "search/trace/plain.h"
#include "search/trace/slices.h"

enum { MOST_TESTS = 12, MOST_NAMES = 12, LONGEST_LINE_BYTES = 600, FEWEST_WORDS = 3 };

// These name a test as failed, in output of which log_formats.c reads no whole report.
static const char failed_lines[] =
    "✖ {*} (#*ms)|✕ {*} (#*ms)|not ok # - {*}|FAIL: {~} (*|ERROR: {test~} (*|"
    "[ FAILED ] {~.~} (*|[ FAILED ] {~.~}|rspec ~ \\# {*}|Failed {~} [#*]|#) {~Test::test*}|"
    "~:#:{~}:FAIL*";
static const char failed_clues[] =
    "✖|✕|not ok|FAIL|ERROR: test|rspec |Failed |Test::|test.c|tests/";

Facet test_facet(Arena *arena, Str name) {
    return facet_of_hash(arena, FACET_TEST, (uint32_t)hash_bytes(FOLD_KEY(name), 0));
}

// A small harness prints the place of a check that failed, and then its name.
static Str named_check(Str line) {
    Captures found;
    if (!pattern_match("{~}:#: $*", line, &found) || !str_contains(found.subject, STR("test")))
        return STR("");
    Str name = before_text(found.message, STR(": "));
    return str_contains(name, STR(" ")) && name.len < found.message.len ? name : STR("");
}

StrList failed_tests_in(Arena *arena, Str text) {
    StrSet tests = {.arena = arena};
    text = without_colours(arena, text);
    FormatSet formats = log_formats_in(text);
    if (!formats && !contains_any(text, failed_clues)) return tests.keys;
    while (text.len && tests.keys.len < MOST_TESTS) {
        Str line =
            without_runner_prefix(str_head(str_trim(str_cut(&text, '\n')), LONGEST_LINE_BYTES));
        const LogFormat *format = log_format_of(line, formats);
        Captures found = {0};
        if (!pattern_match(format && format->kind == FAILURE_TEST ? format->opening : failed_lines,
                           line, &found))
            found.subject = named_check(line);
        if (found.subject.len) strset_add(&tests, found.subject);
    }
    return tests.keys;
}

static size_t count_words(Str text) {
    size_t count = 0;
    for (; text.len; count++) take_token(&text);
    return count;
}

StrList test_source_names(Arena *arena, Str printed) {
    StrList names = {0};
    Str plain = str_trim(before_first(printed, "[("));
    // Some runners join a suite's name and a test's with only a space.
    for (Str rest = printed; rest.len && names.len < MOST_NAMES;) {
        Str before = str_head(printed, printed.len - rest.len);
        if (!before.len || ends_with_any(before, "> |› ") || count_words(rest) >= FEWEST_WORDS)
            VEC_PUSH(arena, &names, rest);
        take_token(&rest);
    }
    plain = str_trim(after_last(plain, ">"));
    if (str_contains(plain, STR(" "))) return names;
    VEC_PUSH(arena, &names, after_last(plain, ".:/"));
    // Go's subtests are often rows of a table in their parent.
    if (str_starts_with(plain, STR("Test"))) VEC_PUSH(arena, &names, before_first(plain, "/"));
    return names;
}
