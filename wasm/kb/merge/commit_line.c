#include "kb/merge/commit_line.h"

#include "kb/merge/revert_line.h"
#include "kb/record/git_change.h"
#include "kb/record/origin.h"
#include "kb/record/value.h"

enum { MOST_FIXES = 40, MOST_PARTS = 100 };

static Record *fix_by(Arena *arena, const Record *commit, Str ticket_id) {
    static const FieldId fields[] = {FIELD_ROOT_CAUSE, FIELD_FIX_DESCRIPTION, FIELD_FIX_TYPE,
                                     FIELD_PR_LINK,    FIELD_COMMIT_HASH,     FIELD_FILES_CHANGED,
                                     FIELD_UPDATED_AT};
    Record *fix = arena_zeroed(arena, 1, sizeof *fix);
    if (!fix) return NULL;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fix->values[fields[i]] = commit->values[fields[i]];
    fix->values[FIELD_TICKET_ID] = json_string(ticket_id);
    return fix;
}

// Where two sites have the id, a commit does not tell which it means. It is then linked to neither,
// nor to a ticket that is hidden.
static Status find_named_ticket(Transaction *txn, Str ticket_id, Revision *latest) {
    KeyList namesakes = {0};
    TRY(revisions_find_purge(txn, txn->arena, ticket_id, latest));
    if (latest->key) return STATUS_OK;
    TRY(revisions_find_namesakes(txn, txn->arena, ticket_id, &namesakes));
    if (namesakes.len < 2) TRY(revisions_find(txn, txn->arena, ticket_id, latest));
    if (str_is(latest->action, ACTION_RESTRICTED)) *latest = (Revision){0};
    return STATUS_OK;
}

static Json link_to(Arena *arena, Str ticket_id) {
    return json_list_of(arena, JSON_OBJECT_OF(arena, {"type", json_word("duplicates")},
                                              {"ticket_id", json_string(ticket_id)}));
}

// Sets `*purged` if one of them was deleted for good, since the change would tell of it again.
static Status fix_tickets(Import *import, ImportLine *change, bool *purged) {
    Arena *arena = import->txn->arena;
    Json ids = json_get(change->note, "fixes");
    bool is_fix = record_change_is_fix(change->record);
    for (size_t i = 0; i < MIN(ids.members.len, MOST_FIXES); i++) {
        ImportLine line = {.ticket_id = json_text(json_at(ids, i))};
        TRY(find_named_ticket(import->txn, line.ticket_id, &line.latest));
        if (!line.latest.key) continue;
        *purged |= str_is(line.latest.action, ACTION_PURGED);
        if (line.latest.json.len && !record_custom(change->record, "links").type)
            record_set_custom(arena, change->record, "links", link_to(arena, line.ticket_id));
        line.record = fix_by(arena, change->record, line.ticket_id);
        if (!line.record) return STATUS_NO_MEMORY;
        line.incoming = (Incoming){.source = SOURCE_COMMIT, .record = line.record};
        SCRATCH(scratch, arena);
        Record held = {0};
        if (line.latest.json.len) TRY(revisions_parse(import->txn, &scratch, &line.latest, &held));
        Str hash = record_text(&held, FIELD_COMMIT_HASH);
        bool is_same = str_equal(hash, record_text(change->record, FIELD_COMMIT_HASH));
        bool stays = is_same ? json_flag_at(change->note, "unread") : hash.len && !is_fix;
        TRY(stays ? import_conclude(import, &line, UNCHANGED, STR(""))
                  : import_over(import, &line));
    }
    return STATUS_OK;
}

// Such a record stays, with its id and with what people wrote on it.
static Status fold_parts(Import *import, const ImportLine *change) {
    Arena *arena = import->txn->arena;
    Json ids = json_get(change->note, "parts");
    for (size_t i = 0; i < MIN(ids.members.len, MOST_PARTS); i++) {
        ImportLine line = {.ticket_id = json_text(json_at(ids, i))};
        if (str_equal(line.ticket_id, change->ticket_id)) continue;
        TRY(revisions_find(import->txn, arena, line.ticket_id, &line.latest));
        if (line.latest.json.len == 0) continue;
        // The index holds on to a written record until the transaction ends.
        line.record = arena_zeroed(arena, 1, sizeof *line.record);
        if (!line.record) return STATUS_NO_MEMORY;
        line.record->values[FIELD_TICKET_ID] = json_at(ids, i);
        record_set_custom(arena, line.record, "links", link_to(arena, change->ticket_id));
        line.incoming = (Incoming){.source = SOURCE_TRACKER, .record = line.record};
        TRY(import_over(import, &line));
    }
    return STATUS_OK;
}

static Status find_purged_part(Transaction *txn, Json ids, bool *purged) {
    for (size_t i = 0; !*purged && i < MIN(ids.members.len, MOST_PARTS); i++) {
        Revision purge;
        TRY(revisions_find_purge(txn, txn->arena, json_text(json_at(ids, i)), &purge));
        *purged = purge.key > 0;
    }
    return STATUS_OK;
}

// A branch that is read by itself may have a pick of one commit, without the pull request around
// it.
static void add_as_copies(Arena *arena, const Record *held, ImportLine *line) {
    Json git = json_without(arena, record_custom(held, CHANGE_KEY), "copies");
    Json own = json_get(git, "commits");
    Json sent = record_change_part(line->record, "commits");
    Json commits = json_of(JSON_ARRAY);
    json_extend(arena, &commits, own);
    for (size_t i = 0; i < sent.members.len; i++) {
        if (!value_is_listed(own, json_at(sent, i))) json_push(arena, &commits, json_at(sent, i));
    }
    size_t copies = (size_t)json_value(record_change_part(held, "copies")) + commits.members.len -
                    own.members.len;
    json_replace(arena, &git, "commits", commits);
    if (copies) json_set(arena, &git, "copies", json_count(arena, copies));
    *line->record = (Record){.values = {[FIELD_TICKET_ID] = line->record->values[FIELD_TICKET_ID]}};
    record_set_custom(arena, line->record, CHANGE_KEY, git);
    line->incoming.empty = json_of(JSON_ABSENT);
}

Status commit_line_apply(Import *import, ImportLine *line, bool *done) {
    Transaction *txn = import->txn;
    *done = false;
    if (!json_get(line->note, "fixes").type) return STATUS_OK;
    TRY(find_purged_part(txn, json_get(line->note, "parts"), done));
    if (*done) return import_conclude(import, line, SKIPPED, STR("it was deleted here for good"));
    bool names_purged = false;
    Str undone = {0};
    TRY(revert_line_resolve(import, line, &undone));
    TRY(fix_tickets(import, line, &names_purged));
    // One that fixes what its target broke belongs to that failure's ticket.
    if (undone.len && !record_custom(line->record, "links").type)
        record_set_custom(txn->arena, line->record, "links", link_to(txn->arena, undone));
    Revision own;
    Record held = {0};
    TRY(revisions_find(txn, txn->arena, line->ticket_id, &own));
    if (own.json.len) TRY(revisions_parse(txn, txn->arena, &own, &held));
    *done = own.json.len == 0 && (names_purged || json_flag_at(line->note, "only_names"));
    if (*done) return STATUS_OK;
    TRY(fold_parts(import, line));
    // A clone that lacks the diff must not undo what a whole one gave.
    *done = json_flag_at(line->note, "unread") && record_change_part(&held, "words").type;
    if (*done) return import_conclude(import, line, UNCHANGED, STR(""));
    if (record_change_part(&held, "pull_request").type &&
        !record_change_part(line->record, "pull_request").type)
        add_as_copies(txn->arena, &held, line);
    // A record that has only a message may be dated by a later cherry-pick, and must still gain the
    // rest.
    Json held_at = json_get(held.origin, "tracker_at");
    if (!record_custom(&held, CHANGE_KEY).type &&
        json_value(held_at) > record_number(line->record, FIELD_UPDATED_AT))
        line->record->values[FIELD_UPDATED_AT] = held_at;
    return STATUS_OK;
}
