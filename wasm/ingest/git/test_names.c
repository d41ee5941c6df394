#include "ingest/git/test_names.h"

#include "search/trace/slices.h"

enum { LONGEST_NAME_BYTES = 200 };

static const char annotations[] =
    "@Test|@ParameterizedTest|@RepeatedTest|#[test|#[tokio::test|#[rstest|[Test|[Fact|[Theory";

// As in it("adds an item", t.Run("empty cart", and a table's row {"adds an item", ...}.
static Str title_in(Str line) {
    Str lead = before_first(line, "\"'`");
    if (lead.len == line.len) return STR("");
    Str rest = str_skip(line, lead.len + 1);
    Str title = str_head(rest, str_find_byte(rest, line.ptr[lead.len]));
    Str after = str_trim(str_skip(rest, title.len + 1));
    lead = str_trim(lead);
    Str caller = before_first(lead, "(.");
    bool is_call = lead.len == caller.len || str_ends_with(lead, STR("("));
    if (is_call && (equals_any(caller, "it|test|specify|scenario|fun|TEST_CASE|SECTION") ||
                    str_is(lead, "t.Run(")))
        return title;
    bool is_row = equals_any(lead, "{|[|name:|{name:|{ name:|CHECK(");
    return is_row && str_contains(title, STR(" ")) && str_starts_with(after, STR(",")) ? title
                                                                                       : STR("");
}

static Str function_in(Str line, bool is_marked) {
    Str head = str_trim(before_first(line, "("));
    if (equals_any(head, "TEST|TEST_F|TEST_P|TYPED_TEST"))
        return str_trim(after_last(before_first(line, ")"), ",("));
    Str name = after_last(head, " \t");
    Str keyword = after_last(str_trim(before_last(head, " \t")), " \t");
    if (!is_name(name, "") || keyword.len == 0) return STR("");
    bool is_test = starts_with_any(name, "test|Test") &&
                   equals_any(keyword, "def|func|function|void|fn|fun|sub");
    return is_test || is_marked ? name : STR("");
}

Str test_named_in(TestReading *reading, Str line) {
    line = str_trim(line);
    if (starts_with_any(line, annotations)) {
        reading->is_marked = true;
        Str annotation = take_token(&line);
        if (str_contains(annotation, STR("("))) line = str_trim(after_text(line, STR(") ")));
    }
    if ((!reading->is_marked && !reading->in_test_file) || line.len == 0 ||
        ascii_is_one_of(line.ptr[0], "@#/*"))
        return STR("");
    Str name = title_in(line);
    if (name.len == 0) name = function_in(line, reading->is_marked);
    reading->is_marked &= name.len == 0;
    return name.len <= LONGEST_NAME_BYTES ? name : STR("");
}
