#include "kb/change.h"

#include "base/hash.h"
#include "base/json_write.h"
#include "kb/index/index.h"
#include "kb/ownership.h"
#include "kb/record/fix_time.h"
#include "kb/record/searchable.h"
#include "kb/record/value.h"
#include "kb/restriction.h"
#include "kb/store/schema.h"
#include "kb/vectors/vectors.h"

Revision change_next(const Transaction *txn, const Revision *latest, const char *action) {
    return (Revision){.number = latest->number + 1,
                      .action = str_from(action),
                      .author = txn->author,
                      .changed_at = txn->now};
}

static Json new_record_id(Transaction *txn, const Record *record) {
    char id[] = "kb-000000000000";
    uint64_t now_ms = (uint64_t)(txn->now * 1000);
    uint64_t hash = hash_with_number(record_text(record, FIELD_TICKET_ID), now_ms);
    for (size_t i = strlen("kb-"); id[i]; i++, hash >>= 4) id[i] = "0123456789abcdef"[hash & 15];
    return json_string(str_copy(txn->arena, str_from(id)));
}

static void stamp(Transaction *txn, Record *record) {
    Json *values = record->values;
    Json now = value_decimal(txn->arena, txn->now);
    if (!values[FIELD_RECORD_ID].type) values[FIELD_RECORD_ID] = new_record_id(txn, record);
    if (!values[FIELD_CREATED_AT].type) values[FIELD_CREATED_AT] = now;
    if (!values[FIELD_UPDATED_AT].type) values[FIELD_UPDATED_AT] = now;
}

static bool keeps_embedding_input(Transaction *txn, const Revision *latest, const Record *record) {
    SCRATCH(scratch, txn->arena);
    Record before;
    return record && record_from_stored(&scratch, latest->json, &before) == STATUS_OK &&
           embedding_input_hash(record_embedding_input(&scratch, &before)) ==
               embedding_input_hash(record_embedding_input(&scratch, record));
}

static Status update_derived(Transaction *txn, const Change *change) {
    const Revision *latest = change->latest;
    if (latest->key) TRY(vectors_open(txn));
    if (latest->json.len) {
        TRY(index_remove(txn, latest->key));
        if (!keeps_embedding_input(txn, latest, change->record))
            TRY(vectors_remove(txn, latest->key));
    }
    if (!change->record) return STATUS_OK;
    return index_add(txn, change->next.key, change->record, change->next.json);
}

static bool is_by_tool(const Revision *next) {
    return !next->copied && !equals_any(next->action, ACTION_IMPORTED "|" ACTION_RESTRICTED);
}

static RecordSource held_source(Arena *arena, const Revision *latest) {
    Record held;
    (void)revision_record(arena, latest, &held);
    return record_source(arena, &held);
}

Str source_alone(Arena *arena, RecordSource source) {
    Record none = {0};
    record_set_source(arena, &none, &source);
    return none.origin.type ? json_to_text(arena, none.origin) : STR("");
}

// A record that comes back after its deletion brings its own.
static void keep_fix_time(Transaction *txn, const Change *change) {
    SCRATCH(scratch, txn->arena);
    Record before;
    if (change->latest->json.len && revision_record(&scratch, change->latest, &before) == STATUS_OK)
        record_keep_fix_time(txn->arena, &before, change->record);
}

Status record_put(Transaction *txn, Change *change) {
    Revision *next = &change->next;
    if (change->record) {
        if (is_by_tool(next) && next->number != change->latest->number)
            TRY(ownership_claim(txn, change->latest, next->action, change->record));
        stamp(txn, change->record);
        if (!next->copied) keep_fix_time(txn, change);
        Restriction restriction = restriction_read(txn->arena, change->latest->restricted);
        restriction_filter(txn->arena, change->record, &restriction);
        revision_set_record(txn->arena, next, change->record);
        txn->sql.problem = record_size_problem(txn->arena, change->record, next->json);
        if (txn->sql.problem.len) return STATUS_REFUSED;
    } else if (next->origin.len == 0) {
        next->origin = source_alone(txn->arena, held_source(txn->arena, change->latest));
    }
    if (change->dry_run) return STATUS_OK;
    bool amends = change->latest->key && next->number == change->latest->number;
    TRY(amends ? revisions_amend(txn, next)
               : revisions_add(txn, change->ticket_id, change->latest, next));
    Record named = {0};
    if (!change->record) (void)revision_record(txn->arena, next, &named);
    if (!is_by_tool(next))
        TRY(aliases_add(txn, txn->arena, next->key, change->record ? change->record : &named));
    return amends ? STATUS_OK : update_derived(txn, change);
}

// Leaves `revision->key` 0 unless the edit changed it. Damage is left for the doctor to find.
static Status edit_revision(Arena *arena, Revision *revision, Record *record, RecordEdit *edit,
                            const void *context) {
    Revision before = *revision;
    bool is_sound = revision_record(arena, revision, record) == STATUS_OK || !revision->json.len;
    if (is_sound) edit(arena, record, context);
    if (is_sound) revision_set_record(arena, revision, record);
    if (before.json.len == 0) revision->json = before.json;
    if (str_equal(before.json, revision->json) && str_equal(before.origin, revision->origin))
        revision->key = 0;
    return arena_status(arena);
}

Status record_rewrite(Transaction *txn, const Revision *latest, RecordEdit *edit,
                      const void *context) {
    SCRATCH(scratch, txn->arena);
    Record record;
    Revision revision = *latest;
    TRY(edit_revision(&scratch, &revision, &record, edit, context));
    if (revision.key) {
        TRY(revisions_amend(txn, &revision));
        TRY(aliases_add(txn, &scratch, latest->key, &record));
        if (latest->json.len) TRY(index_remove(txn, latest->key));
        if (latest->json.len) TRY(index_add(txn, latest->key, NULL, revision.json));
    }
    for (uint32_t after = 0;; after = revision.number) {
        arena_reset(&scratch);
        TRY(revisions_next_earlier(txn, &scratch, latest->key, after, &revision));
        if (revision.number <= after) return STATUS_OK;
        TRY(edit_revision(&scratch, &revision, &record, edit, context));
        if (revision.key) TRY(revisions_amend_earlier(txn, &revision));
    }
}

Status record_purge(Transaction *txn, const Revision *latest) {
    RecordSource source = held_source(txn->arena, latest);
    RecordSource kept = {.site = source.site, .stable_id = source.stable_id};
    TRY(revisions_purge(txn, latest->key, source_alone(txn->arena, kept)));
    TRY(vectors_purge(txn, latest->key));
    TRY(index_purge(txn, &latest->key, 1));
    return change_scrub(txn);
}

Status change_reindex(Transaction *txn, const uint32_t *keys, size_t count) {
    TRY(index_purge(txn, keys, count));
    for (size_t i = 0; i < count; i++) {
        SCRATCH(scratch, txn->arena);
        Revision latest;
        TRY(revisions_at(txn, &scratch, keys[i], &latest));
        if (revision_record(&scratch, &latest, &(Record){0}) == STATUS_OK)
            TRY(index_add(txn, keys[i], NULL, latest.json));
    }
    return STATUS_OK;
}

Status change_scrub(Transaction *txn) {
    txn->purged = true;
    // A number of its own, so that no scrub which began earlier counts for it.
    txn->meta.scrub_due = MAX(txn->now, txn->meta.scrub_due + 0.001);
    return schema_set(txn, "scrub_due", cell_number(txn->meta.scrub_due));
}
