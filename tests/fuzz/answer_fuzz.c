// The input is a ticket's texts, parted by form feeds: its description, its fix, then comments.
#include "base/utf8.h"
#include "fuzz.h"
#include "kb/answer/answer.h"

static bool lies_in(Str part, Str whole) {
    return part.ptr >= whole.ptr && part.ptr + part.len <= whole.ptr + whole.len;
}

static Str source_of(Arena *arena, const Record *record, Str from) {
    Json comments = record_comments(record);
    for (size_t i = 0; i < comments.members.len; i++) {
        if (str_equal(from, str_format(arena, "comment %zu", i + 1)))
            return json_text(json_at(comments, i));
    }
    REQUIRE(field_named(from) != FIELD_COUNT);
    return record_text(record, field_named(from));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Str rest = utf8_repair(&arena, fuzz_input(data, size));
    Record record = {0};
    record.values[FIELD_TICKET_ID] = json_word(size % 2 ? "example/shop#1" : "OPS-1");
    record.values[FIELD_VERDICT] = json_word(size % 3 ? "code_fix" : "");
    record.values[FIELD_DESCRIPTION] = json_string(str_cut(&rest, '\f'));
    record.values[FIELD_FIX_DESCRIPTION] = json_string(str_cut(&rest, '\f'));
    Json comments = json_of(JSON_ARRAY);
    while (rest.len) json_push(&arena, &comments, json_string(str_cut(&rest, '\f')));
    record.values[FIELD_CUSTOM_FIELDS] = JSON_OBJECT_OF(&arena, {"comments", comments});

    QuotedAnswer answer;
    REQUIRE(answer_quote(&arena, &record, &answer) == STATUS_OK);
    size_t characters = 0;
    for (size_t i = 0; i < answer.count; i++) {
        Str text = answer.passages[i].text;
        REQUIRE(text.len > 0 && utf8_valid_length(text) == text.len);
        REQUIRE(lies_in(text, source_of(&arena, &record, answer.passages[i].from)));
        for (size_t other = 0; other < i; other++)
            REQUIRE(!lies_in(str_head(text, 1), answer.passages[other].text));
        characters += utf8_count(text);
    }
    REQUIRE(characters <= ANSWER_MAX_CHARACTERS + ANSWER_CODE_CHARACTERS);
    Str link = answer_fix_link(&arena, &record, &answer);
    REQUIRE(utf8_valid_length(link) == link.len);
    arena_free(&arena);
    return 0;
}
