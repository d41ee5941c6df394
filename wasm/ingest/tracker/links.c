#include "ingest/tracker/links.h"

#include "base/buf.h"
#include "base/fold.h"
#include "base/unicode.h"
#include "ingest/ticket/shapes.h"
#include "ingest/tracker/column_names.h"
#include "kb/record/value.h"
#include "search/trace/slices.h"

enum { MOST_LINKS = 1000 };

// One side of a type of link.
typedef struct {
    Str name;
    Str phrase, reverse_phrase; // As this ticket shows it, and as the other does. May be empty.
    bool outward;
} Side;

void links_add(Ticket *ticket, Str type, Str other_id) {
    if (other_id.len == 0 || other_id.len > ID_MAX_BYTES) return;
    Json link = JSON_OBJECT_OF(ticket->arena, {"type", json_string(type)},
                               {"ticket_id", json_string(other_id)});
    if (ticket->links.members.len < MOST_LINKS || str_is(type, LINK_DUPLICATES))
        json_push(ticket->arena, &ticket->links, link);
}

static bool tells_of_duplicate(Str relation) {
    Str key = FOLD_KEY(relation);
    return contains_any(key,
                        "duplic|duplik|dupliz|dupliq|dupe|dupof|doublon|dublet|дубл|重複|重复") &&
           !contains_any(key, "not|possibl|potential|maybe");
}

// 1 for such as "is a duplicate of", -1 for "is duplicated by", and 0 if the phrase does not say.
static int direction_of(Str phrase) {
    Str last = after_last(str_trim(phrase), " ");
    Str key = FOLD_KEY(phrase);
    if (equals_any(FOLD_KEY(last), "by|por|par|da|durch|door|przez") ||
        contains_any(key, "duplicatedby|hasdup|hasadup|wird|dupliziertvon|original|ется")) {
        return -1;
    }
    return equals_any(FOLD_KEY(last), "of|de|di|von|van|duplicates") ? 1 : 0;
}

// A CSV export names only the type, so the phrases of Jira's own types are supplied.
static Str usual_phrase(Arena *arena, Side side) {
    static const struct {
        const char *names, *outward, *inward;
    } types[] = {{"blocks|blocker", "blocks", "is blocked by"},
                 {"cloners", "clones", "is cloned by"},
                 {"relates|related|reference", "relates to", "relates to"},
                 {"problemincident|causes", "causes", "is caused by"}};
    Str key = FOLD_KEY(side.name);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (equals_any(key, types[i].names))
            return str_from(side.outward ? types[i].outward : types[i].inward);
    }
    return side.outward ? side.name : str_format(arena, "%.*s (inward)", STR_ARG(side.name));
}

// Sites rename and translate types, and some have them the other way round, so phrases count most.
static Str type_of(Arena *arena, Side side) {
    if (!tells_of_duplicate(side.name) && !tells_of_duplicate(side.phrase) &&
        !tells_of_duplicate(side.reverse_phrase)) {
        return unicode_lower(arena, side.phrase.len ? side.phrase : usual_phrase(arena, side));
    }
    int direction = direction_of(side.phrase) - direction_of(side.reverse_phrase);
    bool duplicates = direction ? direction > 0 : side.outward;
    return duplicates ? STR(LINK_DUPLICATES) : STR(LINK_DUPLICATED_BY);
}

static bool is_duplicate_type(Str type) {
    return str_is(type, LINK_DUPLICATES) || str_is(type, LINK_DUPLICATED_BY);
}

static Side side_of(Json type, const char *outward_key, const char *inward_key, bool outward) {
    return (Side){json_text_at(type, "name"),
                  str_trim(json_text(json_get(type, outward ? outward_key : inward_key))),
                  str_trim(json_text(json_get(type, outward ? inward_key : outward_key))), outward};
}

static Str id_of(Arena *arena, Json other) {
    if (other.type == JSON_OBJECT)
        other = shape_first(other, "key|identifier|idReadable|html_url|url|number|id");
    return shape_id(arena, other);
}

static void put_jira_link(Ticket *ticket, Str column, Json link) {
    Arena *arena = ticket->arena;
    bool outward = !json_is_nothing(json_get(link, "outwardIssue"));
    Side side = side_of(json_get(link, "type"), "outward", "inward", outward);
    Str other = id_of(arena, shape_first(link, "outwardIssue|inwardIssue"));
    Str type = type_of(arena, side);
    links_add(ticket, type, other);
    if (is_duplicate_type(type)) return;
    ticket_put(ticket, column, ROLE_CUSTOM,
               json_string(str_format(arena, "%.*s %.*s", STR_ARG(side.name), STR_ARG(other))));
}

static void put_youtrack_links(Ticket *ticket, Json link) {
    bool outward = !str_is(json_text_at(link, "direction"), "INWARD");
    Side side = side_of(json_get(link, "linkType"), "sourceToTarget", "targetToSource", outward);
    // Its own type points from the original to the duplicate.
    if (side.phrase.len == 0 && tells_of_duplicate(side.name)) side.outward = !outward;
    Json others = json_get(link, "issues");
    for (size_t i = 0; i < others.members.len; i++)
        links_add(ticket, type_of(ticket->arena, side), id_of(ticket->arena, json_at(others, i)));
}

// Linear and Redmine name both ends, from which the first points to the second.
static void put_relation(Ticket *ticket, Json link) {
    Arena *arena = ticket->arena;
    Str from = id_of(arena, shape_first(link, "issue|issue_id"));
    Str to = id_of(arena, shape_first(link, "relatedIssue|issue_to_id"));
    Side side = {.name = json_text(shape_first(link, "relation_type|type")),
                 .outward = to.len && !str_equal(to, ticket_id(ticket))};
    if (side.name.len) links_add(ticket, type_of(arena, side), side.outward ? to : from);
}

static Str type_of_column(Arena *arena, Str column, Role role) {
    if (role != ROLE_LINK)
        return role == ROLE_DUPLICATE_OF ? STR(LINK_DUPLICATES) : STR(LINK_DUPLICATED_BY);
    Side side = {0};
    side.name = column_link_type(column, &side.outward);
    if (side.name.len) return type_of(arena, side);
    Buf phrase = {.arena = arena};
    for (Str rest = column; rest.len;) buf_join(&phrase, " ", str_cut(&rest, '_'));
    return unicode_lower(arena, buf_str(&phrase));
}

// A cell lists ids, or in Redmine such as "Is duplicate of #12, Blocks #14".
static void put_cell(Ticket *ticket, Str column_type, Str cell) {
    Arena *arena = ticket->arena;
    while (cell.len) {
        Str entry = before_first(cell, ",;");
        cell = str_skip(cell, entry.len + 1);
        entry = str_trim(entry);
        size_t mark = str_find(entry, STR(" #"));
        Str type = column_type;
        if (mark < entry.len) {
            type = type_of(arena, (Side){.phrase = str_head(entry, mark), .outward = true});
            entry = str_skip(entry, mark + 1);
        }
        entry = str_skip(entry, str_starts_with(entry, STR("#")));
        links_add(ticket, type, shape_id(arena, json_string(entry)));
    }
}

void links_put(Ticket *ticket, Str column, Role role, Json value) {
    Arena *arena = ticket->arena;
    ticket_put(ticket, column, role, json_of(JSON_ABSENT));
    if (shape_first(value, "outwardIssue|inwardIssue").type) {
        put_jira_link(ticket, column, value);
        return;
    }
    if (json_get(value, "linkType").type) {
        put_youtrack_links(ticket, value);
        return;
    }
    Str type = type_of_column(arena, column, role);
    if (shape_first(value, "relatedIssue|issue|issue_id").type) {
        put_relation(ticket, value);
    } else if (value.type == JSON_STRING) {
        put_cell(ticket, type, value.text);
    } else {
        links_add(ticket, type, id_of(arena, value));
    }
    if (is_duplicate_type(type)) return;
    bool is_related = str_is(FOLD_KEY(column), "relatedto");
    ticket_put(ticket, column, is_related ? (Role)FIELD_RELATED_TICKETS : ROLE_CUSTOM,
               shape_plain(arena, value));
}

static void add_linked(const Ticket *ticket, const char *type, StrSet *ids) {
    for (size_t i = 0; i < ticket->links.members.len; i++) {
        Json link = json_at(ticket->links, i);
        if (str_is(json_get(link, "type").text, type))
            strset_add(ids, json_get(link, "ticket_id").text);
    }
}

Str links_original(const Ticket *ticket) {
    StrSet ids = {.arena = ticket->arena};
    add_linked(ticket, LINK_DUPLICATES, &ids);
    return ids.keys.len ? ids.keys.items[0] : STR("");
}

void links_fill_related(Ticket *ticket) {
    Json *related = &ticket->record.values[FIELD_RELATED_TICKETS];
    StrSet ids = {.arena = ticket->arena};
    add_linked(ticket, LINK_DUPLICATES, &ids);
    add_linked(ticket, LINK_DUPLICATED_BY, &ids);
    if (ids.keys.len == 0) return;
    for (size_t i = 0; i < related->members.len; i++) strset_add(&ids, json_at(*related, i).text);
    *related = json_strings(ticket->arena, ids.keys);
}
