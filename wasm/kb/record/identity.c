#include "kb/record/identity.h"

#include "base/fold.h"
#include "kb/record/git_change.h"
#include "kb/record/reports.h"
#include "kb/record/standing.h"
#include "search/trace/fingerprint.h"

enum { MOST_ORIGINALS = 8, FINGERPRINT_BYTES = 65536 };

static bool has_verdict(const Record *record, const char *verdict) {
    return str_equal_blind(str_trim(record_text(record, FIELD_VERDICT)), str_from(verdict));
}

static void add_original(Arena *arena, const Record *record, Str id, StrList *ids) {
    id = str_trim(id);
    bool known = id.len == 0 || str_equal_blind(id, record_text(record, FIELD_TICKET_ID));
    for (size_t i = 0; i < ids->len; i++) known |= str_equal_blind(id, ids->items[i]);
    StrList apart = known ? (StrList){0} : reports_apart_from(arena, record);
    for (size_t i = 0; i < apart.len; i++) known |= str_equal_blind(id, apart.items[i]);
    if (!known && ids->len < MOST_ORIGINALS) VEC_PUSH(arena, ids, id);
}

StrList record_originals(Arena *arena, const Record *record) {
    StrList ids = {0};
    Json links = record_custom(record, "links");
    for (size_t i = 0; links.type == JSON_ARRAY && i < links.members.len; i++) {
        Json link = json_at(links, i);
        if (!str_is(json_text_at(link, "type"), "duplicates")) continue;
        add_original(arena, record, json_text_at(link, "ticket_id"), &ids);
    }
    Json related = record->values[FIELD_RELATED_TICKETS];
    for (size_t i = 0; has_verdict(record, "duplicate") && i < related.members.len; i++) {
        add_original(arena, record, json_at(related, i).text, &ids);
    }
    return ids;
}

static bool names_planned_work(Json name) {
    return equals_any(FOLD_KEY(json_text(name)),
                      "feature|newfeature|featurerequest|enhancement|improvement|story|userstory|"
                      "epic|task|subtask|chore|wish|documentation");
}

bool record_tells_failure(const Record *record) {
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    for (size_t i = 0; i < custom.members.len; i++) {
        if (equals_any(FOLD_KEY(custom.members.items[i].key),
                       "issuetype|type|workitemtype|tracker") &&
            names_planned_work(json_at(custom, i)))
            return false;
    }
    Json labels = record->values[FIELD_LABELS];
    for (size_t i = 0; i < labels.members.len; i++) {
        if (names_planned_work(json_at(labels, i))) return false;
    }
    return true;
}

static Str text_of(const Record *record, FieldId field) {
    return str_head(str_trim(record_text(record, field)), FINGERPRINT_BYTES);
}

static uint8_t fix_of(const Record *record) {
    // A duplicate's "fix" as a rule only points to its original.
    bool points_away =
        has_verdict(record, "duplicate") && record_text(record, FIELD_FIX_DESCRIPTION).len < 40 &&
        str_equal_blind(str_head(text_of(record, FIELD_FIX_DESCRIPTION), 3), STR("dup"));
    if (text_of(record, FIELD_FIX_DESCRIPTION).len && !points_away) return FIX_STATED;
    bool implied = text_of(record, FIELD_ROOT_CAUSE).len || text_of(record, FIELD_PR_LINK).len ||
                   text_of(record, FIELD_COMMIT_HASH).len ||
                   equals_any(text_of(record, FIELD_VERDICT), FIXED_VERDICTS);
    return implied ? FIX_IMPLIED : FIX_UNKNOWN;
}

static uint16_t trait_of(uint64_t hash) { return hash ? (uint16_t)(hash % UINT16_MAX + 1) : 0; }

static uint16_t trait_of_pair(Arena *arena, Str first, Str second) {
    if (first.len + second.len == 0) return 0;
    return trait_of(hash_mix(identity_hash(arena, first)) + identity_hash(arena, second));
}

// What the copy was found to be: a duplicate of something, or due to a cause, or cured by a fix.
static uint16_t finding_of(const Record *record, const Identity *identity) {
    if (identity->originals[0]) return trait_of(identity->originals[0]);
    Str cause = text_of(record, FIELD_ROOT_CAUSE);
    Fingerprint finding = {0};
    fingerprint_add(&finding, cause.len ? cause : text_of(record, FIELD_FIX_DESCRIPTION));
    return trait_of(finding.hash);
}

static uint64_t fingerprint_of(const Record *record) {
    Str title = text_of(record, FIELD_SUMMARY);
    Str description = text_of(record, FIELD_DESCRIPTION);
    // A tracker demands a title, so a report is withdrawn by calling it ".". Its text is then as a
    // rule the tracker's template.
    if (title.len && FOLD_KEY(title).len == 0) return 0;
    Fingerprint symptom = {0};
    fingerprint_add_title(&symptom, title);
    fingerprint_add(&symptom, description.len ? description : text_of(record, FIELD_ERROR_MESSAGE));
    return fingerprint_finish(&symptom);
}

Identity record_identity(Arena *arena, const Record *record) {
    Identity identity = {.id = identity_hash(arena, text_of(record, FIELD_TICKET_ID)),
                         .fingerprint = fingerprint_of(record),
                         .time = record_number(record, FIELD_CREATED_AT),
                         .fix = fix_of(record),
                         .closed_as_duplicate = has_verdict(record, "duplicate"),
                         .by_outsider = standing_of_reporter(record) == STANDING_OUTSIDER};
    Reports reports = {0};
    reports_read(arena, record, &reports);
    for (size_t i = 0; i < reports.len; i++) identity.has_reports |= reports.items[i].fix.len > 0;
    // Copies that were taken out of one group still form one.
    StrList apart = reports_apart_from(arena, record);
    if (apart.len && identity.fingerprint)
        identity.fingerprint ^= identity_hash(arena, apart.items[apart.len - 1]);
    StrList originals = record_originals(arena, record);
    for (size_t i = 0; i < MIN(originals.len, IDENTITY_ORIGINALS); i++) {
        identity.originals[i] = identity_hash(arena, originals.items[i]);
    }
    if (record_is_change(record)) {
        // Many changes have one message. A backport has the same diff, under any message.
        Str patch = json_text(record_change_part(record, "patch_id"));
        identity.is_change = true;
        identity.fingerprint =
            patch.len ? hash_bytes(patch, hash_bytes(text_of(record, FIELD_PRODUCT), 0)) : 0;
        return identity;
    }
    Fingerprint message = {0};
    fingerprint_add(&message, text_of(record, FIELD_ERROR_MESSAGE));
    uint16_t error =
        trait_of_pair(arena, text_of(record, FIELD_ERROR_TYPE), text_of(record, FIELD_ERROR_CODE));
    identity.traits[0] = finding_of(record, &identity);
    identity.traits[1] =
        trait_of_pair(arena, text_of(record, FIELD_PRODUCT), text_of(record, FIELD_COMPONENT));
    identity.traits[2] = trait_of(message.hash + error);
    return identity;
}
