#include "kb/record/source.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "kb/record/chunks.h"

enum { NAME_MAX_BYTES = 300, MOST_FORMER_IDS = 50 };
enum { ALIAS_FORMER_ID = 1, ALIAS_STABLE_ID, ALIAS_TEXT, ALIAS_TITLE };

static Str name_in(Json object, const char *key) {
    Json name = json_get(object, key);
    return name.text.len <= NAME_MAX_BYTES ? name.text : STR("");
}

RecordSource source_read(Json stored) {
    Json former_ids = json_get(stored, "former_ids");
    former_ids.members.len = MIN(former_ids.members.len, MOST_FORMER_IDS);
    return (RecordSource){.site = name_in(stored, "site"),
                          .tracker = name_in(stored, "tracker"),
                          .stable_id = name_in(stored, "stable_id"),
                          .former_ids =
                              former_ids.type == JSON_ARRAY ? former_ids : json_of(JSON_ARRAY),
                          .synced_by = name_in(stored, "synced_by"),
                          .flattened = json_flag_at(stored, "flattened"),
                          .gone = json_flag_at(stored, "gone")};
}

Json source_write(Arena *arena, const RecordSource *source) {
    return json_filled(JSON_OBJECT_OF(arena, {"site", json_filled(json_string(source->site))},
                                      {"tracker", json_filled(json_string(source->tracker))},
                                      {"stable_id", json_filled(json_string(source->stable_id))},
                                      {"former_ids", json_filled(source->former_ids)},
                                      {"synced_by", json_filled(json_string(source->synced_by))},
                                      {"flattened", json_mark(source->flattened)},
                                      {"gone", json_mark(source->gone)}));
}

Str source_site(Arena *arena, Str address) {
    Str site = str_trim(address);
    if (str_contains(site, STR("://"))) site = str_skip(site, str_find(site, STR("://")) + 3);
    size_t login = str_find(site, STR("@"));
    if (login < str_find(site, STR("/"))) site = str_skip(site, login + 1);
    while (str_ends_with(site, STR("/"))) site.len--;
    return unicode_lower(arena, site);
}

// A column of addresses may also name the page on which a bug shows, which lacks its number.
static Str site_of_page(Arena *arena, const Record *record) {
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    Str page = source_site(arena, name_in(custom, "url"));
    if (json_get(custom, DOCUMENT_FILE_KEY).type) {
        for (Str marks = STR("/-/blob/|/blob/head/|/src/|?path="); marks.len;)
            page = str_head(page, str_find(page, list_next(&marks)));
        return page;
    }
    Str id = record_text(record, FIELD_TICKET_ID);
    size_t digits = 0;
    while (digits < id.len && ascii_is_digit(id.ptr[id.len - 1 - digits])) digits++;
    Str path = page;
    Str host = str_cut(&path, '/');
    if (digits == 0 || !str_contains(path, str_skip(id, id.len - digits))) return STR("");
    return str_contains(page, STR("/browse/")) ? str_head(page, str_find(page, STR("/browse/")))
                                               : host;
}

RecordSource record_source(Arena *arena, const Record *record) {
    static const char *const id_keys[] = {"node_id", "id", "Issue id"};
    RecordSource source = source_read(json_get(record->origin, "source"));
    if (source.site.len == 0) source.site = site_of_page(arena, record);
    for (size_t i = 0; source.stable_id.len == 0 && i < COUNT_OF(id_keys); i++)
        source.stable_id = name_in(record->values[FIELD_CUSTOM_FIELDS], id_keys[i]);
    return source;
}

Str record_markup(const Record *record) {
    RecordSource source = source_read(json_get(record->origin, "source"));
    // An origin of 0.3.0 names no tracker, so its own keys must tell.
    bool is_unnamed = source.tracker.len == 0;
    if (equals_any(source.tracker, "GitHub|GitLab|Linear|YouTrack|Bitbucket|Trello") ||
        record_custom(record, DOCUMENT_FILE_KEY).type ||
        (is_unnamed && record_custom(record, "node_id").type))
        return STR("markdown");
    bool is_jira = str_is(source.tracker, "Jira") ||
                   (is_unnamed && (record_custom(record, "issuetype").type ||
                                   record_custom(record, "Issue Type").type));
    return is_jira && !source.flattened ? STR("jira") : STR("");
}

void record_set_source(Arena *arena, Record *record, const RecordSource *source) {
    Json written = source_write(arena, source);
    if (!record->origin.type && !written.type) return;
    record->origin = json_without(arena, record->origin, "source");
    json_set(arena, &record->origin, "source", written);
}

void source_update(RecordSource *source, const RecordSource *newer) {
    if (newer->site.len) source->site = newer->site;
    if (newer->tracker.len) source->tracker = newer->tracker;
    if (newer->tracker.len) source->flattened = newer->flattened;
    if (newer->stable_id.len) source->stable_id = newer->stable_id;
    if (newer->synced_by.len) source->synced_by = newer->synced_by;
}

bool source_had_id(const RecordSource *source, Str ticket_id) {
    for (size_t i = 0; i < source->former_ids.members.len; i++) {
        if (str_equal_blind(json_at(source->former_ids, i).text, ticket_id)) return true;
    }
    return false;
}

Alias alias_of_former_id(Arena *arena, Str ticket_id) {
    return hash_with_number(unicode_lower(arena, str_trim(ticket_id)), ALIAS_FORMER_ID);
}

AliasList source_aliases(Arena *arena, const Record *record) {
    RecordSource source = record_source(arena, record);
    AliasList aliases = {0};
    for (size_t i = 0; i < source.former_ids.members.len; i++)
        VEC_PUSH(arena, &aliases, alias_of_former_id(arena, json_at(source.former_ids, i).text));
    if (source.stable_id.len)
        VEC_PUSH(arena, &aliases, hash_with_number(source.stable_id, ALIAS_STABLE_ID));
    if (!record_custom(record, DOCUMENT_FILE_KEY).type) return aliases;
    Alias title = hash_with_number(record_text(record, FIELD_SUMMARY), ALIAS_TITLE);
    VEC_PUSH(arena, &aliases, hash_with_number(record_text(record, FIELD_DESCRIPTION), ALIAS_TEXT));
    VEC_PUSH(arena, &aliases, hash_with_number(record->values[FIELD_CREATED_AT].text, title));
    return aliases;
}
