#include "kb/record/origin.h"

#include "kb/record/fix_time.h"
#include "kb/record/reused_id.h"
#include "kb/record/value.h"

static const struct {
    const char *parts, *at, *findings;
} keys[OWNER_COUNT] = {
    [OWNER_TRACKER] = {"", "tracker_at", "tracker_said"},
    [OWNER_COMMIT] = {"commit", "commit_at", "commit_said"},
    [OWNER_UNKNOWN] = {"unknown", "unknown_at", ""},
    [OWNER_WRITER] = {"written", "written_at", ""},
};

Owner origin_owner(const Origin *origin, Str part) {
    uint32_t place = strset_find(&origin->names, part);
    return place < origin->owners.len ? origin->owners.items[place] : OWNER_TRACKER;
}

void origin_give(Origin *origin, Str part, Owner owner) {
    if (origin_owner(origin, part) == owner) return;
    uint32_t place = strset_add(&origin->names, part);
    if (place == origin->owners.len) VEC_PUSH(origin->names.arena, &origin->owners, owner);
    if (place < origin->owners.len) origin->owners.items[place] = owner;
}

bool origin_keep_finding(Origin *origin, Owner owner, Str part, Json value) {
    Json before = origin->findings_by_owner[owner];
    if (!part_is_finding(part) || json_equal(json_find(before, part), value)) return false;
    origin->findings_by_owner[owner] = json_of(JSON_OBJECT);
    for (Str rest = STR(FINDINGS); rest.len;) {
        Str name = list_next(&rest);
        json_add(origin->names.arena, &origin->findings_by_owner[owner], name,
                 str_equal(name, part) ? value : json_find(before, name));
    }
    return true;
}

static bool is_absent_or(Json value, JsonType type) { return !value.type || value.type == type; }

static bool read_owner(Json stored, Owner owner, Origin *origin) {
    Json at = json_get(stored, keys[owner].at);
    Json parts = json_get(stored, keys[owner].parts);
    Json findings = json_get(stored, keys[owner].findings);
    origin->at[owner] = json_value(at);
    bool sound = is_absent_or(at, JSON_NUMBER) && is_absent_or(parts, JSON_ARRAY) &&
                 is_absent_or(findings, JSON_OBJECT);
    for (size_t i = 0; sound && i < parts.members.len; i++) {
        Str part = json_text(json_at(parts, i));
        sound = part_exists(part);
        if (sound) origin_give(origin, part, owner);
    }
    for (size_t i = 0; sound && owner_is_external(owner) && i < findings.members.len; i++) {
        JsonMember finding = findings.members.items[i];
        sound = part_is_finding(finding.key) && finding.value.type == JSON_STRING;
        if (sound) origin_keep_finding(origin, owner, finding.key, finding.value);
    }
    return sound;
}

bool origin_read(Arena *arena, Json stored, Origin *origin) {
    *origin = (Origin){.names = {.arena = arena},
                       .has_tracker = json_get(stored, keys[OWNER_TRACKER].at).type != JSON_ABSENT,
                       .earlier_failure = json_get(stored, EARLIER_FAILURE_KEY),
                       .fixed_at = json_value_at(stored, FIXED_AT_KEY),
                       .commit = json_text_at(stored, "commit_hash"),
                       .source = json_get(stored, "source"),
                       .resolved_later = json_flag_at(stored, "resolved_later")};
    bool sound = is_absent_or(stored, JSON_OBJECT);
    for (Owner owner = 0; owner < OWNER_COUNT; owner++) sound &= read_owner(stored, owner, origin);
    return sound;
}

Json origin_write(Arena *arena, const Origin *origin) {
    Json stored = json_of(JSON_OBJECT);
    for (Owner owner = 0; owner < OWNER_COUNT; owner++) {
        Json parts = json_of(JSON_ARRAY);
        for (size_t i = 0; owner != OWNER_TRACKER && i < origin->owners.len; i++) {
            if (origin->owners.items[i] != owner) continue;
            json_push(arena, &parts, json_string(str_copy(arena, origin->names.keys.items[i])));
        }
        if (parts.members.len) json_set(arena, &stored, keys[owner].parts, parts);
        if (owner == OWNER_TRACKER ? origin->has_tracker : origin->at[owner] > 0)
            json_set(arena, &stored, keys[owner].at, value_decimal(arena, origin->at[owner]));
        if (origin->findings_by_owner[owner].members.len)
            json_set(arena, &stored, keys[owner].findings,
                     json_copy(arena, origin->findings_by_owner[owner]));
    }
    if (origin->commit.len)
        json_set(arena, &stored, "commit_hash", json_string(str_copy(arena, origin->commit)));
    json_set(arena, &stored, EARLIER_FAILURE_KEY, json_copy(arena, origin->earlier_failure));
    if (origin->resolved_later) json_set(arena, &stored, "resolved_later", json_bool(true));
    json_set(arena, &stored, "source", json_copy(arena, origin->source));
    if (origin->fixed_at > 0)
        json_set(arena, &stored, FIXED_AT_KEY, value_decimal(arena, origin->fixed_at));
    return stored;
}

// An import of a tracker's export keeps the status or the resolution, and derives these fields.
static bool looks_like_trackers(const Parts *parts) {
    bool resolved = parts_get(parts, STR(CUSTOM_PART "resolution")).type == JSON_STRING;
    bool likely = resolved || parts_get(parts, STR(CUSTOM_PART "status")).type == JSON_STRING;
    for (size_t i = 0; likely && i < parts->values.len; i++) {
        Str name = parts->names.keys.items[i];
        likely = !part_is_analysis(name) || (resolved && str_is(name, "verdict")) ||
                 equals_any(name, "error_type|stack_trace_signature|related_tickets");
    }
    return likely;
}

Origin origin_guess(Arena *arena, const Record *record, bool imported) {
    Origin origin = {.names = {.arena = arena}};
    Parts parts = parts_of(arena, record);
    origin.has_tracker = imported && looks_like_trackers(&parts);
    origin.at[origin.has_tracker ? OWNER_TRACKER : OWNER_WRITER] =
        record_number(record, FIELD_UPDATED_AT);
    for (size_t i = 0; !origin.has_tracker && i < parts.values.len; i++) {
        Str name = parts.names.keys.items[i];
        origin_give(&origin, name, part_is_analysis(name) ? OWNER_WRITER : OWNER_UNKNOWN);
    }
    return origin;
}

// `replaced` was the value of `owner`.
static void claim(Origin *origin, Str part, Owner owner, Json replaced, double now) {
    if (owner_is_external(owner) && replaced.type)
        origin_keep_finding(origin, owner, part, replaced);
    if (part_is_finding(part)) origin->resolved_later = false;
    origin_give(origin, part, OWNER_WRITER);
    origin->at[OWNER_WRITER] = now;
}

void origin_claim_changes(Origin *origin, const Record *before, const Record *after, double now) {
    Parts old = parts_of(origin->names.arena, before);
    Parts new = parts_of(origin->names.arena, after);
    for (size_t i = 0; i < old.values.len; i++) parts_include(&new, old.names.keys.items[i]);
    for (size_t i = 0; i < new.values.len; i++) {
        Str name = new.names.keys.items[i];
        Json replaced = parts_get(&old, name);
        if (!json_equal(replaced, new.values.items[i]))
            claim(origin, name, origin_owner(origin, name), replaced, now);
    }
}

void origin_claim_restored(Origin *origin, const Origin *replaced_origin, const Record *replaced,
                           const Record *restored, double now) {
    Parts old = parts_of(origin->names.arena, replaced);
    Parts new = parts_of(origin->names.arena, restored);
    for (size_t i = 0; i < new.values.len; i++) {
        Str name = new.names.keys.items[i];
        Owner owner = origin_owner(replaced_origin, name);
        bool moves_on = equals_any(name, "created_at|resolved_at|resolution_time_hours|" CUSTOM_PART
                                         "status|" CUSTOM_PART "resolution|" CUSTOM_PART
                                         "comments|" CUSTOM_PART "links");
        if (owner_is_external(owner) && !moves_on &&
            !json_equal(parts_get(&old, name), new.values.items[i])) {
            claim(origin, name, owner, parts_get(&old, name), now);
        }
    }
}
