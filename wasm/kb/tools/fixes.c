#include "kb/tools/fixes.h"

#include "base/date.h"
#include "base/sort.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "kb/answer/answer.h"
#include "kb/answer/quoted_answer.h"
#include "kb/answer/tried.h"
#include "kb/record/reused_id.h"
#include "kb/tools/resolution.h"
#include "search/text/likeness.h"

enum { FAILURES_TO_GIVE_UP = 3, LEAD_OF_PROVEN = 2, NOTE_MAX_BYTES = 300 };

static Str text_of(Json passage) { return json_text_at(passage, "text"); }

// An answer cuts its passages to fit, so one text may come at several lengths.
static bool is_same_text(Str a, Str b) {
    enum { LEAST_CUT_BYTES = ANSWER_MAX_CHARACTERS / ANSWER_MAX_PASSAGES / 3 };
    size_t common = MIN(a.len, b.len);
    if (common == 0 || (a.len != b.len && common < LEAST_CUT_BYTES)) return false;
    return str_equal_blind(str_head(a, common), str_head(b, common));
}

static TrackRecord track_of(Reports reports, Str fix) {
    TrackRecord track = {0};
    for (size_t i = 0; i < reports.len; i++) {
        const Report *report = &reports.items[i];
        if (!is_same_text(report->fix, fix) && report->fix.len + fix.len > 0) continue;
        if (report->kind == REPORT_DID_NOT_WORK) {
            track.failed += report->earlier + 1;
            track.failed_since++;
        } else if (report->kind == REPORT_WORKED) {
            track = (TrackRecord){track.worked + report->earlier + 1, track.failed, 0, report->at,
                                  report->note};
        }
    }
    return track;
}

static bool is_given_up(TrackRecord track) {
    return track.failed_since >= FAILURES_TO_GIVE_UP ||
           (track.failed_since > 0 && track.failed > track.worked);
}

static bool is_proven(TrackRecord track) { return track.worked >= track.failed + LEAD_OF_PROVEN; }

static bool is_of_kind(Json passage, const char *kinds) {
    return equals_any(json_text_at(passage, "kind"), kinds);
}

// A link counts only where nothing else tells what to do, since it is as a rule the same fix.
static void find_fix(Reports reports, FixHolder *holder) {
    const char *kinds = "link";
    for (size_t i = 0; i < holder->answer.members.len; i++) {
        if (is_of_kind(json_at(holder->answer, i), "workaround|fix")) kinds = "workaround|fix";
    }
    for (size_t i = 0; i < holder->answer.members.len; i++) {
        Json passage = json_at(holder->answer, i);
        TrackRecord track = track_of(reports, text_of(passage));
        if (!is_of_kind(passage, kinds) || is_given_up(track)) continue;
        if (holder->fix.type && track.worked_at <= holder->track.worked_at) continue;
        holder->fix = passage;
        holder->track = track;
    }
}

static double created_at(const FixHolder *holder) {
    return record_number(&holder->record, FIELD_CREATED_AT);
}

// Whether `later` does little that `earlier` does not, as "Restarted the pods again".
static bool repeats(Arena *arena, Str earlier, Str later) {
    WordSet old = word_set_of(arena, earlier), new = word_set_of(arena, later);
    return 3 * hashes_shared(old.words, new.words) >= 2 * new.words.len &&
           !numbers_differ(old, new);
}

// A duplicate is often closed with a pointer to its original, which is no fix of its own.
static bool states_own_fix(Arena *arena, const FixHolder *holder, const FixHolder *other) {
    Str fix = unicode_lower(arena, text_of(holder->fix));
    Str other_id = unicode_lower(arena, record_text(&other->record, FIELD_TICKET_ID));
    bool points = starts_with_any(fix, "same |the same |as before|see |dup") ||
                  contains_any(fix, "as duplicate|a duplicate|duplicate of");
    for (Str rest = fix; rest.len && other_id.len > 2 && !points;)
        points = str_starts_with(str_cut(&rest, ' '), other_id);
    return !points && str_is(json_text_at(holder->fix, "from"), "fix_description") &&
           !is_of_kind(holder->fix, "link");
}

static bool states_other_fix(Arena *arena, const FixHolder *holder, const FixHolder *other) {
    return states_own_fix(arena, holder, other) &&
           !repeats(arena, text_of(other->fix), text_of(holder->fix));
}

// When its fix was last known to be in place.
static double held_at(const FixHolder *holder) {
    double resolved_at = record_number(&holder->record, FIELD_RESOLVED_AT);
    return MAX(MAX(created_at(holder), resolved_at), holder->track.worked_at);
}

// The fix that last held leads, but one that nobody has tried displaces none that is proven.
static bool leads(Arena *arena, const FixHolder *a, const FixHolder *b) {
    if (!a->fix.type || json_flag_at(a->fix, "outsider")) return a->track.worked && !b->fix.type;
    if (!b->fix.type) return a->track.worked || states_other_fix(arena, a, b);
    if (a->track.worked && b->track.worked) return a->track.worked_at > b->track.worked_at;
    if (a->track.worked) return is_proven(a->track) || a->track.worked_at > created_at(b);
    return !is_proven(b->track) && created_at(a) >= held_at(b) && states_other_fix(arena, a, b);
}

static int oldest_first(const void *left, const void *right) {
    return ORDER(((const Report *)left)->at, ((const Report *)right)->at);
}

static Status read_answer(Call *call, Arena *arena, Reports reports, FixHolder *holder) {
    Json outcome = json_of(JSON_OBJECT);
    TRY(resolution_add_outcome(call, arena, &holder->record, true, &outcome));
    holder->answer = json_get(outcome, "answer");
    Json link = json_get(outcome, "fix_link");
    if (link.type)
        json_push(arena, &holder->answer,
                  JSON_OBJECT_OF(arena, {"kind", json_word("link")}, {"text", link},
                                 {"from", json_word("fix_link")}));
    find_fix(reports, holder);
    return STATUS_OK;
}

Status fixes_read(Call *call, Arena *arena, const Group *group, uint32_t key, Record *shown,
                  Fixes *fixes) {
    *fixes = (Fixes){.holders = {{.key = key, .record = *shown}}, .count = 1};
    for (size_t i = 0; group && i < GROUP_OTHER_FIXES && group->other_fixes[i]; i++) {
        FixHolder *holder = &fixes->holders[fixes->count++];
        holder->key = group->other_fixes[i];
        TRY(resolution_read(call->transaction, arena, holder->key, &holder->record));
    }
    for (size_t i = 0; i < fixes->count; i++) {
        Record present = reused_id_present(arena, &fixes->holders[i].record);
        reports_read(arena, &present, &fixes->reports);
    }
    Reports reports = fixes->reports;
    if (fixes->count == 1 && reports.len == 0) return arena_status(arena);
    sort_items(arena, reports.items, reports.len, sizeof *reports.items, oldest_first);
    for (size_t i = 0; i < fixes->count; i++) {
        FixHolder holder = fixes->holders[i];
        TRY(read_answer(call, arena, reports, &holder));
        size_t place = i && leads(arena, &holder, &fixes->holders[0]) ? 0 : i;
        fixes->holders[i] = fixes->holders[place];
        fixes->holders[place] = holder;
    }
    *shown = fixes->holders[0].record;
    return arena_status(arena);
}

Status fixes_focus(Call *call, Arena *arena, uint32_t key, Fixes *fixes) {
    size_t place = 0;
    while (place < fixes->count && fixes->holders[place].key != key) place++;
    FixHolder *holder = &fixes->holders[place];
    if (place == fixes->count) {
        fixes->count++;
        holder->key = key;
        TRY(resolution_read(call->transaction, arena, key, &holder->record));
    }
    for (size_t i = 0; i < fixes->count; i++) {
        if (!fixes->holders[i].answer.type)
            TRY(read_answer(call, arena, fixes->reports, &fixes->holders[i]));
    }
    bool tells_fix = false;
    for (size_t i = 0; i < holder->answer.members.len; i++)
        tells_fix |= is_of_kind(json_at(holder->answer, i), "workaround|fix");
    FixHolder focused = *holder;
    if (tells_fix || fixes->holders[0].answer.members.len == 0) {
        *holder = fixes->holders[0];
        fixes->holders[0] = focused;
    }
    return arena_status(arena);
}

static Json quoted_from(Arena *arena, const FixHolder *holder, Json passage) {
    Json quoted = json_copy(arena, passage);
    json_replace(
        arena, &quoted, "from",
        json_string(str_format(arena, "%.*s of %.*s", STR_ARG(json_text_at(passage, "from")),
                               STR_ARG(record_text(&holder->record, FIELD_TICKET_ID)))));
    return quoted;
}

static bool is_quoted(Arena *arena, Json answer, Str text) {
    for (size_t i = 0; i < answer.members.len; i++) {
        if (repeats(arena, text_of(json_at(answer, i)), text)) return true;
    }
    return false;
}

// A fix that was on record when the failure came back, and needed another, did not hold.
static void add_other_fix(Arena *arena, const FixHolder *first, const FixHolder *other,
                          Json *answer, Json *shown) {
    Str fix = text_of(other->fix);
    if (!fix.len || !(other->track.worked || states_own_fix(arena, other, first))) return;
    bool came_back = held_at(other) <= created_at(first);
    if (came_back && !is_proven(other->track)) {
        if (!first->fix.type || repeats(arena, fix, text_of(first->fix))) return;
        Str day = date_day(arena, MIN(created_at(first), DATE_LATEST));
        tried_add(arena, fix, held_at(other),
                  str_format(arena, "The failure came back on %.*s, and needed another fix.",
                             STR_ARG(day)),
                  shown);
    } else if (answer->members.len < ANSWER_MAX_PASSAGES && !is_quoted(arena, *answer, fix)) {
        json_push(arena, answer, quoted_from(arena, other, other->fix));
    }
}

// A recurrence seldom tells the cause again.
static void add_other_cause(Arena *arena, const FixHolder *other, Json *answer) {
    for (size_t i = 0; i < answer->members.len; i++) {
        if (is_of_kind(json_at(*answer, i), "cause")) return;
    }
    for (size_t i = 0; i < other->answer.members.len; i++) {
        Json passage = json_at(other->answer, i);
        if (str_is(json_text_at(passage, "from"), "root_cause") &&
            answer->members.len < ANSWER_MAX_PASSAGES)
            json_push(arena, answer, quoted_from(arena, other, passage));
    }
}

static void add_counts(Arena *arena, const Fixes *fixes, Json *shown) {
    const FixHolder *first = &fixes->holders[0];
    TrackRecord track = track_of(fixes->reports, fixes_reported(first));
    if (track.worked + track.failed == 0) return;
    Str note = utf8_shorten(arena, track.note, NOTE_MAX_BYTES);
    json_set(arena, shown, "outcomes",
             JSON_OBJECT_OF(arena, {"worked", json_count(arena, track.worked)},
                            {"did_not_work", json_count(arena, track.failed)},
                            {"note", json_filled(json_string(note))}));
}

void fixes_add(Arena *arena, const Fixes *fixes, Json *shown) {
    Reports reports = fixes->reports;
    const FixHolder *first = &fixes->holders[0];
    if (fixes->count == 1 && reports.len == 0) return;
    Json quoted = json_get(*shown, "answer");
    Json answer = json_of(JSON_ARRAY);
    bool fix_leads = first->track.worked && !is_of_kind(first->fix, "link");
    if (fix_leads) json_push(arena, &answer, first->fix);
    for (size_t i = 0; i < quoted.members.len; i++) {
        Json passage = json_at(quoted, i);
        bool has_failed = is_of_kind(passage, "workaround|fix|link") &&
                          is_given_up(track_of(reports, text_of(passage)));
        if (!has_failed && !(fix_leads && json_equal(passage, first->fix)))
            json_push(arena, &answer, passage);
    }
    Json failed = json_of(JSON_OBJECT);
    for (size_t i = reports.len; i-- > 0;) {
        const Report *report = &reports.items[i];
        if (report->kind != REPORT_DID_NOT_WORK) continue;
        Str why = report->note;
        for (size_t j = i; !why.len && j-- > 0;) {
            const Report *older = &reports.items[j];
            if (older->kind == report->kind && is_same_text(older->fix, report->fix))
                why = older->note;
        }
        tried_add(arena, report->fix.len ? report->fix : report->note, report->at,
                  report->fix.len ? why : STR(""), &failed);
    }
    for (size_t i = 1; i < fixes->count; i++)
        add_other_fix(arena, first, &fixes->holders[i], &answer, &failed);
    tried_put_first(arena, failed, shown);
    for (size_t i = 1; i < fixes->count; i++) add_other_cause(arena, &fixes->holders[i], &answer);
    json_replace(arena, shown, "answer", answer);
    answer_note_update(arena, shown);
    add_counts(arena, fixes, shown);
}

bool fixes_are_usable(const Fixes *fixes) {
    const FixHolder *first = &fixes->holders[0];
    for (size_t i = 1; i < fixes->count; i++) {
        if (fixes->holders[i].track.worked) return true;
    }
    return first->fix.type || (is_of_kind(json_at(first->answer, 0), "explanation") &&
                               !is_given_up(track_of(fixes->reports, fixes_reported(first))));
}

Str fixes_reported(const FixHolder *holder) {
    return text_of(holder->fix.type ? holder->fix : json_at(holder->answer, 0));
}

bool fixes_holds(const FixHolder *holder, Str text) {
    for (size_t i = 0; i < holder->answer.members.len; i++) {
        if (is_same_text(text_of(json_at(holder->answer, i)), text)) return true;
    }
    return false;
}
