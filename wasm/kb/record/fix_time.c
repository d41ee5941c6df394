#include "kb/record/fix_time.h"

#include "kb/record/value.h"

static bool has(const Record *record, FieldId field) {
    return str_trim(record_text(record, field)).len > 0;
}

bool record_is_fixed(const Record *record) {
    Str verdict = str_trim(record_text(record, FIELD_VERDICT));
    if (equals_any_blind(verdict, "wontfix|needs_info|not_a_bug")) return false;
    if (equals_any_blind(verdict, FIXED_VERDICTS) || has(record, FIELD_FIX_DESCRIPTION))
        return true;
    if (equals_any_blind(verdict, "duplicate|user_error")) return false;
    return verdict.len || record_number(record, FIELD_RESOLVED_AT) > 0;
}

double record_fix_time(const Record *record) {
    double resolved = record_number(record, FIELD_RESOLVED_AT);
    double kept = json_value_at(record->origin, FIXED_AT_KEY);
    return resolved > 0 ? resolved : kept > 0 ? kept : record_number(record, FIELD_UPDATED_AT);
}

void record_keep_fix_time(Arena *arena, const Record *before, Record *after) {
    if (!after->origin.type) return;
    after->origin = json_without(arena, after->origin, FIXED_AT_KEY);
    if (record_number(after, FIELD_RESOLVED_AT) > 0 || !record_is_fixed(before) ||
        !record_is_fixed(after))
        return;
    json_set(arena, &after->origin, FIXED_AT_KEY, value_decimal(arena, record_fix_time(before)));
}
