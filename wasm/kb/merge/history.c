#include "kb/merge/history.h"

#include "base/json_write.h"
#include "kb/change.h"
#include "kb/merge/batch.h"
#include "kb/merge/identify.h"
#include "kb/merge/withdrawal.h"
#include "kb/restriction.h"
#include "kb/store/source_rows.h"
#include "kb/usage.h"

enum { AUTHOR_MAX_BYTES = 1000 };

static bool is_purge_line(const ImportLine *line) {
    return revisions_is_purge_mark(line->ticket_id) &&
           (json_get(line->record->origin, "purged_at").type ||
            str_is(json_text_at(json_get(line->object, REVISION_KEY), "action"), ACTION_PURGED));
}

bool is_history_line(const ImportLine *line) {
    return is_purge_line(line) || !json_is_nothing(json_get(line->object, REVISION_KEY));
}

static Status refuse_rights(Import *import, const ImportLine *line) {
    return import_conclude(import, line, FAILED,
                           STR("restoring a backup or a purge needs admin rights"));
}

Status import_source(Import *import, const ImportLine *line) {
    if (import->request->rights < RIGHTS_ADMIN) return refuse_rights(import, line);
    Transaction *txn = import->txn;
    Json source = json_get(line->object, SOURCE_KEY);
    Str name = json_text_at(source, "name");
    StrList held = {0};
    if (name.len == 0) return import_conclude(import, line, FAILED, STR("its source has no name"));
    TRY(source_rows_list(txn, SOURCE_TRACKER_KIND, name, &held));
    if (!held.len && !import->dry_run)
        TRY(source_rows_save(txn, SOURCE_TRACKER_KIND, name, json_to_text(txn->arena, source)));
    return import_conclude(import, line, held.len ? UNCHANGED : CREATED, STR(""));
}

// A week is no record, so it counts only if it fails.
Status import_usage(Import *import, const ImportLine *line) {
    if (import->request->rights < RIGHTS_ADMIN) return refuse_rights(import, line);
    Status status = usage_restore(import->txn, json_get(line->object, USAGE_KEY), import->dry_run);
    if (status != STATUS_INVALID) return status;
    return import_conclude(import, line, FAILED, STR(USAGE_KEY " is not as export writes it"));
}

// A tracker may have brought the ticket here before its purge was known. That copy is deleted, and
// not purged, since what a person wrote on it here would be lost.
static Status delete_returned(Import *import, const ImportLine *mark) {
    Transaction *txn = import->txn;
    DocumentList documents = {0};
    TRY(corpus_find_hash(txn->arena, &import->corpus, FACET_ID,
                         revisions_purged_hash(mark->ticket_id), &documents));
    for (size_t i = 0; i < documents.len; i++) {
        ImportLine line = {0};
        Record held;
        TRY(revisions_at(txn, txn->arena, corpus_key(&import->corpus, documents.items[i]),
                         &line.latest));
        if (revision_record(txn->arena, &line.latest, &held) != STATUS_OK) continue;
        RecordSource source = record_source(txn->arena, &held);
        bool is_others =
            source.site.len && mark->source.site.len && !str_equal(source.site, mark->source.site);
        if (is_others || source.tracker.len == 0) continue;
        line.ticket_id = record_text(&held, FIELD_TICKET_ID);
        import_warn(import, &line,
                    STR("the backup has it as purged, so it was deleted; purge it here too"));
        TRY(withdrawal_add_revision(import, &line, ACTION_DELETED, false));
    }
    return STATUS_OK;
}

// A purge is no record, so it counts as unchanged whether or not it was known.
static Status import_purge(Import *import, const ImportLine *line, Revision purge) {
    Transaction *txn = import->txn;
    if (!json_get(line->object, REVISION_KEY).type) {
        purge.author = txn->author;
        purge.changed_at = json_value_at(line->record->origin, "purged_at");
    }
    if (!import->dry_run) TRY(revisions_add_purge(txn, line->ticket_id, &purge));
    if (purge.key) TRY(aliases_add(txn, txn->arena, purge.key, line->record));
    if (purge.key) TRY(delete_returned(import, line));
    return import_conclude(import, line, UNCHANGED, STR(""));
}

// Of another history only the last record counts, and any deletion after it.
static bool is_superseded(const Import *import, const ImportLine *line) {
    Str rest = import->rest;
    Str next = str_cut(&rest, '\n');
    Arena *arena = import->txn->arena;
    Str id = json_to_text(arena, json_get(line->object, "ticket_id"));
    Str opening = str_format(arena, "{\"ticket_id\":%.*s,", STR_ARG(id));
    return str_equal_blind(str_head(next, opening.len), opening) &&
           (!line->record->values[FIELD_RECORD_ID].type ||
            str_contains(next, STR("\"record_id\"")));
}

static Status import_removal(Import *import, ImportLine *line, const Revision *sent,
                             const Record *held) {
    Arena *arena = import->txn->arena;
    bool is_restriction = str_is(sent->action, ACTION_RESTRICTED);
    bool is_news = is_restriction
                       ? restriction_read(arena, line->latest.restricted).at >=
                             json_value_at(held->origin, "tracker_at")
                       : line->latest.json.len && !line->source.gone &&
                             sent->changed_at >= json_value_at(held->origin, "written_at");
    if (!is_news || str_equal(line->latest.action, sent->action))
        return import_conclude(import, line, UNCHANGED, STR(""));
    TRY(withdrawal_add_revision(import, line, is_restriction ? ACTION_RESTRICTED : ACTION_DELETED,
                                false));
    return import_conclude(import, line, UPDATED, STR(""));
}

// What has been redacted or restricted since the backup was made does not come back with it.
static Status clean(Import *import, ImportLine *line) {
    Transaction *txn = import->txn;
    Restriction restriction = restriction_read(txn->arena, line->latest.restricted);
    restriction_filter(txn->arena, line->record, &restriction);
    bool is_redacted = false;
    TRY(revisions_contain(txn, line->latest.key, STR(REDACTED_MARK), &is_redacted));
    if (is_redacted) screen_record(txn->arena, SECRETS_REDACT, line->record);
    return STATUS_OK;
}

static Status import_into_held(Import *import, ImportLine *line, Revision sent, const Record *held,
                               bool same_record) {
    Transaction *txn = import->txn;
    const Revision *latest = &line->latest;
    bool has_record = line->record->values[FIELD_RECORD_ID].type != JSON_ABSENT;
    Revision kept = *latest;
    Record known;
    if (sent.number != latest->number)
        TRY(revisions_find_earlier(txn, txn->arena, latest->key, sent.number, &kept));
    (void)revision_record(txn->arena, &kept, &known);
    bool is_known = kept.key && kept.changed_at == sent.changed_at;
    bool is_same = record_equal(&known, line->record);
    if (!is_same && has_record) TRY(clean(import, line));
    is_same |= !has_record || record_equal(&known, line->record);
    if ((is_known && is_same) || (same_record && sent.number + REVISIONS_KEPT < latest->number))
        return import_conclude(import, line, UNCHANGED, STR(""));
    bool is_lost = same_record && has_record && !kept.key && sent.number < latest->number;
    if (is_lost && !import->dry_run) {
        sent.key = latest->key;
        revision_set_record(txn->arena, &sent, line->record);
        TRY(revisions_add_earlier(txn, &sent));
    }
    if (is_superseded(import, line))
        return import_conclude(import, line, is_lost ? UPDATED : UNCHANGED, STR(""));
    if (!has_record) return import_removal(import, line, &sent, held);
    line->is_backup = true;
    return import_over(import, line);
}

static Status import_revision(Import *import, ImportLine *line, Revision sent) {
    Transaction *txn = import->txn;
    Identified identified;
    Revision last;
    Record held;
    TRY(identify_line(import, line, &identified));
    if (!identified.may_store) return STATUS_OK;
    TRY(revisions_last_record(txn, txn->arena, &line->latest, &last));
    (void)revision_record(txn->arena, &last, &held);
    Json record_id = line->record->values[FIELD_RECORD_ID];
    bool same_record = !record_id.type || json_equal(record_id, held.values[FIELD_RECORD_ID]);
    const Revision *latest = &line->latest;
    Json restricted = json_get(line->object, RESTRICTED_KEY);
    bool continues = latest->copied && sent.number > latest->number &&
                     (same_record || !last.key || sent.changed_at >= latest->changed_at);
    // The backup has the change that damage has cost, so it tells what became of the ticket.
    if (revision_is_lost(latest) && same_record && sent.number >= latest->number) {
        sent.number = MAX(sent.number, latest->number + 1);
        continues = true;
    }
    if (latest->key && !continues) {
        TRY(withdrawal_restore(import, line, restricted));
        return import_into_held(import, line, sent, &held, same_record);
    }
    bool is_removal = equals_any(sent.action, ACTION_DELETED "|" ACTION_RESTRICTED);
    if (!is_removal && !last.key) TRY(import_claim_record_id(import, line));
    TRY(import_write(import, line, sent, is_removal ? NULL : line->record));
    return withdrawal_restore(import, line, restricted);
}

Status import_history(Import *import, ImportLine *line) {
    if (import->request->rights < RIGHTS_ADMIN) return refuse_rights(import, line);
    Json revision = json_get(line->object, REVISION_KEY);
    double number = json_value_at(revision, "number");
    Revision sent = {.action = json_text_at(revision, "action"),
                     .author = json_text_at(revision, "author"),
                     .changed_at = json_value_at(revision, "changed_at"),
                     .origin = source_alone(import->txn->arena, line->source),
                     .copied = true};
    bool is_sound = sent.author.len <= AUTHOR_MAX_BYTES;
    if (is_sound && is_purge_line(line)) return import_purge(import, line, sent);
    if (!is_sound || number < 1 || number > INT32_MAX ||
        !equals_any(sent.action,
                    ACTION_CREATED "|" ACTION_UPDATED "|" ACTION_IMPORTED "|" ACTION_RESTORED
                                   "|" ACTION_REPORTED "|" ACTION_DELETED "|" ACTION_RESTRICTED)) {
        return import_conclude(import, line, FAILED,
                               STR(REVISION_KEY " is not as export writes it"));
    }
    sent.number = (uint32_t)number;
    return import_revision(import, line, sent);
}
