// kb/tools/tools_read.c: the tools that read records without ranking them.
#include "base/number.h"
#include "kb/fix/present.h"
#include "kb/index/reader.h"
#include "kb/index/rebuild.h"
#include "kb/record/value.h"
#include "kb/restriction.h"
#include "kb/tools/fixes.h"
#include "kb/tools/resolution.h"
#include "kb/tools/tools.h"
#include "mcp/arguments.h"
#include "search/index/newest.h"
#include "search_tools/arguments.h"

enum { LIST_LIMIT = 50, LISTED_RESOURCES = 50 };

Status reply_not_found(Call *call) {
    Buf error = {.arena = call->arena};
    buf_put(&error, STR("No analysis found for ticket "));
    buf_put(&error, reply_echo(call, call_text(call, "ticket_id")).text);
    return reply_json(call, JSON_OBJECT_OF(call->arena, {"error", json_string(buf_str(&error))}));
}

static Json show_revision(Arena *arena, const Revision *revision) {
    return JSON_OBJECT_OF(arena, {"revision", json_count(arena, revision->number)},
                          {"action", json_string(revision->action)},
                          {"author", json_string(revision->author)},
                          {"changed_at", value_decimal(arena, revision->changed_at)});
}

static Status list_revisions(Call *call, const Revision *latest, Json *list) {
    RevisionList earlier = {0};
    TRY(revisions_list_earlier(call->transaction, call->arena, latest->key, &earlier));
    *list = json_of(JSON_ARRAY);
    json_push(call->arena, list, show_revision(call->arena, latest));
    for (size_t i = 0; i < earlier.len; i++) {
        json_push(call->arena, list, show_revision(call->arena, &earlier.items[i]));
    }
    return STATUS_OK;
}

static Status add_outcome(Call *call, uint32_t key, const Record *record, Json *reply) {
    Json outcome = json_of(JSON_OBJECT);
    Record masked = *record;
    screen_shown(call->arena, &masked);
    TRY(resolution_add_outcome(call, call->arena, &masked, true, &outcome));
    Fixes fixes;
    TRY(fixes_read(call, call->arena, NULL, key, &masked, &fixes));
    fixes_add(call->arena, &fixes, &outcome);
    TRY(group_members_add(call->transaction, call->arena, record, &outcome));
    json_set(call->arena, reply, "outcome", outcome);
    return STATUS_OK;
}

// The record is given as it is stored, even where the index needs a rebuild and cannot have one.
static Status warn_if_reverted(Call *call, const Record *record) {
    SCRATCH(scratch, call->arena);
    PresentFix fix;
    Status status = present_fix(call->transaction, &scratch, record, (QuoteOptions){0}, &fix);
    if (status == STATUS_DAMAGED) return STATUS_OK;
    TRY(status);
    if (!fix.has_none) return STATUS_OK;
    Str revert = record_text(&fix.undone.items[0].revert, FIELD_TICKET_ID);
    call_warn(call, str_format(call->arena, "Its fix was reverted by %.*s.", STR_ARG(revert)));
    return STATUS_OK;
}

Status tool_get(Call *call) {
    Arena *arena = call->arena;
    Transaction *txn = call->transaction;
    Str ticket_id = str_trim(call_text(call, "ticket_id"));
    Revision latest;
    TRY(revisions_find(txn, arena, ticket_id, &latest));
    Rights rights = call->request->rights;
    bool is_restricted = str_is(latest.action, ACTION_RESTRICTED);
    Rights needed = is_restricted ? RIGHTS_ADMIN : latest.json.len ? RIGHTS_READ : RIGHTS_WRITE;
    if (latest.number == 0 || rights < needed) return reply_not_found(call);
    Revision shown = latest;
    if (is_restricted) TRY(revisions_last_record(txn, arena, &latest, &shown));
    if (shown.key == 0) return reply_not_found(call);
    uint32_t wanted = (uint32_t)call_number(call, "revision", shown.number);
    if (wanted != shown.number) TRY(revisions_find_earlier(txn, arena, latest.key, wanted, &shown));
    if (shown.key == 0) {
        return CALL_REFUSE(call,
                           "revision %u is not kept; the latest is %u, "
                           "and revisions: true lists them all",
                           wanted, latest.number);
    }
    bool with_history = call_flag(call, "revisions");
    if (shown.json.len == 0 && !with_history) return reply_not_found(call);
    Json reply =
        JSON_OBJECT_OF(arena, {"ticket_id", json_string(ticket_id)}, {"deleted", json_bool(true)});
    if (shown.json.len) {
        Record record;
        TRY(revisions_parse(txn, arena, &shown, &record));
        if (call_flag(call, "masked")) screen_shown(arena, &record);
        reply = record_whole(arena, &record);
        if (call_flag(call, "outcome")) TRY(add_outcome(call, latest.key, &record, &reply));
        TRY(warn_if_reverted(call, &record));
        if (shown.altered)
            call_warn(call, STR("This revision differs from what was stored; " RUN_DOCTOR "."));
    }
    Json hidden = restriction_read(arena, latest.restricted).comments;
    if (is_restricted) json_set(arena, &reply, "restricted", json_bool(true));
    if (hidden.members.len && rights >= RIGHTS_ADMIN)
        json_set(arena, &reply, "restricted_comments", hidden);
    Json history = {0};
    if (with_history) TRY(list_revisions(call, &latest, &history));
    json_set(arena, &reply, "revisions", history);
    return reply_document(call, kb_paging, reply);
}

static Str write_cursor(Arena *arena, Place place) {
    Str time = number_format(arena, place.time);
    return str_format(arena, "%.*s_%u", STR_ARG(time), place.key);
}

static bool read_cursor(Str cursor, Place *place) {
    double key = 0;
    bool valid = number_parse(str_cut(&cursor, '_'), &place->time) && number_parse(cursor, &key) &&
                 key >= 0 && key <= UINT32_MAX;
    if (valid) place->key = (uint32_t)key;
    return valid;
}

static Status find_newest(Call *call, const Place *after, size_t limit, Places *places,
                          size_t *total) {
    Corpus corpus;
    const char *selected = NULL;
    Filter filter;
    TRY(call_filter(call, &filter));
    TRY(filters_read(call, &filter.facets));
    TRY(reader_open(call->transaction, &corpus));
    TRY(corpus_select(call->arena, &corpus, filter, &selected));
    TRY(newest_documents(call->arena, &corpus, selected, after, limit, places, total));
    return *total ? STATUS_OK
                  : filters_explain(call, &corpus, &(SearchNote){.text = {.arena = call->arena}});
}

static Status add_row(Call *call, uint32_t key, const FieldId *fields, Json *rows) {
    SCRATCH(scratch, call->arena);
    Record record;
    Json row = json_of(JSON_OBJECT);
    TRY(revisions_read_fields(call->transaction, &scratch, key, fields, &record));
    screen_shown(&scratch, &record);
    record_add_fields(&scratch, &row, &record, fields);
    json_push(call->arena, rows, reply_keep(call, &scratch, row));
    return STATUS_OK;
}

Status tool_list(Call *call) {
    static const FieldId shown[] = {FIELD_RECORD_ID,  FIELD_TICKET_ID,   FIELD_SUMMARY,
                                    FIELD_VERDICT,    FIELD_DEFECT_TYPE, FIELD_COMPONENT,
                                    FIELD_PRODUCT,    FIELD_PRIORITY,    FIELD_PR_LINK,
                                    FIELD_CREATED_AT, FIELD_COUNT};
    Arena *arena = call->arena;
    Str cursor = str_trim(call_text(call, "cursor"));
    Place after = {0};
    if (cursor.len && !read_cursor(cursor, &after)) {
        return call_refuse(call, STR("cursor must be an earlier reply's next_cursor"));
    }
    ListReply list = {.count_key = "count",
                      .list_key = "records",
                      .items = json_of(JSON_ARRAY),
                      .offset = call_number(call, "offset", 0)};
    size_t end = list.offset + call_number(call, "limit", LIST_LIMIT);
    Places places = {0};
    size_t total = 0;
    TRY(find_newest(call, cursor.len ? &after : NULL, end + 1, &places, &total));
    for (size_t i = list.offset; i < MIN(places.len, end); i++) {
        TRY(add_row(call, places.items[i].key, shown, &list.items));
        VEC_PUSH(arena, &list.cursors, write_cursor(arena, places.items[i]));
    }
    list.more = places.len > end;
    list.head = JSON_OBJECT_OF(arena, {"total", json_count(arena, total)});
    rebuild_add_notice(call->transaction, &list.head);
    return reply_list(call, kb_paging, list);
}

// Clients fetch every page when they connect, so only the newest records are listed.
Status resource_list(Call *call) {
    call->listed = json_of(JSON_ARRAY);
    if (call_number(call, "page", 0) > 0) return STATUS_OK;
    Places places = {0};
    size_t total = 0;
    Json rows = json_of(JSON_ARRAY);
    TRY(find_newest(call, NULL, LISTED_RESOURCES, &places, &total));
    for (size_t i = 0; i < places.len; i++) {
        TRY(add_row(call, places.items[i].key,
                    (FieldId[]){FIELD_TICKET_ID, FIELD_SUMMARY, FIELD_COUNT}, &rows));
        Json row = json_at(rows, i);
        json_push(call->arena, &call->listed,
                  JSON_OBJECT_OF(call->arena, {"id", json_at(row, 0)}, {"title", json_at(row, 1)}));
    }
    return STATUS_OK;
}

Status resource_read(Call *call) {
    Revision latest;
    Record record;
    TRY(revisions_find(call->transaction, call->arena, call_text(call, "id"), &latest));
    if (latest.json.len == 0) return reply_error(call, STR(""));
    TRY(revisions_parse(call->transaction, call->arena, &latest, &record));
    return reply_document(call, kb_paging, record_whole(call->arena, &record));
}
