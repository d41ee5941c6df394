#include "kb/answer/conclusions.h"

#include "base/utf8.h"
#include "kb/answer/answer_fields.h"
#include "kb/answer/failed_steps.h"
#include "kb/record/origin.h"
#include "kb/record/value.h"

enum { SHOWN_BYTES = 400 };

static Json resolution_of(const Record *record) { return record_custom(record, "resolution"); }

static bool split(const Origin *origin, const Record *record, Conclusions *conclusions) {
    *conclusions = (Conclusions){.tracker = *record,
                                 .written_at = origin->at[OWNER_WRITER],
                                 .tracker_is_newer = origin->resolved_later};
    bool written = false;
    bool resolved = origin->has_tracker && resolution_of(record).type &&
                    origin_owner(origin, STR(CUSTOM_PART "resolution")) == OWNER_TRACKER;
    for (Str rest = STR(FINDINGS); rest.len;) {
        Str name = list_next(&rest);
        FieldId field = field_named(name);
        Json *theirs = &conclusions->tracker.values[field];
        if (origin_owner(origin, name) >= OWNER_UNKNOWN) {
            Json ours = conclusions->written.values[field] = record->values[field];
            *theirs = json_find(origin->findings_by_owner[OWNER_TRACKER], name);
            if (!theirs->type) *theirs = json_find(origin->findings_by_owner[OWNER_COMMIT], name);
            // The writer cleared it, and the tracker has said nothing since.
            if (!ours.type && !origin->resolved_later) *theirs = ours;
            written |= ours.type != JSON_ABSENT && !json_equal(ours, *theirs);
        }
        resolved |= theirs->type != JSON_ABSENT;
    }
    return written &&
           (resolved || (origin->resolved_later && record->values[FIELD_RESOLVED_AT].type));
}

bool conclusions_of(Arena *arena, const Record *record, Conclusions *conclusions) {
    if (!json_get(record->origin, "written").type && !json_get(record->origin, "unknown").type)
        return false;
    Origin origin;
    return origin_read(arena, record->origin, &origin) && split(&origin, record, conclusions);
}

static void append(QuotedAnswer *answer, const QuotedAnswer *more, bool by_outsiders,
                   size_t up_to) {
    for (size_t i = 0; i < MIN(more->count, ANSWER_MAX_PASSAGES) && answer->count < up_to; i++) {
        if (more->passages[i].by_outsider != by_outsiders) continue;
        bool known = false;
        for (size_t j = 0; j < answer->count; j++)
            known |= str_equal(answer->passages[j].text, more->passages[i].text);
        if (!known) answer->passages[answer->count++] = more->passages[i];
    }
}

void conclusions_quote(Arena *arena, const Record *record, const Conclusions *conclusions,
                       QuotedAnswer *answer) {
    QuotedAnswer theirs = *answer;
    QuotedAnswer ours = {0};
    answer_fields_quote(arena, &conclusions->written, &ours);
    for (size_t i = 0; i < ours.failed_count; i++) failed_steps_add(answer, ours.failed[i]);
    for (size_t i = 0; i < theirs.count; i++) {
        Str *from = &theirs.passages[i].from;
        FieldId field = field_named(*from);
        if (field < FIELD_COUNT &&
            !json_equal(record->values[field], conclusions->tracker.values[field])) {
            *from = str_format(arena, "the tracker's %.*s", STR_ARG(*from));
        }
    }
    const QuotedAnswer *newer = conclusions->tracker_is_newer ? &theirs : &ours;
    const QuotedAnswer *older = conclusions->tracker_is_newer ? &ours : &theirs;
    answer->count = 0;
    append(answer, newer, false,
           ANSWER_MAX_PASSAGES - (size_t)(older->count && !older->passages[0].by_outsider));
    append(answer, older, false, ANSWER_MAX_PASSAGES);
    append(answer, &theirs, true, ANSWER_MAX_PASSAGES);
    answer_fields_fit(arena, answer);
}

static Json shortened(Arena *arena, Str text) {
    return text.len ? json_string(utf8_shorten(arena, text, SHOWN_BYTES)) : json_of(JSON_ABSENT);
}

static Json conclusion_json(Arena *arena, const char *by, double at, const Record *record) {
    Json conclusion = JSON_OBJECT_OF(
        arena, {"by", json_word(by)}, {"date", json_filled(json_string(value_day(arena, at)))},
        {"resolution", shortened(arena, json_text(resolution_of(record)))});
    for (Str rest = STR(FINDINGS); rest.len;) {
        Str name = list_next(&rest);
        json_add(arena, &conclusion, name,
                 shortened(arena, record_text(record, field_named(name))));
    }
    return conclusion;
}

Json conclusions_json(Arena *arena, const Record *record) {
    Conclusions conclusions;
    if (!conclusions_of(arena, record, &conclusions)) return json_of(JSON_ABSENT);
    Json ours = conclusion_json(arena, "analysis", conclusions.written_at, &conclusions.written);
    Json theirs = conclusion_json(arena, "tracker", record_number(record, FIELD_RESOLVED_AT),
                                  &conclusions.tracker);
    Json both = json_list_of(arena, conclusions.tracker_is_newer ? theirs : ours);
    json_push(arena, &both, conclusions.tracker_is_newer ? ours : theirs);
    return both;
}
