#include "kb/merge/revert_line.h"

#include "base/unicode.h"
#include "kb/fix/lookup.h"
#include "kb/record/git_change.h"

// A shorter subject, such as "Fix the tests", may be many a change's.
enum { MOST_REVERTED = 20, LEAST_SUBJECT_BYTES = 20 };

typedef struct {
    Arena *arena;
    ImportLine *line;
    Json undone;
    bool is_found;
} Reverting;

static bool lists(Json list, Str text) {
    for (size_t i = 0; i < list.members.len; i++) {
        if (str_equal_blind(json_text(json_at(list, i)), text)) return true;
    }
    return false;
}

static void spare_tickets(Reverting *reverting, const Record *undone) {
    Json named = json_get(reverting->line->note, "fixes");
    Json others = json_of(JSON_ARRAY);
    for (size_t i = 0; i < named.members.len; i++) {
        if (!lists(undone->values[FIELD_RELATED_TICKETS], json_text(json_at(named, i))))
            json_push(reverting->arena, &others, json_at(named, i));
    }
    json_replace(reverting->arena, &reverting->line->note, "fixes", others);
}

static void add_undone(Reverting *reverting, const Record *undone, ChangeName name) {
    const Record *revert = reverting->line->record;
    Str id = record_text(undone, FIELD_TICKET_ID);
    if (id.len == 0 || str_equal(id, reverting->line->ticket_id)) return;
    reverting->is_found = true;
    // A pull request outlives the revert of a side issue among its commits.
    Str subject = unicode_lower(reverting->arena, record_text(revert, FIELD_SUMMARY));
    if (change_place_of(undone, name.hash) < MAX(record_change_own_count(undone), 1) - 1 &&
        !str_starts_with(record_text(undone, FIELD_COMMIT_HASH), name.hash) &&
        !str_contains(subject, STR("fix")))
        return;
    json_push(reverting->arena, &reverting->undone,
              JSON_OBJECT_OF(reverting->arena, {"id", json_string(id)},
                             {"commit", json_filled(json_string(name.hash))}));
    spare_tickets(reverting, undone);
}

Status revert_line_resolve(Import *import, ImportLine *line, Str *original) {
    Arena *arena = import->txn->arena;
    Lookup lookup = {import->txn, arena, &import->corpus};
    Reverting reverting = {arena, line, json_of(JSON_ARRAY), false};
    Json names = json_get(line->note, "reverts");
    Record undone;
    for (size_t i = 0; i < MIN(names.members.len, MOST_REVERTED); i++) {
        ChangeName name = change_name_read(arena, json_text(json_at(names, i)));
        // It may undo a commit of its own pull request.
        if (change_has_name(line->record, name)) {
            reverting.is_found = true;
            continue;
        }
        TRY(lookup_named(lookup, name, &undone));
        add_undone(&reverting, &undone, name);
    }
    // The hash is lost if the commit was rebased or squashed.
    ChangeName quoted = {.repository = record_change_repository(line->record),
                         .subject = json_text_at(line->note, "reverts_subject")};
    if (!reverting.is_found && quoted.subject.len >= LEAST_SUBJECT_BYTES) {
        TRY(lookup_named(lookup, quoted, &undone));
        if (record_number(&undone, FIELD_CREATED_AT) <=
            record_number(line->record, FIELD_CREATED_AT))
            add_undone(&reverting, &undone, quoted);
    }
    Json first = json_get(json_at(reverting.undone, 0), "id");
    bool only_undoes = starts_with_any(record_text(line->record, FIELD_SUMMARY), "Reapply \"") ||
                       record_change_is_revert(line->record);
    *original = only_undoes ? json_text(first) : STR("");
    if (!first.type) return STATUS_OK;
    Json git = record_custom(line->record, CHANGE_KEY);
    json_replace(arena, &git, "reverts", reverting.undone);
    record_set_custom(arena, line->record, CHANGE_KEY, git);
    if (only_undoes) line->record->values[FIELD_FIX_TYPE] = json_word("revert");
    return arena_status(arena);
}
