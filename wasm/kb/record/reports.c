#include "kb/record/reports.h"

#include "kb/record/value.h"

enum { MOST_REPORTS = 100 };

const char *const report_names[REPORT_KINDS + 1] = {"worked", "did_not_work", "not_the_same"};

void reports_read(Arena *arena, const Record *record, Reports *reports) {
    Json list = record_custom(record, REPORTS_KEY);
    for (size_t i = 0; list.type == JSON_ARRAY && i < list.members.len; i++) {
        Json item = json_at(list, i);
        ReportKind kind = 0;
        while (kind < REPORT_KINDS && !str_is(json_text_at(item, "outcome"), report_names[kind]))
            kind++;
        if (kind == REPORT_KINDS) continue;
        VEC_PUSH(arena, reports,
                 (Report){.kind = kind,
                          .by = json_text_at(item, "by"),
                          .at = json_value_at(item, "at"),
                          .fix = json_text_at(item, "fix"),
                          .note = json_text_at(item, "note"),
                          .description = json_text_at(item, "description"),
                          .earlier = (size_t)MIN(MAX(json_value_at(item, "earlier"), 0), 1e6),
                          .apart_from = json_get(item, "apart_from"),
                          .split = json_get(item, "split")});
    }
}

// The oldest that a later one can count for; or else the oldest that split no group.
static void drop_one(Reports *reports) {
    size_t dropped = 0;
    while (dropped + 1 < reports->len && reports->items[dropped].apart_from.type) dropped++;
    for (size_t i = 0, heir = 0; i < reports->len && !heir; i++) {
        const Report *old = &reports->items[i];
        for (size_t j = i + 1; old->kind != REPORT_NOT_THE_SAME && j < reports->len && !heir; j++) {
            Report *later = &reports->items[j];
            if (later->kind != old->kind || !str_equal(later->fix, old->fix)) continue;
            later->earlier += old->earlier + 1;
            heir = j;
            dropped = i;
        }
    }
    Report *gap = &reports->items[dropped];
    memmove(gap, gap + 1, (--reports->len - dropped) * sizeof *gap);
}

void reports_write(Arena *arena, Reports reports, Record *record) {
    while (reports.len > MOST_REPORTS) drop_one(&reports);
    Json list = json_of(JSON_ARRAY);
    for (size_t i = 0; i < reports.len; i++) {
        const Report *report = &reports.items[i];
        Json earlier = report->earlier ? json_count(arena, report->earlier) : json_of(JSON_ABSENT);
        json_push(arena, &list,
                  JSON_OBJECT_OF(arena, {"outcome", json_word(report_names[report->kind])},
                                 {"by", json_string(report->by)},
                                 {"at", value_decimal(arena, report->at)},
                                 {"fix", json_filled(json_string(report->fix))},
                                 {"note", json_filled(json_string(report->note))},
                                 {"description", json_filled(json_string(report->description))},
                                 {"earlier", earlier}, {"apart_from", report->apart_from},
                                 {"split", report->split}));
    }
    record_set_custom(arena, record, REPORTS_KEY, list);
}

bool reports_guard(Arena *arena, const Record *before, bool may_remove, Record *after) {
    Json held = record_custom(before, REPORTS_KEY);
    Json sent = record_custom(after, REPORTS_KEY);
    size_t known = 0;
    for (size_t i = 0; i < held.members.len; i++)
        known += json_equal(json_at(held, i), json_at(sent, known));
    bool only_removes = known == sent.members.len && (!sent.type || sent.type == JSON_ARRAY);
    if (json_equal(held, sent) || (may_remove && only_removes)) return false;
    record_set_custom(arena, after, REPORTS_KEY, held);
    return true;
}

StrList reports_apart_from(Arena *arena, const Record *record) {
    Reports reports = {0};
    StrList ids = {0};
    reports_read(arena, record, &reports);
    for (size_t i = 0; i < reports.len; i++) {
        Json listed = reports.items[i].apart_from;
        for (size_t j = 0; j < listed.members.len; j++)
            VEC_PUSH(arena, &ids, json_text(json_at(listed, j)));
    }
    return ids;
}
