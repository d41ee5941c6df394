#include "ingest/ticket/ticket.h"

#include "base/fold.h"
#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/number.h"
#include "base/utf8.h"
#include "kb/record/finding_names.h"
#include "kb/record/source.h"
#include "kb/record/value.h"
#include "search/trace/signature.h"

enum { SHOWN_VALUE_BYTES = 60 };

void ticket_start(Ticket *ticket, Arena *arena, ImportOptions options, Remarks *remarks) {
    *ticket = (Ticket){.arena = arena,
                       .options = options,
                       .remarks = remarks,
                       .comments = json_of(JSON_ARRAY),
                       .links = json_of(JSON_ARRAY),
                       .components = json_of(JSON_ARRAY),
                       .custom = json_of(JSON_OBJECT),
                       .note = json_of(JSON_OBJECT),
                       .custom_keys = {.arena = arena}};
}

static void refuse(Ticket *ticket, Str column, Json value, Str complaint) {
    if (ticket->flaw.cause.len) return;
    Str shown = utf8_shorten(ticket->arena, json_to_text(ticket->arena, value), SHOWN_VALUE_BYTES);
    ticket->flaw =
        (Flaw){column, str_format(ticket->arena, "%.*s %.*s", STR_ARG(shown), STR_ARG(complaint))};
}

static void put_custom(Ticket *ticket, Str column, Json value) {
    uint32_t place = strset_add(&ticket->custom_keys, column);
    if (place == ticket->custom.members.len)
        json_add(ticket->arena, &ticket->custom, column, json_of(JSON_ARRAY));
    if (place < ticket->custom.members.len) {
        json_push(ticket->arena, &ticket->custom.members.items[place].value, value);
    }
}

static bool read_date(Ticket *ticket, Str column, Json *value) {
    double seconds = 0;
    const ImportOptions *options = &ticket->options;
    DateResult result = date_parse(value->text, options->date_order, &seconds);
    if (result == DATE_AMBIGUOUS_ZONE && options->zone.len) {
        Str zoned =
            str_format(ticket->arena, "%.*s %.*s", STR_ARG(value->text), STR_ARG(options->zone));
        result = date_parse(zoned, options->date_order, &seconds);
    }
    static const char *const complaints[] = {
        [DATE_UNREADABLE] = "is not a date",
        [DATE_AMBIGUOUS] =
            "could be day first or month first; say which with --date-order dmy or mdy",
        [DATE_AMBIGUOUS_ZONE] =
            "names a zone that has several meanings; give its offset, as in --zone UTC-6"};
    if (result == DATE_READ) {
        *value = value_decimal(ticket->arena, seconds);
    } else {
        refuse(ticket, column, *value, str_from(complaints[result]));
    }
    return result == DATE_READ;
}

// As much of Europe writes 0,8. With three digits after it, the comma could mark thousands.
static Json with_decimal_point(Arena *arena, Json value) {
    Str fraction = str_trim(json_text(value));
    Str whole = str_cut(&fraction, ',');
    if (fraction.len == 0 || (fraction.len == 3 && !str_is(whole, "0"))) return value;
    return json_string(str_format(arena, "%.*s.%.*s", STR_ARG(whole), STR_ARG(fraction)));
}

// Azure DevOps writes "one; two".
static Json with_commas(Arena *arena, Json value) {
    Str rest = json_text(value);
    if (str_starts_with(rest, STR("[")) || !str_contains(rest, STR("; "))) return value;
    Buf list = {.arena = arena};
    while (rest.len) buf_join(&list, ",", str_cut(&rest, ';'));
    return json_string(buf_str(&list));
}

static Str with_paragraph(Arena *arena, Str text, Str more) {
    if (text.len == 0 || str_equal(text, more)) return more;
    Buf both = {.arena = arena};
    buf_put(&both, text);
    buf_join(&both, "\n\n", more);
    return buf_str(&both);
}

static void put_field(Ticket *ticket, Str column, FieldId field, Json given) {
    Arena *arena = ticket->arena;
    FieldKind kind = record_fields[field].kind;
    Json *held = &ticket->record.values[field];
    Json value =
        kind == KIND_FRACTION || kind == KIND_HOURS ? with_decimal_point(arena, given) : given;
    if (kind == KIND_TIME && value.text.len && !read_date(ticket, column, &value)) return;
    if (kind == KIND_LIST && value.type == JSON_NUMBER) value.type = JSON_STRING;
    if (kind == KIND_LIST) value = with_commas(arena, value);
    Str wanted = value_read(arena, field, value, &value);
    if (wanted.len && (ticket->is_strict || field == FIELD_TICKET_ID)) {
        refuse(ticket, column, given, str_format(arena, "is not %.*s", STR_ARG(wanted)));
    } else if (wanted.len) {
        put_custom(ticket, column, given);
    }
    if (wanted.len || value.type == JSON_NULL) return;
    if (field == FIELD_RESOLVED_AT) ticket->resolved_column = column;
    if (field == FIELD_COMPONENT) json_push(arena, &ticket->components, value);
    if (held->type == JSON_ABSENT) {
        *held = value;
        ticket->first_values[field] = given.text;
    } else if (kind == KIND_LIST) {
        json_extend(arena, held, value);
    } else if (role_is_finding(field)) {
        held->text = with_paragraph(arena, held->text, value.text);
    } else {
        // The field holds one value, so that a filter can match it; custom_fields gets them all.
        if (strset_find(&ticket->custom_keys, column) == STRSET_ABSENT) {
            put_custom(ticket, column, json_string(ticket->first_values[field]));
        }
        put_custom(ticket, column, given);
    }
}

static bool is_page(Str url) {
    return starts_with_any(url, "https://|http://") &&
           !contains_any(url, "://api.|/api/v|/api/0/|/_apis/|/rest/api/");
}

bool ticket_suits(const Ticket *ticket, Role role, Json value) {
    double seconds = 0;
    if (role_is_time(role))
        return date_parse(value.text, ticket->options.date_order, &seconds) != DATE_UNREADABLE;
    return value.type == JSON_STRING &&
           !(role_is_finding(role) && finding_is_placeholder(value.text));
}

static bool keeps_spacing(Role role) {
    return role == (Role)FIELD_DESCRIPTION || role == (Role)FIELD_ROOT_CAUSE ||
           role == (Role)FIELD_FIX_DESCRIPTION;
}

void ticket_put(Ticket *ticket, Str column, Role role, Json value) {
    ticket->has_column[role] = true;
    Str text = str_trim(value.text);
    bool is_text = value.type == JSON_STRING;
    bool blank = json_is_blank(value);
    if (blank && role == ROLE_CUSTOM) VEC_PUSH(ticket->arena, &ticket->blank_columns, column);
    if (role == ROLE_IGNORED || blank) return;
    if (str_is(column, ORIGIN_KEY)) {
        ticket->record.origin = json_as_object(ticket->arena, value);
        return;
    }
    if (is_text && !keeps_spacing(role)) value.text = text;
    bool may_be_placeholder = role == ROLE_RESOLUTION || role == (Role)FIELD_PRIORITY;
    if (is_text && may_be_placeholder && outcome_is_placeholder(text)) return;
    if (role == ROLE_CANCELED_AT && !ticket->record.values[FIELD_RESOLVED_AT].type) {
        role = (Role)FIELD_RESOLVED_AT;
    }
    if (role < ROLE_CUSTOM) {
        put_field(ticket, column, (FieldId)role, value);
    } else if (is_text && role == ROLE_WORKAROUND) {
        ticket->workaround = with_paragraph(ticket->arena, ticket->workaround, text);
    } else if (is_text && (role == ROLE_STATUS || role == ROLE_RESOLUTION)) {
        *(role == ROLE_STATUS ? &ticket->status : &ticket->resolution) = text;
        put_custom(ticket, role_name(role), value);
    } else {
        if (role == ROLE_URL && is_page(text)) ticket->url = text;
        put_custom(ticket, column, value);
    }
}

void ticket_add_trace(Arena *arena, Record *record) {
    // Reading traces takes memory for each line, and a pasted log may have a million.
    enum { WITHIN_BYTES = 256 * 1024 };
    Traces traces = {0};
    traces_find(arena, utf8_head(record_text(record, FIELD_DESCRIPTION), WITHIN_BYTES), &traces);
    if (traces.len == 0 || traces.items[0].type.len == 0) return;
    Str frames = signature_list(arena, &traces.items[0]);
    Json *values = record->values;
    if (!values[FIELD_ERROR_TYPE].type)
        values[FIELD_ERROR_TYPE] = json_string(traces.items[0].type);
    if (!values[FIELD_SIGNATURE].type && frames.len) values[FIELD_SIGNATURE] = json_string(frames);
}

static void settle_outcome(Ticket *ticket) {
    Json *values = ticket->record.values;
    Outcome outcome = ticket_outcome(ticket);
    if (outcome.unknown_resolution && !values[FIELD_VERDICT].type)
        remarks_add(ticket->remarks, REMARK_UNKNOWN_RESOLUTION, ticket->resolution);
    if (outcome.unknown_resolution && outcome_is_sentence(ticket->resolution) &&
        !values[FIELD_FIX_DESCRIPTION].type) {
        values[FIELD_FIX_DESCRIPTION] = json_string(ticket->resolution);
    }
    if (outcome.verdict.len && !values[FIELD_VERDICT].type)
        values[FIELD_VERDICT] = json_string(outcome.verdict);
    if (outcome.progress == PROGRESS_OPEN && values[FIELD_RESOLVED_AT].type) {
        // Some exports date every ticket's resolution, and a reopened ticket keeps its old one.
        if (strset_find(&ticket->custom_keys, ticket->resolved_column) == STRSET_ABSENT) {
            put_custom(ticket, ticket->resolved_column,
                       json_string(ticket->first_values[FIELD_RESOLVED_AT]));
        }
        values[FIELD_RESOLVED_AT] = json_of(JSON_ABSENT);
    }
}

static void add_time_to_resolve(Ticket *ticket) {
    Json *held = &ticket->record.values[FIELD_RESOLUTION_TIME_HOURS];
    double hours = number_round(record_resolution_hours(&ticket->record), 2);
    if (!held->type && hours > 0) *held = value_decimal(ticket->arena, hours);
}

static void remark_on_comments(Ticket *ticket) {
    Str id = ticket_id(ticket);
    for (size_t i = 0; i < ticket->comments_hidden; i++)
        remarks_add(ticket->remarks, REMARK_HIDDEN_COMMENT, id);
    if (ticket->comments_counted <= ticket->comments_given) return;
    remarks_add(ticket->remarks,
                ticket->comments_given ? REMARK_FEWER_COMMENTS : REMARK_NO_COMMENTS,
                str_format(ticket->arena, "%.*s has %zu of %zu", STR_ARG(id),
                           ticket->comments_given, ticket->comments_counted));
}

// What the rest of Casebook reads under these keys, whatever the tracker calls it.
static Json common_custom(const Ticket *ticket) {
    Json none = json_of(JSON_ABSENT);
    return JSON_OBJECT_OF(
        ticket->arena, {"comments", json_filled(ticket->comments)},
        {"links", json_filled(ticket->links)},
        {"components", ticket->components.members.len > 1 ? ticket->components : none},
        {"workaround", json_filled(json_string(ticket->workaround))},
        {"url", json_filled(json_string(ticket->url))});
}

static void gather_custom(Ticket *ticket) {
    Arena *arena = ticket->arena;
    Json *held = &ticket->record.values[FIELD_CUSTOM_FIELDS];
    Json gathered = json_of(JSON_OBJECT);
    json_extend(arena, &gathered, *held);
    Json common = common_custom(ticket);
    for (size_t i = 0; i < common.members.len; i++) {
        Str key = common.members.items[i].key;
        if (!json_find(*held, key).type) json_add(arena, &gathered, key, json_at(common, i));
    }
    for (size_t i = 0; i < ticket->custom.members.len; i++) {
        Json values = json_at(ticket->custom, i);
        Json value = values.members.len == 1 ? json_at(values, 0) : values;
        Str key = ticket->custom.members.items[i].key;
        Json earlier = json_find(gathered, key);
        if (json_equal(earlier, value)) continue;
        if (str_is(key, "url") && str_starts_with(value.text, STR("http")) &&
            !is_page(value.text)) {
            key = STR("api_url");
            earlier = json_find(gathered, key);
        }
        if (earlier.type) key = str_format(arena, "%.*s (%zu)", STR_ARG(key), i + 2);
        json_add(arena, &gathered, key, value);
    }
    if (gathered.members.len) *held = gathered;
}

static void note_source(Ticket *ticket) {
    const ImportOptions *options = &ticket->options;
    if (options->synced_by.len) ticket_note(ticket, "synced_by", json_string(options->synced_by));
    if (options->site.len &&
        (options->synced_by.len || record_source(ticket->arena, &ticket->record).site.len == 0))
        ticket_note(ticket, "site", json_string(source_site(ticket->arena, options->site)));
}

void ticket_finish(Ticket *ticket) {
    if (ticket->flaw.cause.len) return;
    settle_outcome(ticket);
    remark_on_comments(ticket);
    gather_custom(ticket);
    if (ticket_is_ours(ticket)) return;
    note_source(ticket);
    add_time_to_resolve(ticket);
    ticket_add_trace(ticket->arena, &ticket->record);
}
