#include "kb/record/change_texts.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "kb/record/git_change.h"
#include "search/text/test_facets.h"

enum { PART_BYTES = 50000, MOST_FACETS = 200 };

// A report is far more often answered by a fix, to source and with a test, than by any other.
static const float prior_of_no_fix = 0.87F;
static const float prior_without_source = 0.75F;
static const float prior_without_test = 0.9F;

static Str changelog_of(const Record *change) {
    return json_text(record_change_part(change, "changelog"));
}

// The import makes the cause and the fix from the message, and people may have written others
// since.
bool change_texts_cover(const Record *change, FieldId field) {
    Str text = record_text(change, field);
    Str body = record_text(change, FIELD_DESCRIPTION);
    if (field == FIELD_ROOT_CAUSE) return str_contains(body, text);
    if (field != FIELD_FIX_DESCRIPTION)
        return field == FIELD_DESCRIPTION || field == FIELD_FILES_CHANGED;
    if (!str_ends_with(text, body)) return false;
    text = str_trim(str_head(text, text.len - body.len));
    Str changelog = changelog_of(change);
    if (str_starts_with(text, changelog)) text = str_trim(str_skip(text, changelog.len));
    return text.len == 0 || str_equal(text, record_text(change, FIELD_SUMMARY));
}

static Str joined(Arena *arena, Json list) {
    Buf text = {.arena = arena};
    for (size_t i = 0; i < list.members.len && text.len < PART_BYTES; i++)
        buf_join(&text, "\n", json_text(json_at(list, i)));
    return buf_str(&text);
}

void change_texts_add(Arena *arena, const Record *change, Document *document) {
    Json words = record_change_part(change, "words");
    Json tests = record_change_part(change, "tests");
    Json commits = record_change_part(change, "commits");
    // Tests and changelogs tell the symptom, in much the reporter's words. Source seldom does.
    const FieldText parts[] = {
        {INDEX_EXTRA, record_text(change, FIELD_SUMMARY), {2, 8}},
        {INDEX_BODY, record_text(change, FIELD_DESCRIPTION), {0.8F, 30}},
        {INDEX_BODY, changelog_of(change), {2, 15}},
        {INDEX_EXTRA, joined(arena, tests), {4, 10}},
        {INDEX_EXTRA, json_text_at(words, "test_strings"), {1.5F, 25}},
        {INDEX_EXTRA, json_text_at(words, "test_code"), {1, 40}},
        {INDEX_EXTRA, json_text_at(words, "functions"), {0.6F, 12}},
        {INDEX_EXTRA, json_text_at(words, "source"), {0.5F, 40}},
        {INDEX_EXTRA, joined(arena, change->values[FIELD_FILES_CHANGED]), {1.5F, 15}},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        FieldText part = parts[i];
        part.text = utf8_head(part.text, PART_BYTES);
        if (part.text.len) VEC_PUSH(arena, &document->texts, part);
    }
    bool is_fix = equals_any(record_text(change, FIELD_VERDICT), FIXED_VERDICTS);
    bool lacks_source = change->values[FIELD_FILES_CHANGED].type && commits.type &&
                        !record_change_part(change, "diff").type;
    document->prior = (is_fix ? 1 : prior_of_no_fix) * (lacks_source ? prior_without_source : 1);
    if (!tests.type && !json_get(words, "test_code").type) document->prior *= prior_without_test;
    for (size_t i = 0; i < MIN(commits.members.len, MOST_FACETS); i++)
        facets_add(arena, &document->facets, FACET_ID, json_text(json_at(commits, i)));
    for (size_t i = 0; i < MIN(tests.members.len, MOST_FACETS); i++)
        VEC_PUSH(arena, &document->facets, test_facet(arena, json_text(json_at(tests, i))));
}
