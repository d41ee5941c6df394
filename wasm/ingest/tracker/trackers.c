#include "ingest/tracker/trackers.h"

#include "ingest/ticket/shapes.h"
#include "ingest/tracker/authors.h"
#include "ingest/tracker/column_names.h"
#include "ingest/tracker/links.h"
#include "search/trace/slices.h"

// Jira keeps all but the key under `fields`.
Json jira_flatten(Arena *arena, Json item) {
    Json fields = json_get(item, "fields");
    if (fields.type != JSON_OBJECT) return item;
    Json flat = JSON_OBJECT_OF(arena, {"key", json_get(item, "key")}, {"id", json_get(item, "id")});
    Json names = json_get(item, "names");
    for (size_t i = 0; i < fields.members.len; i++) {
        JsonMember field = fields.members.items[i];
        bool is_custom = field.value.type > JSON_NULL && str_starts_with(field.key, STR("custom"));
        Str label = is_custom ? json_text(json_find(names, field.key)) : STR("");
        if (label.len) label = str_format(arena, "Custom field (%.*s)", STR_ARG(label));
        bool is_finding = label.len && role_is_finding(column_claim(label).role);
        json_add(arena, &flat, is_finding ? label : field.key, field.value);
    }
    return flat;
}

void jira_complete(Ticket *ticket, Json item) {
    author_put_reporter(ticket, author_standing(ticket->arena, json_get(item, "fields")));
    Str self = json_text_at(item, "self");
    Str site = str_head(self, str_find(self, STR("/rest/")));
    Str key = json_text_at(item, "key");
    // Atlassian's gateway for apps serves no pages.
    if (site.len == self.len || key.len == 0 || str_contains(site, STR("://api.atlassian.com")))
        return;
    ticket_put(
        ticket, STR("url"), ROLE_URL,
        json_string(str_format(ticket->arena, "%.*s/browse/%.*s", STR_ARG(site), STR_ARG(key))));
}

// Its fields have names such as System.Title and Microsoft.VSTS.TCM.ReproSteps.
Json azure_flatten(Arena *arena, Json item) {
    Json fields = json_get(item, "fields");
    Json flat = JSON_OBJECT_OF(arena, {"id", json_get(item, "id")});
    for (size_t i = 0; i < fields.members.len; i++) {
        Str name = after_last(fields.members.items[i].key, ".");
        if (!str_is(name, "Id")) json_add(arena, &flat, name, json_at(fields, i));
    }
    return flat;
}

void azure_complete(Ticket *ticket, Json item) {
    Json relations = json_get(item, "relations");
    for (size_t i = 0; i < relations.members.len; i++) {
        Str type = json_text_at(json_at(relations, i), "rel");
        if (!str_starts_with(type, STR("System.LinkTypes.Duplicate-"))) continue;
        Str other = after_last(json_text_at(json_at(relations, i), "url"), "/");
        bool duplicates = str_ends_with(type, STR("Reverse"));
        links_add(ticket, duplicates ? STR(LINK_DUPLICATES) : STR(LINK_DUPLICATED_BY), other);
    }
}

// Its `url` is the page on which the bug shows, so it takes the name that Bugzilla's CSV has.
Json bugzilla_flatten(Arena *arena, Json item) {
    Json flat = json_of(JSON_OBJECT);
    for (size_t i = 0; i < item.members.len; i++) {
        Str key = item.members.items[i].key;
        json_add(arena, &flat, str_is(key, "url") ? STR("bug_file_loc") : key, json_at(item, i));
    }
    return flat;
}

Json fields_flatten(Arena *arena, Json item) {
    Json flat = json_of(JSON_OBJECT);
    for (size_t i = 0; i < item.members.len; i++) {
        Str key = item.members.items[i].key;
        Json list = json_at(item, i);
        bool is_listed = list.type == JSON_ARRAY && equals_any(key, "custom_fields|customFields");
        if (!is_listed) json_add(arena, &flat, key, list);
        for (size_t j = 0; is_listed && j < list.members.len; j++) {
            Json field = json_at(list, j);
            Str name = shape_first(field, "name|title|id").text;
            Json value = shape_first(field, "value/text|display_value");
            if (!value.type) value = json_get(field, "value");
            json_add(arena, &flat, name.len ? name : key, name.len ? value : field);
        }
    }
    return flat;
}

// A team names its states as it likes, but each has one of Linear's types.
void linear_complete(Ticket *ticket, Json item) {
    author_put_reporter(ticket, author_standing(ticket->arena, item));
    Str type = json_text_at(json_get(item, "state"), "type");
    bool name_says_more = str_is(type, "canceled") && outcome_verdict(ticket->status).len;
    if (type.len && !name_says_more) ticket->status = type;
}

// An export has no date of creation, but a card's id starts with it, in hexadecimal.
void trello_complete(Ticket *ticket, Json item) {
    (void)item;
    Str id = ticket_id(ticket);
    if (id.len != 24 || ticket->record.values[FIELD_CREATED_AT].type) return;
    size_t seconds = 0;
    for (size_t i = 0; i < 8; i++)
        seconds = seconds * 16 + str_find_byte(STR("0123456789abcdef"), id.ptr[i]);
    ticket_put(ticket, STR("id"), FIELD_CREATED_AT, json_count(ticket->arena, seconds));
}

// Without display values, an incident's state is a number.
void servicenow_complete(Ticket *ticket, Json item) {
    (void)item;
    if (equals_any(ticket->status, "1|2|3")) ticket->status = STR("open");
    if (equals_any(ticket->status, "6|7")) ticket->status = STR("closed");
    if (str_is(ticket->status, "8")) ticket->status = STR("canceled");
}
