#include "kb/merge/withdrawal.h"

#include "base/json_write.h"
#include "kb/change.h"
#include "kb/merge/batch.h"
#include "kb/record/value.h"
#include "kb/restriction.h"

static double time_of(const ImportLine *line) {
    return record_number(line->record, FIELD_UPDATED_AT);
}

// No later version could lift a restriction that is dated in the future.
static double restricted_at(const Transaction *txn, const ImportLine *line) {
    const double most_skew_seconds = 86400;
    return MIN(time_of(line), txn->now + most_skew_seconds);
}

Json withdrawal_take_marked(Arena *arena, ImportLine *line) {
    Json comments = record_comments(line->record);
    Json open = json_of(JSON_ARRAY);
    Json marked = json_of(JSON_ARRAY);
    for (size_t i = 0; i < comments.members.len; i++) {
        Json comment = json_at(comments, i);
        bool is_marked = json_flag_at(comment, "restricted");
        json_push(arena, is_marked ? &marked : &open, comment);
    }
    if (marked.members.len) record_set_custom(arena, line->record, "comments", open);
    return marked;
}

static Json hashes_of(Arena *arena, Json comments) {
    Json hashes = json_of(JSON_ARRAY);
    for (size_t i = 0; i < comments.members.len; i++)
        json_push(arena, &hashes, restriction_hash(arena, json_at(comments, i)));
    return hashes;
}

typedef struct {
    Arena *arena;
    Json marked;
    Json open; // The hashes of the comments that the line shows to be open.
    Restriction *restriction;
    Json *kept; // The hashes of the restriction's comments.
} Hiding;

static void add_hash(const Hiding *hiding, Json hash) {
    Json *hashes = &hiding->restriction->hashes;
    if (!value_is_listed(hiding->open, hash) && !value_is_listed(*hashes, hash))
        json_push(hiding->arena, hashes, hash);
}

// It may have been edited since it was stored.
static bool is_earlier_version(Json marked, Json comment) {
    for (size_t i = 0; json_get(comment, "created").type && i < marked.members.len; i++) {
        if (json_equal(json_get(json_at(marked, i), "created"), json_get(comment, "created")) &&
            json_equal(json_get(json_at(marked, i), "author"), json_get(comment, "author")))
            return true;
    }
    return false;
}

static void keep_comment(const Hiding *hiding, Json comment) {
    Json hash = restriction_hash(hiding->arena, comment);
    if (is_earlier_version(hiding->marked, comment)) add_hash(hiding, hash);
    if (!value_is_listed(hiding->restriction->hashes, hash) || value_is_listed(*hiding->kept, hash))
        return;
    json_push(hiding->arena, hiding->kept, hash);
    json_push(hiding->arena, &hiding->restriction->comments, json_copy(hiding->arena, comment));
}

static void hide_edit(Arena *arena, Record *record, const void *context) {
    const Hiding *hiding = context;
    Json comments = record_comments(record);
    for (size_t i = 0; i < comments.members.len; i++) keep_comment(hiding, json_at(comments, i));
    restriction_filter(arena, record, hiding->restriction);
}

static Status save_restriction(Transaction *txn, ImportLine *line, const Restriction *restriction) {
    Str stored = restriction_write(txn->arena, restriction);
    if (!str_equal(stored, line->latest.restricted))
        TRY(revisions_set_restricted(txn, line->latest.key, stored));
    return revisions_at(txn, txn->arena, line->latest.key, &line->latest);
}

Status withdrawal_hide_comments(Import *import, ImportLine *line, Json marked) {
    Transaction *txn = import->txn;
    Arena *arena = txn->arena;
    if (import->dry_run || !line->latest.key ||
        marked.members.len + line->latest.restricted.len == 0)
        return STATUS_OK;
    Restriction before = restriction_read(arena, line->latest.restricted);
    Restriction after = {before.at, json_of(JSON_ARRAY), json_of(JSON_ARRAY)};
    bool opens = json_flag_at(line->note, "marks_comments") && time_of(line) >= before.at;
    Json open = opens ? record_comments(line->record) : json_of(JSON_ARRAY);
    Hiding hiding = {arena, marked, hashes_of(arena, open), &after, &(Json){.type = JSON_ARRAY}};
    Json hashes = hashes_of(arena, marked);
    for (size_t i = 0; i < before.hashes.members.len; i++)
        add_hash(&hiding, json_at(before.hashes, i));
    size_t known = after.hashes.members.len;
    for (size_t i = 0; i < hashes.members.len; i++) add_hash(&hiding, json_at(hashes, i));
    for (size_t i = 0; i < before.comments.members.len; i++)
        keep_comment(&hiding, json_at(before.comments, i));
    if (after.hashes.members.len > known) {
        after.at = MAX(after.at, restricted_at(txn, line));
        TRY(record_rewrite(txn, &line->latest, hide_edit, &hiding));
    }
    restriction_filter(arena, line->record, &after);
    return save_restriction(txn, line, &after);
}

Status withdrawal_restore(Import *import, ImportLine *line, Json restricted) {
    Transaction *txn = import->txn;
    Arena *arena = txn->arena;
    if (import->dry_run || !restricted.type || !line->latest.key) return STATUS_OK;
    Restriction sent = restriction_read(arena, json_to_text(arena, restricted));
    Restriction after = {0, json_of(JSON_ARRAY), json_of(JSON_ARRAY)};
    Hiding hiding = {arena, .restriction = &after, .kept = &(Json){.type = JSON_ARRAY}};
    Record held;
    // What a later version of the tracker's shows has been opened since.
    if (revision_record(arena, &line->latest, &held) == STATUS_OK &&
        record_source(arena, &held).synced_by.len &&
        json_value_at(held.origin, "tracker_at") > sent.at)
        hiding.open = hashes_of(arena, record_comments(&held));
    const Restriction both[] = {restriction_read(arena, line->latest.restricted), sent};
    for (const Restriction *one = both; one < both + COUNT_OF(both); one++) {
        after.at = MAX(after.at, one->at);
        for (size_t i = 0; i < one->hashes.members.len; i++)
            add_hash(&hiding, json_at(one->hashes, i));
        for (size_t i = 0; i < one->comments.members.len; i++)
            keep_comment(&hiding, json_at(one->comments, i));
    }
    TRY(record_rewrite(txn, &line->latest, hide_edit, &hiding));
    return save_restriction(txn, line, &after);
}

Status withdrawal_add_revision(Import *import, ImportLine *line, const char *action, bool gone) {
    Transaction *txn = import->txn;
    Record held;
    (void)revision_record(txn->arena, &line->latest, &held);
    RecordSource source = record_source(txn->arena, &held);
    source_update(&source, &line->source);
    source.gone = gone;
    Change change = {line->ticket_id, &line->latest, change_next(txn, &line->latest, action), NULL,
                     import->dry_run};
    change.next.origin = source_alone(txn->arena, source);
    TRY(record_put(txn, &change));
    line->latest.key = change.next.key;
    return STATUS_OK;
}

Status withdrawal_restrict(Import *import, ImportLine *line) {
    Transaction *txn = import->txn;
    Str reason = line->latest.json.len
                     ? STR("its tracker restricts it, so only admins can read what is stored")
                     : STR("");
    if (!str_is(line->latest.action, ACTION_RESTRICTED))
        TRY(withdrawal_add_revision(import, line, ACTION_RESTRICTED, false));
    Restriction restriction = restriction_read(txn->arena, line->latest.restricted);
    restriction.at = MAX(restriction.at, restricted_at(txn, line));
    if (!import->dry_run) TRY(save_restriction(txn, line, &restriction));
    return import_conclude(import, line, SKIPPED, reason);
}

Status withdrawal_delete(Import *import, ImportLine *line) {
    Record held;
    bool is_live = revision_record(import->txn->arena, &line->latest, &held) == STATUS_OK;
    if (!is_live || str_is(record_source(import->txn->arena, &held).synced_by, KEPT_BY_A_PERSON))
        return STATUS_OK;
    TRY(withdrawal_add_revision(import, line, ACTION_DELETED, true));
    return import_conclude(import, line, UPDATED,
                           STR("its tracker has removed it, so it was deleted; restore_analysis "
                               "brings it back"));
}

static bool shows_its_text(const Record *sent, const Record *held, FieldId field) {
    return held->values[field].type && json_equal(sent->values[field], held->values[field]);
}

// Whoever may write can send any line, so that alone must not show them a restricted ticket.
static bool may_open(const Import *import, const ImportLine *line, const Record *held) {
    return import->request->rights >= RIGHTS_ADMIN ||
           shows_its_text(line->record, held, FIELD_SUMMARY) ||
           shows_its_text(line->record, held, FIELD_DESCRIPTION);
}

Status withdrawal_undo(Import *import, ImportLine *line) {
    Transaction *txn = import->txn;
    Arena *arena = txn->arena;
    Revision last, removal = line->latest;
    Record held, removed;
    TRY(revisions_last_record(txn, arena, &line->latest, &last));
    (void)revision_record(arena, &last, &held);
    if (str_is(removal.action, ACTION_RESTRICTED)) {
        bool is_open = json_get(line->note, "restricted").type == JSON_FALSE &&
                       time_of(line) >= restriction_read(arena, removal.restricted).at;
        if (!is_open) return import_over(import, line);
        if (last.key && !may_open(import, line, &held))
            return import_conclude(import, line, SKIPPED,
                                   STR("it was restricted and has changed since, so only an "
                                       "admin's import can show it again"));
        if (last.key) TRY(revisions_find_earlier(txn, arena, last.key, last.number + 1, &removal));
    }
    (void)revision_record(arena, &removal, &removed);
    bool is_back =
        record_source(arena, &removed).gone &&
        (line->source.synced_by.len || time_of(line) > json_value_at(held.origin, "tracker_at"));
    if (str_is(removal.action, ACTION_DELETED) && !is_back) {
        if (removal.number != line->latest.number)
            TRY(withdrawal_add_revision(import, line, ACTION_DELETED, false));
        return import_conclude(import, line, SKIPPED, STR("it was deleted here"));
    }
    return last.key ? import_over_earlier(import, line, &last) : import_new(import, line);
}
