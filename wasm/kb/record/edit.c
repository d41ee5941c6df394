#include "kb/record/edit.h"

#include "base/strset.h"
#include "base/utf8.h"
#include "kb/record/value.h"

enum { SHOWN_BYTES = 80 };

static Str complaint(Arena *arena, FieldId field, Str wanted) {
    if (wanted.len == 0) return wanted;
    return str_format(arena, "%.*s must be %.*s", STR_ARG(record_fields[field].key),
                      STR_ARG(wanted));
}

static bool is_settable(FieldId field, EditMode mode) {
    if (field == FIELD_COUNT || field_is_servers(field)) return false;
    return mode == EDIT_STORE || (field != FIELD_TICKET_ID && field != FIELD_CREATED_AT);
}

static void check_verdict(Arena *arena, Edit *edit) {
    Str verdict = record_text(&edit->changes, FIELD_VERDICT);
    if (verdict.len == 0 || equals_any(verdict, VERDICTS("|"))) return;
    Str shown = utf8_shorten(arena, verdict, SHOWN_BYTES);
    VEC_PUSH(arena, &edit->warnings,
             str_format(arena, "verdict \"%.*s\" was kept, but is not one of: " VERDICTS(" "),
                        STR_ARG(shown)));
}

Str edit_read(Arena *arena, Json sent, EditMode mode, Edit *edit) {
    *edit = (Edit){.mode = mode};
    for (size_t i = 0; i < sent.members.len; i++) {
        Str key = sent.members.items[i].key;
        FieldId field = field_named(key);
        if (!is_settable(field, mode)) {
            VEC_PUSH(arena, &edit->ignored, utf8_shorten(arena, key, SHOWN_BYTES));
            continue;
        }
        Json value = {0};
        Str wanted = value_read(arena, field, json_at(sent, i), &value);
        if (wanted.len) return complaint(arena, field, wanted);
        if (value.type == JSON_NULL && mode == EDIT_STORE) continue;
        edit->changes.values[field] = value;
        VEC_PUSH(arena, &edit->applied, key);
    }
    check_verdict(arena, edit);
    return STR("");
}

static Json merge_keys(Arena *arena, Json before, Json changes, EditMode mode) {
    StrSet changed = {.arena = arena};
    StrSet known = {.arena = arena};
    for (size_t i = 0; i < changes.members.len; i++)
        strset_add(&changed, changes.members.items[i].key);
    Json merged = json_of(JSON_OBJECT);
    for (size_t i = 0; i < before.members.len; i++) {
        JsonMember old = before.members.items[i];
        Json value = json_at(changes, strset_find(&changed, old.key));
        strset_add(&known, old.key);
        if (value.type == JSON_NULL && mode == EDIT_UPDATE) continue;
        json_add(arena, &merged, old.key, json_is_nothing(value) ? old.value : value);
    }
    for (size_t i = 0; i < changes.members.len; i++) {
        JsonMember added = changes.members.items[i];
        if (added.value.type == JSON_NULL && mode == EDIT_UPDATE) continue;
        if (strset_find(&known, added.key) != STRSET_ABSENT) continue;
        json_add(arena, &merged, added.key, added.value);
    }
    return merged;
}

// A ticket with several components lists them all, and is found under each.
static void replace_component(Arena *arena, Json component, Record *record) {
    Json listed = record_custom(record, "components"), kept = json_of(JSON_ARRAY);
    Str old = record_text(record, FIELD_COMPONENT), name = json_text(component);
    if (listed.type != JSON_ARRAY || !component.type || str_equal(old, name)) return;
    if (name.len) json_push(arena, &kept, component);
    for (size_t i = 0; i < listed.members.len; i++) {
        Str other = json_text(json_at(listed, i));
        if (!other.len || !(str_equal_blind(other, old) || str_equal_blind(other, name)))
            json_push(arena, &kept, json_at(listed, i));
    }
    record_set_custom(arena, record, "components", kept);
}

Str edit_apply(Arena *arena, const Edit *edit, Record *record) {
    if (edit->mode == EDIT_UPDATE)
        replace_component(arena, edit->changes.values[FIELD_COMPONENT], record);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        Json value = edit->changes.values[field];
        Json *held = &record->values[field];
        if (value.type == JSON_ABSENT || (field == FIELD_TICKET_ID && held->text.len)) continue;
        if (value.type == JSON_OBJECT) {
            Str wanted =
                value_read(arena, field, merge_keys(arena, *held, value, edit->mode), &value);
            if (wanted.len) return complaint(arena, field, wanted);
        }
        *held = value.type == JSON_NULL ? json_of(JSON_ABSENT) : value;
    }
    return STR("");
}
