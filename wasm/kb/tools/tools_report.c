// kb/tools/tools_report.c: the tool report_outcome.
#include "base/date.h"
#include "base/utf8.h"
#include "kb/change.h"
#include "kb/record/identity.h"
#include "kb/record/reused_id.h"
#include "kb/tools/fixes.h"
#include "kb/tools/resolution.h"
#include "kb/tools/splitting.h"
#include "kb/tools/tools.h"
#include "kb/usage.h"
#include "mcp/arguments.h"
#include "search/rank/feedback.h"
#include "secrets/redact.h"

// The same report within this time is a retry, and not another occasion.
static const double repeat_seconds = 86400;

// A record that is about to change. It is in the arena, since the index reads it at the end.
typedef struct {
    Revision latest;
    Record record;
    Reports reports;
} Holder;

static Status holder_open(Transaction *txn, uint32_t key, Holder **opened) {
    Holder *holder = *opened = arena_zeroed(txn->arena, 1, sizeof *holder);
    if (!holder) return STATUS_NO_MEMORY;
    TRY(revisions_at(txn, txn->arena, key, &holder->latest));
    TRY(revisions_parse(txn, txn->arena, &holder->latest, &holder->record));
    Record present = reused_id_present(txn->arena, &holder->record);
    reports_read(txn->arena, &present, &holder->reports);
    return arena_status(txn->arena);
}

// It leaves `updated_at`, since a report changes nothing that the record says.
static Status holder_save(Transaction *txn, Holder *holder) {
    Record before = holder->record, changes = {0};
    reports_write(txn->arena, holder->reports, &holder->record);
    reports_write(txn->arena, holder->reports, &changes);
    reused_id_note(txn->arena, &before, &changes, false, &holder->record);
    Change change = {.ticket_id = record_text(&holder->record, FIELD_TICKET_ID),
                     .latest = &holder->latest,
                     .next = change_next(txn, &holder->latest, ACTION_REPORTED),
                     .record = &holder->record};
    TRY(record_put(txn, &change));
    holder->latest = change.next;
    return STATUS_OK;
}

typedef struct {
    Call *call;
    Transaction *txn;
    Report report;
    Corpus corpus;
    Groups groups;
    const Group *group; // Of the record that was named.
    Holder *holder;     // The record that takes the report.
    Json split;         // The ids of those that left the group, or came back to it.
} Reporting;

// Whatever the setting for records, a search's text is never kept with its secrets.
static Status read_report(Call *call, Report *report) {
    Arena *arena = call->arena;
    const Transaction *txn = call->transaction;
    Screening screening = {.redacted = true};
    Json texts = json_list_of(arena, json_string(call_text(call, "note")));
    json_push(arena, &texts, json_string(call_text(call, "description")));
    texts = redact_json(arena, texts, &screening.kinds);
    if (screening.kinds) call_warn(call, screening_warning(arena, screening));
    *report = (Report){.kind = (ReportKind)call_number(call, "outcome", 0),
                       .by = txn->author,
                       .at = txn->now,
                       .note = str_trim(json_at(texts, 0).text),
                       .description = feedback_question(arena, json_at(texts, 1).text)};
    if (report->kind != REPORT_NOT_THE_SAME || report->description.len) return STATUS_OK;
    return call_refuse(call, STR("not_the_same needs the description that was searched for"));
}

// The place of the caller's last report that says the same; or else `reports.len`.
static size_t find_same(Reports reports, const Report *report) {
    for (size_t i = reports.len; i-- > 0;) {
        const Report *held = &reports.items[i];
        if (held->kind == report->kind && str_equal(held->by, report->by) &&
            str_equal(held->note, report->note) &&
            str_equal(held->description, report->description))
            return i;
    }
    return reports.len;
}

static void remove_report(Holder *holder, size_t place) {
    Report *gap = &holder->reports.items[place];
    memmove(gap, gap + 1, (--holder->reports.len - place) * sizeof *gap);
}

// Not once the fix has been rewritten, or the caller has said otherwise since.
static bool is_retry(const Fixes *fixes, Reports reports, Report *report) {
    size_t place = find_same(reports, report);
    if (place == reports.len || report->at - reports.items[place].at >= repeat_seconds)
        return false;
    Report held = reports.items[place];
    for (size_t i = place + 1; i < reports.len; i++) {
        const Report *later = &reports.items[i];
        bool has_same_subject = later->fix.len && held.fix.len
                                    ? str_equal(later->fix, held.fix)
                                    : str_equal(later->description, held.description);
        if (later->kind != held.kind && str_equal(later->by, held.by) && has_same_subject)
            return false;
    }
    bool is_current = held.fix.len == 0;
    for (size_t i = 0; i < fixes->count; i++)
        is_current |= fixes_holds(&fixes->holders[i], held.fix);
    if (is_current) report->fix = held.fix;
    return is_current;
}

static Status split_group(Reporting *reporting) {
    Transaction *txn = reporting->txn;
    Holder *reported = reporting->holder;
    Leavers leavers = {0};
    if (reporting->group && reporting->group->size > 1)
        TRY(splitting_find(txn, &reporting->groups, reporting->group, reported->latest.key,
                           reporting->report.description, &leavers));
    for (size_t i = 0; i < leavers.count; i++) {
        Holder *leaver = reported;
        if (leavers.keys[i] != reported->latest.key)
            TRY(holder_open(txn, leavers.keys[i], &leaver));
        Json ids = json_list_of(txn->arena, json_string(leavers.apart_from));
        StrList originals = record_originals(txn->arena, &leaver->record);
        for (size_t j = 0; j < originals.len; j++) {
            if (!str_equal_blind(originals.items[j], leavers.apart_from))
                json_push(txn->arena, &ids, json_string(originals.items[j]));
        }
        json_push(txn->arena, &reporting->split, leaver->record.values[FIELD_TICKET_ID]);
        if (leaver == reported) {
            reporting->report.apart_from = ids;
            continue;
        }
        VEC_PUSH(txn->arena, &leaver->reports,
                 (Report){REPORT_NOT_THE_SAME, txn->author, txn->now, .apart_from = ids});
        TRY(holder_save(txn, leaver));
    }
    reporting->report.split = json_filled(reporting->split);
    return STATUS_OK;
}

static Status rejoin_group(Reporting *reporting, Report undone) {
    Transaction *txn = reporting->txn;
    reporting->split = undone.split;
    for (size_t i = 0; i < MIN(undone.split.members.len, MOST_LEAVERS); i++) {
        Revision latest;
        Holder *leaver = NULL;
        TRY(revisions_find(txn, txn->arena, json_text(json_at(undone.split, i)), &latest));
        if (!latest.json.len || latest.key == reporting->holder->latest.key) continue;
        TRY(holder_open(txn, latest.key, &leaver));
        for (size_t j = 0; j < leaver->reports.len; j++) {
            const Report *report = &leaver->reports.items[j];
            if (report->at != undone.at || !report->apart_from.type) continue;
            remove_report(leaver, j);
            TRY(holder_save(txn, leaver));
            break;
        }
    }
    return STATUS_OK;
}

// The named record's own, if it tells a fix; and else those that a hit on its group shows.
static Status read_fixes(Reporting *reporting, Fixes *fixes) {
    Transaction *txn = reporting->txn;
    uint32_t named = reporting->holder->latest.key;
    const Group *group = reporting->group;
    uint32_t key = group ? corpus_key(&reporting->corpus, group->shown) : named;
    Record record;
    TRY(resolution_read(txn, txn->arena, key, &record));
    TRY(fixes_read(reporting->call, txn->arena, group, key, &record, fixes));
    return fixes_focus(reporting->call, txn->arena, named, fixes);
}

static Status undo_report(Reporting *reporting, const Fixes *fixes, const char **action) {
    Transaction *txn = reporting->txn;
    Holder *holder = reporting->holder;
    for (size_t i = 0; find_same(holder->reports, &reporting->report) == holder->reports.len; i++) {
        if (i == fixes->count)
            return call_refuse(reporting->call,
                               STR("you have made no such report; to undo one, send its note and "
                                   "description as they were"));
        TRY(holder_open(txn, fixes->holders[i].key, &holder));
    }
    size_t place = find_same(holder->reports, &reporting->report);
    reporting->holder = holder;
    reporting->report = holder->reports.items[place];
    remove_report(holder, place);
    TRY(rejoin_group(reporting, reporting->report));
    TRY(holder_save(txn, holder));
    *action = "undone";
    return usage_count_report(txn, &reporting->report, -1);
}

static Status add_report(Reporting *reporting, const Fixes *fixes, const char **action) {
    Transaction *txn = reporting->txn;
    Report *report = &reporting->report;
    bool is_of_fix = report->kind != REPORT_NOT_THE_SAME;
    if (is_of_fix) TRY(holder_open(txn, fixes->holders[0].key, &reporting->holder));
    *action = "unchanged";
    if (is_retry(fixes, is_of_fix ? fixes->reports : reporting->holder->reports, report))
        return STATUS_OK;
    if (is_of_fix) report->fix = fixes_reported(&fixes->holders[0]);
    if (report->kind == REPORT_DID_NOT_WORK && !report->fix.len && !report->note.len)
        return call_refuse(reporting->call,
                           STR("this record tells no fix, so note must say what was tried"));
    if (!is_of_fix) TRY(split_group(reporting));
    VEC_PUSH(txn->arena, &reporting->holder->reports, *report);
    TRY(holder_save(txn, reporting->holder));
    *action = "reported";
    return usage_count_report(txn, report, 1);
}

Status tool_report(Call *call) {
    Arena *arena = call->arena;
    Transaction *txn = call->transaction;
    Reporting reporting = {.call = call, .txn = txn, .split = json_of(JSON_ARRAY)};
    Revision latest;
    Fixes fixes;
    const char *action = NULL;
    TRY(read_report(call, &reporting.report));
    TRY(revisions_find(txn, arena, call_text(call, "ticket_id"), &latest));
    if (latest.json.len == 0) return reply_not_found(call);
    TRY(holder_open(txn, latest.key, &reporting.holder));
    TRY(group_of_record(txn, arena, &reporting.holder->record, &reporting.corpus, &reporting.groups,
                        &reporting.group));
    TRY(read_fixes(&reporting, &fixes));
    TRY((call_flag(call, "undo") ? undo_report : add_report)(&reporting, &fixes, &action));
    const Report *report = &reporting.report;
    const Holder *holder = reporting.holder;
    bool advises = report->kind == REPORT_DID_NOT_WORK && !call_flag(call, "undo");
    return reply_json(
        call,
        JSON_OBJECT_OF(
            arena, {"action", json_word(action)},
            {"ticket_id", holder->record.values[FIELD_TICKET_ID]},
            {"outcome", json_word(report_names[report->kind])}, {"by", json_string(report->by)},
            {"fix", json_filled(json_string(report->fix))}, {"split", json_filled(reporting.split)},
            {"revision", json_count(arena, holder->latest.number)},
            {"message", advises ? json_word("Once something else fixes it, call "
                                            "record_incident with same_as and that fix.")
                                : json_of(JSON_ABSENT)}));
}
