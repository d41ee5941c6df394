#include "kb/fix/reverts.h"

#include "base/buf.h"
#include "kb/record/git_change.h"
#include "search/trace/slices.h"

// Imported lines can tie records into any knot.
enum { MOST_FOLLOWED = 24 };

// A backport may be taken back on its own branch.
static bool undoes_whole(const Record *revert, const Record *change) {
    Json undone = record_change_part(revert, "reverts");
    for (size_t i = 0; i < undone.members.len; i++) {
        Json named = json_at(undone, i);
        size_t place = change_place_of(change, json_text_at(named, "commit"));
        if (json_equal(json_get(named, "id"), change->values[FIELD_TICKET_ID]) &&
            (place == SIZE_MAX || place < record_change_own_count(change)))
            return true;
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): `budget` bounds it.
static Status find_standing(Lookup lookup, const Record *change, size_t *budget, Record *revert) {
    Str id = record_text(change, FIELD_TICKET_ID);
    Records reverts = {0};
    Record latest = {0};
    bool is_undone = false;
    TRY(lookup_changes(lookup, change_reverts_facet(lookup.arena, id), &reverts));
    for (size_t i = 0; i < reverts.len && *budget > 0; i++) {
        Record counter;
        --*budget;
        TRY(find_standing(lookup, &reverts.items[i], budget, &counter));
        if (record_is_change(&counter)) continue;
        is_undone |= undoes_whole(&reverts.items[i], change);
        if (record_change_landed_at(&reverts.items[i]) >= record_change_landed_at(&latest))
            latest = reverts.items[i];
    }
    bool is_picked_again = record_change_part(change, "copies").type &&
                           record_change_landed_at(change) > record_change_landed_at(&latest);
    *revert = is_undone && !is_picked_again ? latest : (Record){0};
    return STATUS_OK;
}

Status reverts_find_standing(Lookup lookup, const Record *change, Record *revert) {
    return find_standing(lookup, change, &(size_t){MOST_FOLLOWED}, revert);
}

// Takes "This reverts commit 9d1c07e", "Reverts acme/shop#12" or the like from the start of a line.
static bool take_named(Arena *arena, Str *line) {
    Str rest = *line;
    take_text(&rest, STR("This "));
    if (!equals_any_blind(take_token(&rest), "revert|reverts")) return false;
    take_text(&rest, STR("commit "));
    Str name = before_first(rest, " ,;");
    while (ends_with_any(name, ".|:")) name.len--;
    if (change_name_is_empty(change_name_read(arena, name))) return false;
    *line = str_skip(rest, name.len);
    return true;
}

static Str without_formula(Arena *arena, Str line) {
    if (starts_with_any(line, "Revert \"|Reapply \"|* Revert \"")) {
        line = str_trim(after_last(line, "\""));
        if (str_starts_with(line, STR("(#"))) line = after_text(line, STR(")"));
    } else if (take_text(&line, STR("changes made to "))) {
        take_hex_digits(&line);
    } else if (take_named(arena, &line)) {
        take_text(&line, STR(", reversing"));
    } else {
        return line;
    }
    while (line.len && ascii_is_one_of(line.ptr[0], " .,:-")) line = str_skip(line, 1);
    return line;
}

Str reverts_reason(Arena *arena, const Record *revert) {
    Buf reason = {.arena = arena};
    Str subject = without_formula(arena, record_text(revert, FIELD_SUMMARY));
    Str changelog = json_text(record_change_part(revert, "changelog"));
    buf_put(&reason, subject.len ? subject : changelog);
    const char *separator = ": ";
    for (Str body = record_text(revert, FIELD_DESCRIPTION); body.len;) {
        Str line = without_formula(arena, str_trim(str_cut(&body, '\n')));
        buf_join(&reason, separator, line);
        if (line.len) separator = " ";
    }
    return reason.len ? str_format(arena, "Reverted: %.*s", STR_ARG(buf_str(&reason))) : STR("");
}
