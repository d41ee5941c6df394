#include "kb/answer/tried.h"

#include "base/utf8.h"
#include "kb/record/value.h"

enum { MOST_TRIED = 4, TEXT_MAX_BYTES = 300 };

static Json shortened(Arena *arena, Str text) {
    text = str_trim(text);
    return text.len ? json_string(utf8_shorten(arena, text, TEXT_MAX_BYTES)) : json_of(JSON_ABSENT);
}

static void add_attempt(Arena *arena, Json attempt, Json *shown) {
    Json tried = json_get(*shown, "tried");
    Json step = json_get(attempt, "text");
    if (!step.type || tried.members.len == MOST_TRIED) return;
    for (size_t i = 0; i < tried.members.len; i++) {
        if (json_equal(json_get(json_at(tried, i), "text"), step)) return;
    }
    if (!tried.type) tried = json_of(JSON_ARRAY);
    json_push(arena, &tried, attempt);
    json_replace(arena, shown, "tried", tried);
}

void tried_add(Arena *arena, Str text, double at, Str why, Json *shown) {
    Json date = json_filled(json_string(value_day(arena, at)));
    add_attempt(arena,
                JSON_OBJECT_OF(arena, {"text", shortened(arena, text)}, {"date", date},
                               {"why", shortened(arena, why)}),
                shown);
}

void tried_put_first(Arena *arena, Json first, Json *shown) {
    Json later = json_get(*shown, "tried");
    for (size_t i = 0; i < later.members.len; i++) add_attempt(arena, json_at(later, i), &first);
    if (first.members.len) json_replace(arena, shown, "tried", json_get(first, "tried"));
}
