// kb/tools/tools_recurring.c: the tool recurring_failures.
#include "base/date.h"
#include "kb/fix/regression.h"
#include "kb/index/reader.h"
#include "kb/index/rebuild.h"
#include "kb/record/value.h"
#include "kb/tools/fixes.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"
#include "kb/tools/tools.h"
#include "mcp/arguments.h"
#include "search/groups/recurring.h"
#include "search_tools/arguments.h"

enum { USUAL_DAYS = 90, USUAL_LIMIT = 10, LATEST_MEMBERS = 5 };
static const double day_seconds = 86400;

static void add_timeline(Arena *arena, const Timeline *timeline, Regression regression,
                         Json *shown) {
    Json counts = json_of(JSON_ARRAY);
    for (size_t i = 0; i < TIMELINE_SPANS; i++)
        json_push(arena, &counts, json_count(arena, timeline->counts[i]));
    json_set(arena, shown, "came_back", json_bool(regression.returned_at > 0));
    json_set(arena, shown, "fixed_date",
             json_filled(json_string(value_day(arena, regression.fixed_at))));
    json_set(arena, shown, "came_back_date",
             json_filled(json_string(value_day(arena, regression.returned_at))));
    json_set(arena, shown, "timeline", counts);
}

static Status add_group(Call *call, const Corpus *corpus, Filter filter, Recurrence found,
                        Json *items) {
    Transaction *txn = call->transaction;
    SCRATCH(scratch, call->arena);
    Json shown = json_of(JSON_OBJECT);
    Record record;
    Fixes fixes;
    uint32_t key = corpus_key(corpus, found.group.shown);
    TRY(resolution_read(txn, &scratch, key, &record));
    TRY(fixes_read(call, &scratch, &found.group, key, &record, &fixes));
    TRY(resolution_add_brief(call, &scratch, &record, &shown));
    fixes_add(&scratch, &fixes, &shown);
    resolution_add_group(&scratch, found.count, &found.group, &shown);
    json_set(&scratch, &shown, "total", json_count(&scratch, found.group.count));

    Places latest = {0};
    Timeline timeline = {0};
    Regression regression;
    TRY(recurring_latest(&scratch, corpus, filter, &found.group, LATEST_MEMBERS, &latest,
                         &timeline));
    TRY(regression_find(txn, &scratch, corpus, timeline.members, &regression));
    add_timeline(&scratch, &timeline, regression, &shown);
    TRY(group_members_add_ids(txn, &scratch, latest, &shown));
    json_push(call->arena, items, reply_keep(call, &scratch, shown));
    return STATUS_OK;
}

// An imported history may end long before today.
static Status explain_nothing(Call *call, const Corpus *corpus, double start, Json *head) {
    Arena *arena = call->arena;
    SearchNote note = {.text = {.arena = arena}};
    TRY(filters_explain(call, corpus, &note));
    const char *live = NULL;
    Places newest = {0};
    TRY(corpus_select(arena, corpus, (Filter){0}, &live));
    TRY(newest_documents(arena, corpus, live, NULL, 1, &newest, &(size_t){0}));
    if (note.text.len == 0) buf_put(&note.text, STR("No failure recurred in this period."));
    if (newest.len && newest.items[0].time < start) {
        Str day = date_day(arena, newest.items[0].time);
        buf_join(&note.text, " ",
                 str_format(arena, "The newest record is of %.*s; pass before, or more days.",
                            STR_ARG(day)));
    }
    json_set(arena, head, "message", json_string(buf_str(&note.text)));
    return STATUS_OK;
}

static Status read_filter(Call *call, Filter *filter) {
    const Transaction *txn = call->transaction;
    TRY(call_filter(call, filter));
    TRY(filters_read(call, &filter->facets));
    size_t days = call_number(call, "days", 0);
    if (days && filter->after > 0) return call_refuse(call, STR("give days or after, not both"));
    double end = filter->before > 0 ? filter->before : txn->now;
    if (filter->after == 0)
        filter->after = MAX(end - (double)(days ? days : USUAL_DAYS) * day_seconds, 0);
    return STATUS_OK;
}

Status tool_recurring(Call *call) {
    Arena *arena = call->arena;
    Transaction *txn = call->transaction;
    Filter filter;
    Corpus corpus;
    Recurrences found;
    TRY(read_filter(call, &filter));
    TRY(reader_open(txn, &corpus));
    TRY(recurring_find(arena, &corpus, filter, &found));
    ListReply list = {.count_key = "count",
                      .list_key = "groups",
                      .items = json_of(JSON_ARRAY),
                      .offset = call_number(call, "offset", 0)};
    size_t end = list.offset + call_number(call, "limit", USUAL_LIMIT);
    for (size_t i = list.offset; i < MIN(found.len, end); i++)
        TRY(add_group(call, &corpus, filter, found.items[i], &list.items));
    list.more = found.len > end;
    list.head = JSON_OBJECT_OF(
        arena, {"from", json_string(date_day(arena, filter.after))},
        {"to", json_string(date_day(arena, filter.before > 0 ? filter.before : txn->now))},
        {"total", json_count(arena, found.len)});
    Json likely = {0};
    if (list.offset == 0) TRY(likely_groups(call, &corpus, filter, &likely));
    json_set(arena, &list.head, "likely_groups", likely);
    if (likely.members.len) {
        json_set(arena, &list.head, "likely_note",
                 json_word("Nobody has linked the likely_groups, and they may be different "
                           "failures. Read them. To confirm one: " HOW_TO_LINK));
    } else if (found.len == 0) {
        TRY(explain_nothing(call, &corpus, filter.after, &list.head));
    }
    rebuild_add_notice(txn, &list.head);
    return reply_list(call, kb_paging, list);
}
