// kb/routes/export.c: export, a page at a time.
#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "kb/ownership.h"
#include "kb/record/value.h"
#include "kb/routes/routes.h"
#include "kb/routes/sources.h"
#include "kb/routes/transfer.h"
#include "kb/store/walk.h"
#include "kb/usage.h"

enum { PAGE_BYTES = 1024 * 1024, PAGE_ROWS = 2000, PAGE_FLAWS = 100 };

typedef struct {
    Transaction *txn;
    Walk walk;
    bool is_admin;
    Arena *scratch;
    Buf lines;
    Json damaged;
} Export;

// A deletion's row has only the id in lower case, which is enough to find the ticket again.
static Status deleted_line(Export *export, const Revision *revision, Json *line) {
    Str name = {0};
    TRY(revisions_name(export->txn, export->scratch, revision->key, &name));
    Record record;
    (void)revision_record(export->scratch, revision, &record);
    if (!export->walk.history) {
        record.origin =
            JSON_OBJECT_OF(export->scratch, {"source", json_get(record.origin, "source")},
                           {"purged_at", value_decimal(export->scratch, revision->changed_at)});
    }
    *line = JSON_OBJECT_OF(export->scratch, {"ticket_id", json_string(name)},
                           {ORIGIN_KEY, record.origin});
    return STATUS_OK;
}

// Where only the revisions tell what was written over an import, a plain export must say it.
static Status recover_origin(Export *export, const Revision *latest, Record *record) {
    if (record->origin.type || latest->number == 1 || str_is(latest->action, ACTION_IMPORTED))
        return STATUS_OK;
    Origin origin;
    Status status = ownership_of(export->txn, export->scratch, latest, record, &origin);
    if (sql_met_damage(&export->txn->sql, status)) return STATUS_OK;
    TRY(status);
    if (origin.has_tracker) record->origin = origin_write(export->scratch, &origin);
    return STATUS_OK;
}

static Status write_line(Export *export, Visit *visit) {
    const Revision *revision = &visit->revision;
    Arena *arena = export->scratch;
    Json line = {0};
    if (revision->json.len) {
        line = record_whole(arena, &visit->record);
        if (!export->walk.history) TRY(recover_origin(export, revision, &visit->record));
        json_set(arena, &line, ORIGIN_KEY, visit->record.origin);
    } else {
        TRY(deleted_line(export, revision, &line));
    }
    if (export->walk.history) {
        json_set(arena, &line, REVISION_KEY,
                 JSON_OBJECT_OF(arena, {"number", json_count(arena, revision->number)},
                                {"action", json_string(utf8_repair(arena, revision->action))},
                                {"author", json_string(utf8_repair(arena, revision->author))},
                                {"changed_at", value_decimal(arena, revision->changed_at)}));
    }
    Json restricted = {0};
    if (export->walk.history && export->is_admin && revision->restricted.len &&
        json_parse(arena, revision->restricted, &restricted, NULL) == STATUS_OK)
        json_set(arena, &line, RESTRICTED_KEY, restricted);
    json_write(&export->lines, line);
    buf_byte(&export->lines, '\n');
    return arena_status(export->txn->arena);
}

// Only an admin gets a ticket that its tracker restricts. A lost row may have been of such a one.
static Status withholds(Export *export, const Visit *visit, bool *is_withheld) {
    Revision latest = visit->revision;
    if (export->is_admin || !latest.key) return STATUS_OK;
    Status status = visit->is_latest
                        ? STATUS_OK
                        : revisions_at(export->txn, export->scratch, latest.key, &latest);
    *is_withheld = !latest.key || str_is(latest.action, ACTION_RESTRICTED);
    return sql_met_damage(&export->txn->sql, status) ? STATUS_OK : status;
}

static Status write_next(Export *export) {
    Visit visit;
    TRY(walk_next(&export->walk, export->scratch, &visit));
    bool is_withheld = false;
    TRY(withholds(export, &visit, &is_withheld));
    if (is_withheld) return STATUS_OK;
    if (visit.damage)
        TRY(walk_add_flaw(&export->walk, &visit, damage_name(visit.damage), &export->damaged));
    bool shown = visit.revision.json.len || (export->walk.history && visit.revision.key) ||
                 str_is(visit.revision.action, ACTION_PURGED);
    return shown && visit.damage != DAMAGE_UNREADABLE ? write_line(export, &visit) : STATUS_OK;
}

static Status export_page(void *context) {
    const RouteRequest *posted = context;
    Transaction *txn = posted->call->transaction;
    Arena *arena = txn->arena;
    SCRATCH(scratch, arena);
    Export export = {.txn = txn,
                     .is_admin = posted->call->request->rights >= RIGHTS_ADMIN,
                     .scratch = &scratch,
                     .lines = {.arena = arena},
                     .damaged = json_of(JSON_ARRAY)};
    TRY(walk_start(txn, uri_flag(posted->query, "history"), uri_parameter(posted->query, "after"),
                   &export.walk));
    for (size_t rows = 0; !walk_is_done(&export.walk); rows++) {
        if (rows == PAGE_ROWS || export.lines.len >= PAGE_BYTES ||
            export.damaged.members.len == PAGE_FLAWS)
            break;
        TRY(write_next(&export));
        arena_reset(&scratch);
    }
    if (walk_is_done(&export.walk) && export.is_admin && uri_flag(posted->query, "sources")) {
        TRY(sources_export(txn, &export.lines));
        TRY(usage_export(txn, &export.lines));
    }
    Json next = walk_is_done(&export.walk) ? json_of(JSON_NULL)
                                           : json_string(walk_place(arena, &export.walk));
    Json head = JSON_OBJECT_OF(arena, {"next", next});
    if (export.damaged.members.len) json_set(arena, &head, "damaged", export.damaged);
    Buf body = {.arena = arena};
    json_write(&body, head);
    buf_byte(&body, '\n');
    buf_put(&body, buf_str(&export.lines));
    posted->call->text = buf_str(&body);
    return STATUS_OK;
}

Status transfer_export(const Kb *kb, Call *call, Str query, Str body) {
    if (uri_flag(query, "history") && call->request->rights < RIGHTS_WRITE)
        return call_refuse(call, STR("an export with history needs a token with write rights"));
    return route_transact((RouteRequest){kb, call, query, body}, false, export_page);
}
