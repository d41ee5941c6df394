#include "ingest/table/layout.h"

#include "ingest/ticket/shapes.h"
#include "ingest/tracker/comments.h"
#include "ingest/tracker/links.h"
#include "ingest/tracker/visibility.h"

static void put_plain(Ticket *ticket, const Column *column, Json given) {
    Arena *arena = ticket->arena;
    Role role = column->role;
    Json url = json_get(given, "url");
    Json value = role == (Role)FIELD_PR_LINK && url.type ? url : shape_plain(arena, given);
    Json account = shape_first(value, "username|nickname|email|emailAddress");
    if (role == (Role)FIELD_REPORTER && account.type) value = account;
    if (column->weak && !json_is_blank(value) && !ticket_suits(ticket, role, value))
        role = ROLE_CUSTOM;
    // As a list of one, since a label may hold a comma.
    bool is_list = role < ROLE_CUSTOM && record_fields[role].kind == KIND_LIST;
    if (is_list && given.type == JSON_OBJECT) value = json_list_of(arena, value);
    ticket_put(ticket, column->name, role, value);
}

static void put_value(Ticket *ticket, const Column *column, Json value) {
    Role role = column->role;
    // Notes are a ticket's text, unless each has a date.
    if (str_is(column->name, "notes") && comments_date(json_at(value, 0)).type) role = ROLE_COMMENT;
    if (role == ROLE_COMMENT || role == ROLE_COMMENT_COUNT) {
        comments_put(ticket, column->name, role, value);
        return;
    }
    value =
        role == ROLE_CUSTOM ? visibility_filter(ticket, value) : shape_nodes(ticket->arena, value);
    if (json_is_blank(value) || role == (Role)FIELD_CUSTOM_FIELDS) {
        ticket_put(ticket, column->name, role, value);
    } else if (value.type == JSON_ARRAY) {
        for (size_t i = 0; i < value.members.len; i++) put_value(ticket, column, json_at(value, i));
    } else if (role_is_link(role)) {
        links_put(ticket, column->name, role, value);
    } else {
        put_plain(ticket, column, value);
    }
}

// Where the best column for a field is blank, the next best fills it, as a team does a project.
static void fill_from_second_choices(const Layout *layout, Ticket *ticket, Json values) {
    static const FieldId fields[] = {FIELD_SUMMARY, FIELD_DESCRIPTION, FIELD_PRODUCT,
                                     FIELD_CREATED_AT, FIELD_RESOLVED_AT};
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        const Column *best = NULL;
        Json best_value = {0};
        for (size_t i = 0; !ticket->record.values[fields[f]].type && i < layout->columns.len; i++) {
            const Column *column = &layout->columns.items[i];
            if (column->claimed != fields[f] || column->role != ROLE_CUSTOM) continue;
            Json value = shape_plain(ticket->arena, json_at(values, i));
            if (json_is_blank(value) || !ticket_suits(ticket, fields[f], value)) continue;
            if (best && best->rank <= column->rank) continue;
            best = column;
            best_value = value;
        }
        if (best) ticket_put(ticket, best->name, fields[f], best_value);
    }
}

static void note_essentials(const Layout *layout, Ticket *ticket, Json values) {
    Remarks *remarks = ticket->remarks;
    const bool *has = ticket->has_column;
    if (ticket->record.values[FIELD_SUMMARY].type) remarks->essentials |= ESSENTIAL_TITLE;
    if (has[FIELD_DESCRIPTION] || has[FIELD_ERROR_MESSAGE]) remarks->essentials |= ESSENTIAL_TEXT;
    if (ticket->record.values[FIELD_CREATED_AT].type) remarks->essentials |= ESSENTIAL_DATE;
    if (remarks->essentials == (ESSENTIAL_TITLE | ESSENTIAL_TEXT | ESSENTIAL_DATE)) return;
    for (size_t i = 0; i < layout->columns.len; i++) {
        const Column *column = &layout->columns.items[i];
        if (column->claimed == ROLE_CUSTOM && !json_is_blank(json_at(values, i)))
            remarks_add(remarks, REMARK_UNUSED_COLUMN, column->name);
    }
}

static void note_tracker(const Layout *layout, Ticket *ticket, Json values) {
    Str syntax = str_from(layout->format->name);
    Str tracker = str_cut(&syntax, ' ');
    if (syntax.len && !str_is(tracker, "Casebook"))
        ticket_note(ticket, "tracker", json_string(tracker));
    if (shape_has_rich_text(values)) ticket_note(ticket, "flattened", json_bool(true));
    Json marks = json_of(JSON_ARRAY);
    for (size_t i = 0; i < layout->columns.len; i++) {
        if (visibility_is_mark(tracker, layout->columns.items[i].name))
            json_push(ticket->arena, &marks, json_at(values, i));
    }
    visibility_of_ticket(ticket, marks);
}

// Links come last, since some tell their direction by the ticket's own id.
void layout_fill(const Layout *layout, Ticket *ticket, Json values, Json item) {
    const Column *columns = layout->columns.items;
    ticket->is_strict = str_starts_with(str_from(layout->format->name), STR("Casebook"));
    for (size_t i = 0; i < layout->columns.len; i++) {
        if (!role_is_link(columns[i].role)) put_value(ticket, &columns[i], json_at(values, i));
    }
    Json *id = &ticket->record.values[FIELD_TICKET_ID];
    if (id->type && !ticket_is_ours(ticket)) id->text = shape_id(ticket->arena, *id);
    for (size_t i = 0; i < layout->columns.len; i++) {
        if (role_is_link(columns[i].role)) put_value(ticket, &columns[i], json_at(values, i));
    }
    fill_from_second_choices(layout, ticket, values);
    for (Str rest = str_from(layout->format->nested); rest.len;) {
        Str field = str_cut(&rest, ' ');
        Json value = shape_at(item, str_cut(&field, '='));
        Role role = role_named(field);
        if (value.type && (role >= ROLE_CUSTOM || !ticket->record.values[role].type))
            ticket_put(ticket, field, role, value);
    }
    if (layout->format->complete) layout->format->complete(ticket, item);
    if (!ticket_is_ours(ticket)) note_tracker(layout, ticket, values);
    links_fill_related(ticket);
    note_essentials(layout, ticket, values);
}

void layout_describe(const Layout *layout, Batch *batch) {
    Arena *arena = batch->arena;
    StrSet seen = {.arena = arena};
    batch->format = str_from(layout->format->name);
    batch->mapping = json_of(JSON_ARRAY);
    for (size_t i = 0; i < layout->columns.len; i++) {
        const Column *column = &layout->columns.items[i];
        if (!strset_add_new(&seen, column->name)) continue;
        json_push(arena, &batch->mapping,
                  JSON_OBJECT_OF(arena, {"column", json_string(str_copy(arena, column->name))},
                                 {"field", json_string(role_name(column->role))}));
    }
}
