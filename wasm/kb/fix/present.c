#include "kb/fix/present.h"

#include "base/date.h"
#include "base/number.h"
#include "kb/answer/answer_fields.h"
#include "kb/answer/cues.h"
#include "kb/fix/reverts.h"
#include "kb/index/reader.h"
#include "kb/record/git_change.h"
#include "kb/record/identity.h"
#include "kb/record/origin.h"
#include "kb/store/revisions.h"
#include "search/trace/slices.h"

static const FieldId change_fields[] = {FIELD_PR_LINK, FIELD_PR_STATUS, FIELD_COMMIT_HASH,
                                        FIELD_FILES_CHANGED};

static bool is_same(const Record *a, const Record *b) {
    return str_equal(record_text(a, FIELD_TICKET_ID), record_text(b, FIELD_TICKET_ID));
}

static void take_change(const Record *change, PresentFix *fix) {
    Json *values = fix->record.values;
    values[FIELD_COMMIT_HASH] = change->values[FIELD_COMMIT_HASH];
    if (!values[FIELD_FILES_CHANGED].type)
        values[FIELD_FILES_CHANGED] = change->values[FIELD_FILES_CHANGED];
}

// Whether it has more to say than "This was fixed by" and a link.
static bool tells_fix(const AnswerPassage *passage) {
    enum { MOST_WORDS = 12 };
    size_t words = 0;
    for (Str rest = passage->text; rest.len; words++) take_token(&rest);
    return passage->kind == KIND_FIX &&
           (words > MOST_WORDS || !cues_read(passage->text).change.len);
}

// The change's own words go first, and the ticket's keep what room is left.
static Status explain_by(const Record *change, Str text, Arena *arena, QuotedAnswer *answer) {
    if (text.len == 0) return STATUS_OK;
    QuotedAnswer own = *answer;
    answer->count = 1;
    answer->passages[0] = (AnswerPassage){
        .text = text, .from = record_text(change, FIELD_TICKET_ID), .kind = KIND_FIX};
    for (size_t i = 0;
         i < MIN(own.count, COUNT_OF(own.passages)) && answer->count < ANSWER_MAX_PASSAGES; i++) {
        if (own.passages[i].kind != KIND_LINK) answer->passages[answer->count++] = own.passages[i];
    }
    answer_fields_fit(arena, answer);
    return arena_status(arena);
}

static Status follow_link(const Record *change, Arena *arena, PresentFix *fix) {
    take_change(change, fix);
    for (size_t i = 0; i < fix->answer.count; i++) {
        if (tells_fix(&fix->answer.passages[i])) return STATUS_OK;
    }
    bool is_copied = json_equal(fix->record.values[FIELD_FIX_DESCRIPTION],
                                change->values[FIELD_FIX_DESCRIPTION]);
    return is_copied ? STATUS_OK
                     : explain_by(change, record_text(change, FIELD_FIX_DESCRIPTION), arena,
                                  &fix->answer);
}

// 0 for a passage of no comment, or of one without a date.
static double written_at(const Record *record, const AnswerPassage *passage) {
    Str from = passage->from;
    double number = 0;
    double seconds = 0;
    Json comments = record_comments(record);
    if (!take_text(&from, STR("comment ")) || !number_parse(from, &number) || number < 1 ||
        number > (double)comments.members.len)
        return 0;
    Str date = json_get(json_at(comments, (size_t)number - 1), "created").text;
    return date_parse(date, DATE_ORDER_UNKNOWN, &seconds) == DATE_READ ? seconds : 0;
}

// A person may have written another fix since. One who named the commit knew no better until its
// revert was imported.
static Status has_later_fix(Lookup lookup, const Record *record, const Record *revert, bool *has) {
    Origin origin;
    Revision imported = {.changed_at = record_change_landed_at(revert)};
    origin_read(lookup.arena, record->origin, &origin);
    if (origin_owner(&origin, STR("commit_hash")) == OWNER_WRITER ||
        origin_owner(&origin, STR("pr_link")) == OWNER_WRITER ||
        !(record->values[FIELD_COMMIT_HASH].type || record->values[FIELD_PR_LINK].type))
        TRY(revisions_find(lookup.txn, lookup.arena, record_text(revert, FIELD_TICKET_ID),
                           &imported));
    *has = origin_owner(&origin, STR("fix_description")) == OWNER_WRITER &&
           record_text(record, FIELD_FIX_DESCRIPTION).len &&
           origin.at[OWNER_WRITER] > imported.changed_at;
    return STATUS_OK;
}

static Status withdraw(Lookup lookup, Undone undone, PresentFix *fix) {
    Record *record = &fix->record;
    bool keeps_text = false;
    TRY(has_later_fix(lookup, record, &undone.revert, &keeps_text));
    if (record_is_change(record)) record->values[FIELD_DESCRIPTION] = json_of(JSON_ABSENT);
    for (size_t i = 0; i < COUNT_OF(change_fields); i++)
        record->values[change_fields[i]] = json_of(JSON_ABSENT);
    if (!keeps_text) record->values[FIELD_FIX_DESCRIPTION] = json_of(JSON_ABSENT);
    // It holds the findings of the tracker and the commit.
    record->origin = json_of(JSON_ABSENT);
    QuotedAnswer all;
    TRY(answer_quote(lookup.arena, record, &all));
    ChangeName told = change_name_read(lookup.arena, answer_fix_link(lookup.arena, record, &all));
    bool is_new_link = all.told_link.len && !change_has_name(&undone.change, told) &&
                       !change_has_name(&undone.revert, told);
    fix->answer = all;
    fix->answer.count = 0;
    fix->link = STR("");
    fix->has_none = !keeps_text;
    for (size_t i = 0; i < all.count; i++) {
        AnswerPassage passage = all.passages[i];
        bool is_later = written_at(record, &passage) > record_change_landed_at(&undone.revert) ||
                        str_is(passage.from, "fix_description");
        if (!is_later && (passage.kind == KIND_FIX || passage.kind == KIND_LINK)) continue;
        fix->answer.passages[fix->answer.count++] = passage;
        if (!is_later || !is_new_link || !str_contains(passage.text, all.told_link)) continue;
        fix->link = answer_fix_link(lookup.arena, record, &all);
        fix->has_none = false;
    }
    return STATUS_OK;
}

static Status replace_by(const Record *change, Arena *arena, PresentFix *fix) {
    take_change(change, fix);
    fix->record.values[FIELD_PR_LINK] = change->values[FIELD_PR_LINK];
    fix->record.values[FIELD_FIX_DESCRIPTION] = change->values[FIELD_FIX_DESCRIPTION];
    fix->link = answer_fix_link(arena, change, &(QuotedAnswer){0});
    fix->has_none = false;
    return explain_by(change, record_text(change, FIELD_FIX_DESCRIPTION), arena, &fix->answer);
}

// The other changes for its failure: those that name the ticket, and those with the same diff.
static Status find_others(Lookup lookup, const Record *record, const Record *own, Records *others) {
    if (!record_is_change(record))
        TRY(lookup_changes(lookup, (Facet){FACET_ORIGINAL, record_text(record, FIELD_TICKET_ID)},
                           others));
    uint64_t patch = record_is_change(own) ? record_identity(lookup.arena, own).fingerprint : 0;
    return patch ? lookup_changes_by_hash(lookup, FACET_FINGERPRINT, patch, others) : STATUS_OK;
}

static Status note_if_undone(Lookup lookup, const Record *change, PresentFix *fix, bool *stands) {
    Undone undone = {.change = *change};
    TRY(reverts_find_standing(lookup, change, &undone.revert));
    *stands = !record_is_change(&undone.revert);
    if (!*stands) VEC_PUSH(lookup.arena, &fix->undone, undone);
    return arena_status(lookup.arena);
}

static Status follow_changes(Lookup lookup, const Record *record, const Record *own,
                             PresentFix *fix) {
    bool stands = true;
    if (record_is_change(own)) TRY(note_if_undone(lookup, own, fix, &stands));
    fix->is_reverted = !stands;
    double reverted_at = stands ? 0 : record_change_landed_at(&fix->undone.items[0].revert);
    Records others = {0};
    Record successor = {0};
    TRY(find_others(lookup, record, own, &others));
    for (size_t i = 0; i < others.len; i++) {
        const Record *other = &others.items[i];
        if (is_same(other, own) || record_change_is_revert(other)) continue;
        TRY(note_if_undone(lookup, other, fix, &stands));
        double at = record_change_landed_at(other);
        bool is_twin =
            json_equal(record_change_part(other, "patch_id"), record_change_part(own, "patch_id"));
        if (stands && (at >= reverted_at || (record_change_is_fix(other) && !is_twin)) &&
            at >= record_change_landed_at(&successor))
            successor = *other;
    }
    if (!fix->is_reverted)
        return record_is_change(own) && own != record ? follow_link(own, lookup.arena, fix)
                                                      : STATUS_OK;
    TRY(withdraw(lookup, fix->undone.items[0], fix));
    if (!fix->has_none) return STATUS_OK;
    if (record_is_change(&successor)) return replace_by(&successor, lookup.arena, fix);
    // What fixed nothing can only be the cause of a failure, and its revert the cure.
    if (own != record || record_change_is_fix(own)) return STATUS_OK;
    const Record *revert = &fix->undone.items[0].revert;
    return explain_by(revert, reverts_reason(lookup.arena, revert), lookup.arena, &fix->answer);
}

// An issue of GitHub or GitLab has it in its id.
static Str repository_of(const Record *record, const Record *change) {
    if (record_is_change(change)) return record_change_repository(change);
    Str place = before_last(record_text(record, FIELD_TICKET_ID), "#");
    return str_contains(place, STR("/")) ? place : STR("");
}

Status present_fix(Transaction *txn, Arena *arena, const Record *record, QuoteOptions options,
                   PresentFix *fix) {
    *fix = (PresentFix){.record = *record, .repository = repository_of(record, record)};
    TRY(answer_quote_with(arena, record, options, &fix->answer));
    fix->link = answer_fix_link(arena, record, &fix->answer);
    if (fix->link.len == 0) return STATUS_OK;
    Corpus corpus;
    TRY(reader_open(txn, &corpus));
    Lookup lookup = {txn, arena, &corpus};
    if (record_is_change(record)) return follow_changes(lookup, record, record, fix);
    Record own;
    TRY(lookup_named(lookup, change_name_read(arena, fix->link), &own));
    if (!record_is_change(&own))
        TRY(lookup_named(lookup, change_name_read(arena, record_text(record, FIELD_COMMIT_HASH)),
                         &own));
    fix->repository = repository_of(record, &own);
    return follow_changes(lookup, record, &own, fix);
}
