#include "kb/tools/resolution.h"

#include "base/utf8.h"
#include "kb/answer/answer.h"
#include "kb/answer/conclusions.h"
#include "kb/answer/tried.h"
#include "kb/fix/releases.h"
#include "kb/fix/reverts.h"
#include "kb/index/reader.h"
#include "kb/record/git_change.h"
#include "kb/record/identity.h"
#include "kb/record/reused_id.h"
#include "kb/record/source.h"
#include "kb/record/standing.h"
#include "kb/record/value.h"
#include "kb/screening.h"
#include "kb/store/revisions.h"
#include "mcp/arguments.h"
#include "search/groups/recurring.h"
#include "search/text/line_facets.h"
#include "search_tools/arguments.h"

enum { SUMMARY_MAX_BYTES = 200, STATUS_MAX_BYTES = 60, URL_MAX_BYTES = 1000 };

Status resolution_read(Transaction *txn, Arena *arena, uint32_t key, Record *record) {
    TRY(revisions_read(txn, arena, key, record));
    screen_shown(arena, record);
    return arena_status(arena);
}

Json resolution_summary(Arena *arena, const Record *record) {
    static const FieldId fields[] = {FIELD_SUMMARY, FIELD_DESCRIPTION, FIELD_ERROR_MESSAGE};
    Str text = STR("");
    for (size_t i = 0; text.len == 0 && i < COUNT_OF(fields); i++)
        text = str_trim(record_text(record, fields[i]));
    return json_string(utf8_shorten(arena, str_trim(str_cut(&text, '\n')), SUMMARY_MAX_BYTES));
}

// In the tracker's words, if it came from one.
static Str status_of(Arena *arena, const Record *record) {
    Str status = str_trim(json_text(record_custom(record, "status")));
    if (status.len) return utf8_shorten(arena, status, STATUS_MAX_BYTES);
    bool resolved = record_number(record, FIELD_RESOLVED_AT) > 0 ||
                    str_trim(record_text(record, FIELD_FIX_DESCRIPTION)).len;
    return resolved ? STR("resolved") : STR("");
}

// Before `url` was settled on, an import kept each tracker's own key.
static Str url_of(const Record *record) {
    for (Str keys = STR("html_url|web_url|permalink|url|URL|Url"); keys.len;) {
        Str url =
            str_trim(json_text(json_find(record->values[FIELD_CUSTOM_FIELDS], list_next(&keys))));
        if (starts_with_any(url, "https://|http://") && url.len <= URL_MAX_BYTES) return url;
    }
    return STR("");
}

static void add_text(Arena *arena, Json *shown, const char *key, Str text, bool omit_blank) {
    if (text.len || !omit_blank) json_set(arena, shown, key, json_string(text));
}

static Status add_releases(Call *call, Arena *arena, const PresentFix *fix, bool omit_blanks,
                           Json *shown) {
    SCRATCH(scratch, arena);
    Releases releases;
    TRY(releases_of(call->transaction, &scratch, fix, &releases));
    add_text(arena, shown, "fixed_in", releases_first(arena, &releases), omit_blanks);
    Inclusion inclusion = releases_include(&releases, call_text(call, "version"));
    if (inclusion) json_set(arena, shown, "in_your_version", json_bool(inclusion == INCLUSION_YES));
    return STATUS_OK;
}

static Status is_routine(void *transaction, Str sentence, bool *is) {
    // The second keeps well above the number of records whose sentences share a hash by chance.
    enum { FEWEST_RECORDS = 5, ONE_IN = 500 };
    Transaction *txn = transaction;
    Corpus corpus;
    size_t count = 0;
    TRY(reader_open(txn, &corpus));
    TRY(corpus_count_carriers(txn->arena, &corpus, sentence_facet(txn->arena, sentence), &count));
    *is = count >= FEWEST_RECORDS + corpus.live_count / ONE_IN;
    return STATUS_OK;
}

static void add_change(Arena *arena, const PresentFix *fix, Json *shown) {
    enum { SHOWN_FILES = 5, PATH_MAX_BYTES = 200 };
    Json changed = fix->record.values[FIELD_FILES_CHANGED];
    Json files = json_of(JSON_ARRAY);
    for (size_t i = 0; i < MIN(changed.members.len, SHOWN_FILES); i++)
        json_push(arena, &files,
                  json_string(utf8_shorten(arena, json_text(json_at(changed, i)), PATH_MAX_BYTES)));
    add_text(arena, shown, "repository", utf8_shorten(arena, fix->repository, PATH_MAX_BYTES),
             true);
    json_set(arena, shown, "files_changed", json_filled(files));
}

static void add_reverts(Arena *arena, const PresentFix *fix, Json *shown) {
    static const FieldId fields[] = {FIELD_FIX_DESCRIPTION, FIELD_PR_LINK, FIELD_PR_STATUS};
    for (size_t i = 0; i < fix->undone.len; i++) {
        const Undone *undone = &fix->undone.items[i];
        Str why = reverts_reason(arena, &undone->revert);
        tried_add(arena, record_text(&undone->change, FIELD_SUMMARY),
                  record_change_landed_at(&undone->revert), why.len ? why : STR("Reverted."),
                  shown);
    }
    // A full hit has these as they are stored.
    for (size_t i = 0; fix->is_reverted && i < COUNT_OF(fields); i++) {
        const char *key = record_fields[fields[i]].key.ptr;
        if (json_get(*shown, key).type)
            json_replace(arena, shown, key, json_string(record_text(&fix->record, fields[i])));
    }
    if (!fix->has_none) return;
    Str link = answer_fix_link(arena, &fix->undone.items[0].revert, &(QuotedAnswer){0});
    json_set(arena, shown, "reverted_by", json_string(link));
}

static Status add_outcome(Call *call, Arena *arena, const Record *stored, Str note,
                          bool omit_blanks, Json *shown) {
    Record present = reused_id_present(arena, stored);
    const Record *record = &present;
    PresentFix fix;
    QuoteOptions options = {
        .is_routine = is_routine, .context = call->transaction, .prepared = note};
    TRY(present_fix(call->transaction, arena, record, options, &fix));
    StrList originals = record_originals(arena, record);
    json_set(arena, shown, "answer", answer_json(arena, &fix.answer));
    add_reverts(arena, &fix, shown);
    json_set(arena, shown, "findings", conclusions_json(arena, &fix.record));
    add_text(arena, shown, "fix_link", fix.link, omit_blanks);
    answer_note_update(arena, shown);
    add_change(arena, &fix, shown);
    TRY(add_releases(call, arena, &fix, omit_blanks, shown));
    bool is_undone = fix.is_reverted && record_is_change(record);
    add_text(arena, shown, "status", is_undone ? STR("reverted") : status_of(arena, record),
             omit_blanks);
    add_text(arena, shown, "url", url_of(record), omit_blanks);
    add_text(arena, shown, "created_date",
             value_day(arena, record_number(record, FIELD_CREATED_AT)), omit_blanks);
    add_text(arena, shown, "resolution_date",
             value_day(arena, record_number(record, FIELD_RESOLVED_AT)), omit_blanks);
    if (!call_is_brief(call)) add_text(arena, shown, "markup", record_markup(record), true);
    if (standing_of_reporter(record) == STANDING_OUTSIDER)
        json_set(arena, shown, REPORTER_STANDING_KEY, standing_json(STANDING_OUTSIDER));
    if (reused_id_earlier_parts(stored).members.len) {
        json_set(arena, shown, EARLIER_FAILURE_KEY,
                 json_word("This id held another failure before. get_analysis still gives that "
                           "one's cause, fix and comments, which are no answer to this one."));
    }
    for (size_t i = 0; i < fix.answer.failed_count; i++)
        tried_add(arena, fix.answer.failed[i].text, fix.answer.failed[i].at,
                  fix.answer.failed[i].why, shown);
    if (originals.len) json_set(arena, shown, "duplicate_of", json_string(originals.items[0]));
    return arena_status(arena);
}

static void add_heading(Arena *arena, const Record *record, Json *shown) {
    json_set(arena, shown, "ticket_id", record->values[FIELD_TICKET_ID]);
    json_set(arena, shown, "summary", resolution_summary(arena, record));
    Record present = reused_id_present(arena, record);
    add_text(arena, shown, "verdict",
             utf8_shorten(arena, record_text(&present, FIELD_VERDICT), STATUS_MAX_BYTES), true);
}

Status resolution_add_outcome(Call *call, Arena *arena, const Record *record, bool omit_blanks,
                              Json *shown) {
    return add_outcome(call, arena, record, STR(""), omit_blanks, shown);
}

Status resolution_add_brief(Call *call, Arena *arena, const Record *record, Json *shown) {
    add_heading(arena, record, shown);
    return resolution_add_outcome(call, arena, record, true, shown);
}

Status resolution_add_hit(Call *call, Arena *arena, const Record *record, Str note, Json *shown) {
    if (call_is_brief(call)) add_heading(arena, record, shown);
    return add_outcome(call, arena, record, note, call_is_brief(call), shown);
}

void resolution_add_group(Arena *arena, size_t count, const Group *group, Json *shown) {
    json_set(arena, shown, "count", json_count(arena, count));
    json_set(arena, shown, "first_seen", json_string(value_day(arena, group->first_time)));
    json_set(arena, shown, "last_seen", json_string(value_day(arena, group->last_time)));
}

enum { NAMED_MEMBERS = 20 };

Status group_members_add_ids(Transaction *txn, Arena *arena, Places members, Json *shown) {
    Json ids = json_of(JSON_ARRAY);
    for (size_t i = 0; i < members.len; i++) {
        SCRATCH(scratch, arena);
        Record member;
        TRY(revisions_read_fields(txn, &scratch, members.items[i].key,
                                  (FieldId[]){FIELD_TICKET_ID, FIELD_COUNT}, &member));
        json_push(arena, &ids, json_string(str_copy(arena, record_text(&member, FIELD_TICKET_ID))));
    }
    json_set(arena, shown, "latest", ids);
    return STATUS_OK;
}

Status group_of_record(Transaction *txn, Arena *arena, const Record *record, Corpus *corpus,
                       Groups *groups, const Group **group) {
    DocumentList own = {0};
    *group = NULL;
    TRY(reader_open(txn, corpus));
    TRY(corpus_find_facet(arena, corpus, (Facet){FACET_ID, record_text(record, FIELD_TICKET_ID)},
                          &own));
    if (own.len == 0) return STATUS_OK;
    const char *live = NULL;
    uint32_t place = 0;
    TRY(corpus_select(arena, corpus, (Filter){0}, &live));
    TRY(groups_start(arena, corpus, live, groups));
    TRY(groups_find(groups, own.items[0], &place));
    *group = &groups->all.items[place];
    return STATUS_OK;
}

Status group_members_add(Transaction *txn, Arena *arena, const Record *record, Json *shown) {
    Corpus corpus;
    Groups groups;
    const Group *group = NULL;
    TRY(group_of_record(txn, arena, record, &corpus, &groups, &group));
    if (!group || group->count < 2) return STATUS_OK;
    Places latest = {0};
    Json described = json_of(JSON_OBJECT);
    TRY(recurring_latest(arena, &corpus, (Filter){0}, group, NAMED_MEMBERS, &latest,
                         &(Timeline){0}));
    resolution_add_group(arena, group->count, group, &described);
    TRY(group_members_add_ids(txn, arena, latest, &described));
    json_set(arena, shown, "group", described);
    return STATUS_OK;
}
