// kb/tools/tools_write.c: the tools that change records.
#include <inttypes.h>

#include "base/date.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "kb/answer/answer.h"
#include "kb/change.h"
#include "kb/maintenance.h"
#include "kb/record/edit.h"
#include "kb/record/reports.h"
#include "kb/record/reused_id.h"
#include "kb/record/searchable.h"
#include "kb/record/value.h"
#include "kb/tools/likely.h"
#include "kb/tools/tools.h"
#include "mcp/arguments.h"
#include "secrets/redact.h"

enum { SHOWN_IGNORED = 50 };

typedef struct {
    Transaction *txn;
    Revision latest;
    Record *record; // In the arena, since the index may read it when the transaction ends.
    Screening screening;
    Str conflict; // Why it must not change; else empty.
} Target;

static Status find_target(Call *call, Str ticket_id, Target *target) {
    *target = (Target){.txn = call->transaction};
    target->record = arena_zeroed(call->arena, 1, sizeof *target->record);
    if (!target->record) return STATUS_NO_MEMORY;
    return revisions_find(target->txn, call->arena, ticket_id, &target->latest);
}

// Notes a conflict if the call's if_revision is not the latest. A ticket that was never stored is
// at 0. Only a change is refused for that, so that a write whose reply was lost can be repeated.
static Status find_unchanged(Call *call, Str ticket_id, Target *target) {
    enum { AUTHOR_BYTES = 100 };
    TRY(find_target(call, ticket_id, target));
    const Revision *latest = &target->latest;
    bool may_decide = revision_is_lost(latest) && call->request->rights >= RIGHTS_ADMIN;
    if (str_is(latest->action, ACTION_RESTRICTED) && !call_flag(call, "purge") && !may_decide)
        return call_refuse(call, STR("its tracker restricts this ticket; nothing was changed"));
    size_t expected = call_number(call, "if_revision", latest->number);
    if (expected == latest->number) return STATUS_OK;
    Str author = utf8_shorten(call->arena, latest->author, AUTHOR_BYTES);
    Str found = latest->number
                    ? str_format(call->arena, "the latest is %u, %.*s by %.*s", latest->number,
                                 STR_ARG(latest->action), STR_ARG(author))
                    : STR("there is no such ticket");
    target->conflict = str_format(call->arena,
                                  "if_revision is %zu, but %.*s. Nothing was changed; read "
                                  "it again with get_analysis and revisions: true",
                                  expected, STR_ARG(found));
    return latest->json.len ? STATUS_OK : call_refuse(call, target->conflict);
}

static Json identity(Arena *arena, Json opening, const Record *record) {
    record_add_fields(arena, &opening, record,
                      (FieldId[]){FIELD_RECORD_ID, FIELD_TICKET_ID, FIELD_COUNT});
    return opening;
}

// Sets `*revision`. A write that changes nothing makes none, so that an agent's retries cannot push
// out the real ones.
static Status save(Call *call, Target *target, const char *action, bool changed, size_t *revision) {
    if (changed && target->conflict.len) return call_refuse(call, target->conflict);
    Transaction *txn = target->txn;
    target->record->values[FIELD_UPDATED_AT] = value_decimal(txn->arena, txn->now);
    Change change = {.ticket_id = record_text(target->record, FIELD_TICKET_ID),
                     .latest = &target->latest,
                     .next = changed ? change_next(txn, &target->latest, action) : target->latest,
                     .record = target->record};
    *revision = change.next.number;
    return record_put(txn, &change);
}

// Two people may both call their incident INC-1. The records merge, as store_analysis promises.
static Status tell_failures_apart(Call *call, const Target *target, const Record *before,
                                  const Edit *edit) {
    enum { SHOWN_BYTES = 100 };
    Arena *arena = call->arena;
    bool is_other = edit->mode == EDIT_STORE && reused_id_detect(arena, before, &edit->changes);
    QuotedAnswer answer = {0};
    if (is_other) TRY(answer_quote(arena, before, &answer));
    bool had_answer = is_other && (answer.count || answer_fix_link(arena, before, &answer).len);
    reused_id_note(arena, before, &edit->changes, had_answer, target->record);
    if (!is_other) return STATUS_OK;
    Str earlier = redact_text(arena, record_symptom(before), &(SecretKinds){0});
    Str shown = utf8_shorten(arena, earlier, SHOWN_BYTES);
    Str author = utf8_shorten(arena, target->latest.author, SHOWN_BYTES);
    call_warn(
        call,
        str_format(arena,
                   "This id already held what seems to be another incident (\"%.*s\", by %.*s), "
                   "and the two are now merged. %s"
                   "If they differ, call restore_analysis, and store yours with record_incident.",
                   STR_ARG(shown), STR_ARG(author),
                   had_answer
                       ? "Its cause and fix are kept, but are no answer to yours. If the two are "
                         "one failure, call restore_analysis, and reword it with update_analysis. "
                       : ""));
    return STATUS_OK;
}

static Screening screen(Call *call, Record *record) {
    const Kb *kb = call->state;
    Screening screening = screen_record(call->arena, kb->secrets, record);
    if (screening.kinds) call_warn(call, screening_warning(call->arena, screening));
    return screening;
}

static void add_secrets(Arena *arena, Screening screening, Json *reply) {
    if (!screening.kinds) return;
    json_set(arena, reply, screening.redacted ? "redacted" : "secrets",
             secret_kinds_json(arena, screening.kinds));
}

static Status apply_edit(Call *call, Target *target, Edit *edit, size_t *revision) {
    target->screening = screen(call, &edit->changes);
    bool known = target->latest.json.len > 0;
    if (known) TRY(revisions_parse(target->txn, call->arena, &target->latest, target->record));
    Record before = *target->record;
    Str complaint = edit_apply(call->arena, edit, target->record);
    if (complaint.len) return call_refuse(call, complaint);
    if (reports_guard(call->arena, &before, edit->mode == EDIT_UPDATE, target->record))
        call_warn(call, STR(REPORTS_KEY " stays as it was, since only report_outcome adds to it"));
    if (known) TRY(tell_failures_apart(call, target, &before, edit));
    bool changed =
        !record_equal(&before, target->record) ||
        !json_equal(reused_id_earlier_parts(&before), reused_id_earlier_parts(target->record));
    return save(call, target, known ? ACTION_UPDATED : ACTION_CREATED, changed, revision);
}

static Status reply_edited(Call *call, const Target *target, Json reply, Edit *edit,
                           size_t revision) {
    Arena *arena = call->arena;
    add_secrets(arena, target->screening, &reply);
    json_set(arena, &reply, "revision", json_count(arena, revision));
    if (target->latest.json.len == 0) TRY(likely_original(call, target->record, &reply));
    edit->ignored.len = MIN(edit->ignored.len, SHOWN_IGNORED);
    if (edit->ignored.len)
        json_set(arena, &reply, "ignored_fields", json_strings(arena, edit->ignored));
    for (size_t i = 0; i < edit->warnings.len; i++) call_warn(call, edit->warnings.items[i]);
    return reply_json(call, reply);
}

Status tool_store(Call *call) {
    Arena *arena = call->arena;
    Edit edit;
    Str complaint = edit_read(arena, json_get(call->arguments, "data"), EDIT_STORE, &edit);
    if (complaint.len) return call_refuse(call, complaint);
    Str ticket_id = record_text(&edit.changes, FIELD_TICKET_ID);
    if (ticket_id.len == 0) {
        return reply_json(call,
                          JSON_OBJECT_OF(arena, {"error", json_word("ticket_id is required")}));
    }
    Target target;
    size_t revision = 0;
    TRY(find_unchanged(call, ticket_id, &target));
    TRY(apply_edit(call, &target, &edit, &revision));
    Json action = json_word(target.latest.json.len ? ACTION_UPDATED : ACTION_CREATED);
    Json reply = identity(arena, JSON_OBJECT_OF(arena, {"action", action}), target.record);
    json_set(arena, &reply, "searchable_text_length",
             json_count(arena, record_searchable_length(arena, target.record)));
    return reply_edited(call, &target, reply, &edit, revision);
}

// Such as incident-20260301-3fa9c2, which no tracker's key resembles.
static Status find_incident(Call *call, double time, Str serial, Target *target, Str *id) {
    Str day = date_day(call->arena, time);
    TRY(arena_status(call->arena));
    *id = str_format(call->arena, "incident-%.4s%.2s%.2s-%.*s", day.ptr, day.ptr + 5, day.ptr + 8,
                     STR_ARG(serial));
    return find_target(call, *id, target);
}

// The id is free, unless the caller has sent the same idempotency_key today or yesterday.
static Status choose_id(Call *call, Target *target, Str *id) {
    const Transaction *txn = call->transaction;
    Str key = call_text(call, "idempotency_key");
    if (key.len) {
        Str serial = str_format(call->arena, "%012" PRIx64,
                                hash_with_number(key, hash_bytes(txn->author, 0)) >> 16);
        TRY(find_incident(call, txn->now - 86400, serial, target, id));
        return target->latest.key ? STATUS_OK : find_incident(call, txn->now, serial, target, id);
    }
    uint64_t hash = hash_with_number(call_text(call, "summary"), (uint64_t)(txn->now * 1000));
    do {
        hash = hash_mix(hash + 1);
        Str serial = str_format(call->arena, "%06x", (unsigned)(hash & 0xFFFFFF));
        TRY(find_incident(call, txn->now, serial, target, id));
    } while (target->latest.key);
    return STATUS_OK;
}

static Status link_to_original(Call *call, Str same_as, Record *changes) {
    Arena *arena = call->arena;
    Target original;
    TRY(find_target(call, same_as, &original));
    if (original.latest.json.len == 0) {
        Str shown = reply_echo(call, same_as).text;
        return CALL_REFUSE(call,
                           "same_as must be the ticket_id of a stored record, and "
                           "there is no %.*s; nothing was stored",
                           STR_ARG(shown));
    }
    TRY(revisions_parse(original.txn, arena, &original.latest, original.record));
    Json related = json_list_of(arena, original.record->values[FIELD_TICKET_ID]);
    json_extend(arena, &related, changes->values[FIELD_RELATED_TICKETS]);
    changes->values[FIELD_RELATED_TICKETS] = related;
    changes->values[FIELD_VERDICT] = json_word("duplicate");
    if (record_symptom(changes).len == 0)
        changes->values[FIELD_SUMMARY] = original.record->values[FIELD_SUMMARY];
    static const FieldId inherited[] = {FIELD_COMPONENT, FIELD_PRODUCT};
    for (size_t i = 0; i < COUNT_OF(inherited); i++) {
        if (record_text(changes, inherited[i]).len == 0)
            changes->values[inherited[i]] = original.record->values[inherited[i]];
    }
    return STATUS_OK;
}

Status tool_record(Call *call) {
    Arena *arena = call->arena;
    Json fields =
        json_without(arena, json_without(arena, call->arguments, "same_as"), "idempotency_key");
    Edit edit;
    Str complaint = edit_read(arena, fields, EDIT_STORE, &edit);
    if (complaint.len) return call_refuse(call, complaint);
    if (edit.changes.values[FIELD_TICKET_ID].type) {
        return call_refuse(
            call,
            STR("ticket_id is generated here; for a ticket that has one, call store_analysis"));
    }
    if (edit.ignored.len) {
        Str name = edit.ignored.items[0];
        return CALL_REFUSE(call,
                           "%.*s is no field of a record; the cause is root_cause, and "
                           "the fix fix_description. Nothing was stored",
                           STR_ARG(name));
    }
    Str same_as = str_trim(call_text(call, "same_as"));
    if (same_as.len) {
        TRY(link_to_original(call, same_as, &edit.changes));
    } else if (str_trim(record_symptom(&edit.changes)).len == 0) {
        return call_refuse(call, STR("summary must say what happened"));
    }
    Target target;
    Str id = {0};
    size_t revision = 0;
    TRY(choose_id(call, &target, &id));
    edit.changes.values[FIELD_TICKET_ID] = json_string(id);
    TRY(apply_edit(call, &target, &edit, &revision));
    Json reply = identity(arena, JSON_OBJECT_OF(arena, {"action", json_word(ACTION_CREATED)}),
                          target.record);
    if (same_as.len)
        json_set(arena, &reply, "same_as",
                 json_at(target.record->values[FIELD_RELATED_TICKETS], 0));
    return reply_edited(call, &target, reply, &edit, revision);
}

Status tool_update(Call *call) {
    Arena *arena = call->arena;
    Target target;
    TRY(find_unchanged(call, call_text(call, "ticket_id"), &target));
    if (target.latest.json.len == 0) return reply_not_found(call);
    Edit edit;
    Str complaint = edit_read(arena, json_get(call->arguments, "updates"), EDIT_UPDATE, &edit);
    if (complaint.len) return call_refuse(call, complaint);
    size_t revision = 0;
    TRY(apply_edit(call, &target, &edit, &revision));
    Json reply = identity(arena, json_of(JSON_OBJECT), target.record);
    json_set(arena, &reply, "fields_updated", json_strings(arena, edit.applied));
    return reply_edited(call, &target, reply, &edit, revision);
}

Status tool_delete(Call *call) {
    Arena *arena = call->arena;
    Str ticket_id = call_text(call, "ticket_id");
    bool purge = call_flag(call, "purge");
    if (purge && call->request->rights < RIGHTS_ADMIN) {
        return reply_error(call,
                           STR("purge needs a token with admin rights. Nothing was deleted."));
    }
    Target target;
    TRY(find_unchanged(call, ticket_id, &target));
    if (target.conflict.len) return call_refuse(call, target.conflict);
    Revision *latest = &target.latest;
    if (purge ? !latest->key : latest->json.len == 0) return reply_not_found(call);
    // A row that is deleted already, or unreadable, can go all the same.
    (void)record_from_stored(arena, latest->json, target.record);
    Str spelling = record_text(target.record, FIELD_TICKET_ID);
    Json reply = JSON_OBJECT_OF(
        arena, {"deleted_record_id", json_string(record_text(target.record, FIELD_RECORD_ID))},
        {"ticket_id", json_string(spelling.len ? spelling : str_trim(ticket_id))});
    Change deletion = {.ticket_id = ticket_id,
                       .latest = latest,
                       .next = change_next(target.txn, latest, ACTION_DELETED)};
    TRY(purge ? record_purge(target.txn, latest) : record_put(target.txn, &deletion));
    if (purge) json_set(arena, &reply, "purged", json_bool(true));
    if (purge) json_set(arena, &reply, PURGE_PENDING_KEY, json_bool(true));
    json_set(arena, &reply, "message",
             json_word(purge ? "No tool can read it or its revisions any more. While "
                               "purge_pending is true, here or in get_kb_stats, its old bytes are "
                               "still in the files; overwriting them takes as much free space as "
                               "the database does. Exports, backups and "
                               "Cloudflare's point-in-time recovery may still hold it: replace any "
                               "secret that it contained."
                             : "restore_analysis can bring it back."));
    return reply_json(call, reply);
}

// The revision asked for, or else the last one before the present that holds a record.
static Status find_source(Call *call, const Target *target, Revision *source) {
    const Revision *latest = &target->latest;
    size_t wanted = call_number(call, "revision", 0);
    *source = *latest;
    if (wanted == latest->number) return STATUS_OK;
    RevisionList earlier = {0};
    if (wanted == 0) TRY(revisions_list_earlier(target->txn, call->arena, latest->key, &earlier));
    for (size_t i = earlier.len; i-- > 0;) {
        if (earlier.items[i].json.len) wanted = earlier.items[i].number;
    }
    return revisions_find_earlier(target->txn, call->arena, latest->key, (uint32_t)wanted, source);
}

Status tool_restore(Call *call) {
    Arena *arena = call->arena;
    Target target;
    TRY(find_unchanged(call, call_text(call, "ticket_id"), &target));
    if (target.latest.number == 0) return reply_not_found(call);
    Revision source;
    TRY(find_source(call, &target, &source));
    if (source.json.len == 0) {
        return call_refuse(call,
                           STR("there is no such earlier revision that holds a record; "
                               "get_analysis with revisions: true lists those that are kept"));
    }
    TRY(revisions_parse(target.txn, arena, &source, target.record));
    size_t revision = 0;
    Record present;
    // A restore that is repeated finds its own result.
    bool is_repeat = target.conflict.len && str_is(target.latest.action, ACTION_RESTORED) &&
                     record_from_stored(arena, target.latest.json, &present) == STATUS_OK &&
                     record_equal(&present, target.record);
    bool changed = source.number != target.latest.number && !is_repeat;
    Screening screening = changed ? screen(call, target.record) : (Screening){0};
    TRY(save(call, &target, ACTION_RESTORED, changed, &revision));
    Json reply = identity(arena, JSON_OBJECT_OF(arena, {"action", json_word(ACTION_RESTORED)}),
                          target.record);
    add_secrets(arena, screening, &reply);
    json_set(arena, &reply, "restored_revision", json_count(arena, source.number));
    json_set(arena, &reply, "revision", json_count(arena, revision));
    return reply_json(call, reply);
}
