#include "ingest/sync/missing.h"

#include <stdint.h>

#include "base/json_write.h"
#include "kb/record/record.h"

Missing missing_read(Json saved) {
    return (Missing){.unasked = json_get(saved, "unasked"),
                     .gone = json_count_at(saved, "gone", INT32_MAX),
                     .met = json_count_at(saved, "met", INT32_MAX)};
}

Json missing_write(Arena *arena, const Missing *missing) {
    return JSON_OBJECT_OF(
        arena, {"unasked", missing->unasked}, {"gone", json_count(arena, missing->gone)},
        {"met", json_count(arena, missing->met)}, {"deletes", json_mark(missing->deletes)});
}

static Json last_unasked(const Missing *missing) {
    return json_at(missing->unasked, missing->unasked.members.len - 1);
}

Str missing_next(const Missing *missing) { return json_get(last_unasked(missing), "name").text; }

Str missing_answer(Arena *arena, Missing *missing, bool is_gone) {
    Json id = json_get(last_unasked(missing), "ticket_id");
    missing->unasked.members.len -= missing->unasked.members.len > 0;
    if (!is_gone) return STR("");
    missing->gone++;
    Json note = JSON_OBJECT_OF(arena, {"source", json_word("tracker")}, {"gone", json_bool(true)});
    Buf line = {.arena = arena};
    json_write(&line, JSON_OBJECT_OF(arena, {"ticket_id", id}, {IMPORT_KEY, note}));
    buf_byte(&line, '\n');
    return buf_str(&line);
}
