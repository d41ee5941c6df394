// kb/tools/hit.c: a record as the search tools show it.
#include "base/unicode.h"
#include "kb/record/git_change.h"
#include "kb/record/reused_id.h"
#include "kb/screening.h"
#include "kb/tools/fixes.h"
#include "kb/tools/resolution.h"
#include "kb/tools/tools.h"
#include "mcp/reply.h"
#include "search_tools/arguments.h"
#include "search_tools/reason.h"
#include "secrets/redact.h"

static Status show_full(Call *call, Arena *arena, const Record *record, Hit hit, Json *shown) {
    static const FieldId fields[] = {
        FIELD_RECORD_ID,   FIELD_TICKET_ID,       FIELD_SUMMARY,    FIELD_VERDICT,
        FIELD_DEFECT_TYPE, FIELD_COMPONENT,       FIELD_PRODUCT,    FIELD_ERROR_TYPE,
        FIELD_ERROR_CODE,  FIELD_AFFECTED_CLASS,  FIELD_CONFIDENCE, FIELD_PR_LINK,
        FIELD_PR_STATUS,   FIELD_FIX_DESCRIPTION, FIELD_ROOT_CAUSE, FIELD_COUNT};
    Record present = reused_id_present(arena, record);
    record_add_fields(arena, shown, &present, fields);
    TRY(resolution_add_hit(call, arena, record, hit.note, shown));
    json_set(arena, shown, "matched_terms", json_strings(arena, hit.words));
    return STATUS_OK;
}

static void add_group(Arena *arena, Hit hit, const Record *record, const Record *matched,
                      Json *shown) {
    if (hit.key != hit.matched_key && record_is_change(matched))
        json_set(arena, shown, "matched_change", matched->values[FIELD_TICKET_ID]);
    if (hit.group.count < 2) return;
    Json group = json_of(JSON_OBJECT);
    resolution_add_group(arena, hit.group.count, &hit.group, &group);
    json_set(arena, &group, "matched", matched->values[FIELD_TICKET_ID]);
    // The words that were shared are that member's, and may be missing from the record shown.
    if (!str_equal(record_text(matched, FIELD_SUMMARY), record_text(record, FIELD_SUMMARY))) {
        json_set(arena, &group, "matched_summary", resolution_summary(arena, matched));
    }
    json_set(arena, shown, "group", group);
}

// A query that holds a stored secret shares its words with the record.
static StrList without_secrets(Arena *arena, StrList words, const Record *record,
                               const Record *masked) {
    Str stored = unicode_lower(arena, record_to_stored(arena, record));
    Str shown = unicode_lower(arena, record_to_stored(arena, masked));
    StrList kept = {0};
    for (size_t i = 0; i < words.len; i++) {
        Str start = str_head(words.items[i], str_find(words.items[i], STR("…")));
        if (str_contains(shown, start) || !str_contains(stored, start))
            VEC_PUSH(arena, &kept, words.items[i]);
    }
    return kept;
}

// Of a record with a secret, it names only the `safe` words, and none that the query lacks.
static void add_reason(Arena *arena, Reason reason, const StrList *safe, Json *shown) {
    if (safe) {
        reason.shared = *safe;
        reason.own_only = STR("");
    }
    Str text = redact_text(arena, reason_text(arena, &reason), &(SecretKinds){0});
    json_set(arena, shown, "reason", json_string(text));
}

Status hit_show(Call *call, Hit hit, Json *shown) {
    SCRATCH(scratch, call->arena);
    Arena *arena = &scratch;
    *shown = json_of(JSON_OBJECT);
    Record stored;
    TRY(revisions_read(call->transaction, arena, hit.matched_key, &stored));
    Record matched = stored;
    bool has_secret = screen_shown(arena, &matched);
    if (has_secret) hit.words = without_secrets(arena, hit.words, &stored, &matched);
    Record record = matched;
    if (hit.key != hit.matched_key)
        TRY(resolution_read(call->transaction, arena, hit.key, &record));
    Fixes fixes;
    TRY(fixes_read(call, arena, &hit.group, hit.key, &record, &fixes));
    TRY(call_is_brief(call) ? resolution_add_hit(call, arena, &record, hit.note, shown)
                            : show_full(call, arena, &record, hit, shown));
    fixes_add(arena, &fixes, shown);
    json_set(arena, shown, "score", json_number(arena, hit.score));
    if (hit.reason) add_reason(arena, *hit.reason, has_secret ? &hit.words : NULL, shown);
    if (hit.features.same_signature) json_set(arena, shown, "same_signature", json_bool(true));
    json_set(arena, shown, "not_the_same", json_mark(hit.features.feedback == FEEDBACK_OTHER));
    add_group(arena, hit, &record, &matched, shown);
    *shown = reply_keep(call, arena, *shown);
    return arena_status(arena);
}
