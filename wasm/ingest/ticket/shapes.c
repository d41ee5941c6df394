#include "ingest/ticket/shapes.h"

#include <math.h>

#include "base/buf.h"
#include "base/date.h"
#include "search/trace/slices.h"

static void end_line(Buf *out) {
    if (out->len && out->ptr[out->len - 1] != '\n') buf_byte(out, '\n');
}

// Mentions, emoji, statuses, cards, dates and media carry what they show in an attribute.
static Str shown_attribute(Arena *arena, Json attributes) {
    Str text = json_text(shape_first(attributes, "text|shortName|url|title|alt"));
    if (text.len) return text;
    double seconds = 0;
    Str timestamp = json_get(attributes, "timestamp").text;
    bool dated = timestamp.len && date_parse(timestamp, DATE_ORDER_UNKNOWN, &seconds) == DATE_READ;
    return dated ? date_day(arena, seconds) : STR("");
}

static void write_text(Buf *out, Json node) {
    Str text = json_text_at(node, "text");
    buf_put(out, text);
    Json marks = json_get(node, "marks");
    for (size_t i = 0; i < marks.members.len; i++) {
        Str link = json_text(json_get(json_get(json_at(marks, i), "attrs"), "href"));
        if (link.len && !str_equal(link, text))
            buf_put(out, str_format(out->arena, " (%.*s)", STR_ARG(link)));
    }
}

static void write_node(Buf *out, Json node) {
    Str type = json_text_at(node, "type");
    Json content = json_get(node, "content");
    if (str_is(type, "hardBreak")) {
        buf_byte(out, '\n');
        return;
    }
    if (equals_any(type, "listItem|taskItem")) buf_put(out, STR("- "));
    write_text(out, node);
    Str shown = shown_attribute(out->arena, json_get(node, "attrs"));
    buf_put(out, shown);
    if (shown.len && content.members.len) end_line(out);
    for (size_t i = 0; i < content.members.len; i++) {
        // A row stays one line, so that each cell is known by its label or its column.
        if (i > 0 && str_is(type, "tableRow")) {
            if (out->len && out->ptr[out->len - 1] == '\n') out->len--;
            buf_put(out, STR(" | "));
        }
        write_node(out, json_at(content, i));
    }
    if (content.type == JSON_ARRAY || equals_any(type, "rule|blockCard|embedCard")) end_line(out);
}

static Str rich_text_plain(Arena *arena, Json document) {
    Buf out = {.arena = arena};
    write_node(&out, document);
    return str_trim(buf_str(&out));
}

bool shape_has_rich_text(Json value) {
    bool found = str_is(json_text_at(value, "type"), "doc");
    for (size_t i = 0; !found && i < value.members.len; i++)
        found = shape_has_rich_text(json_at(value, i));
    return found;
}

Json shape_at(Json object, Str path) {
    while (path.len) object = json_find(object, str_cut(&path, '/'));
    return object;
}

Json shape_first(Json object, const char *keys) {
    for (Str rest = str_from(keys); rest.len;) {
        Json value = shape_at(object, list_next(&rest));
        if (!json_is_nothing(value) && (value.type != JSON_STRING || value.text.len)) return value;
    }
    return json_of(JSON_ABSENT);
}

Json shape_plain(Arena *arena, Json value) {
    if (value.type != JSON_OBJECT) return value;
    // The Atlassian Document Format.
    if (str_is(json_text_at(value, "type"), "doc"))
        return json_string(rich_text_plain(arena, value));
    Json name = shape_first(
        value, "displayName|login|name|display_value|fullName|display_name|full_name|raw");
    // Other members make it data, which a name would not stand for, unless it has an identity.
    bool is_reference =
        value.members.len == 1 || shape_first(value, "id|self|url|key|number|link").type;
    if (!name.type && is_reference) name = shape_first(value, "value|title|key|url|summary");
    return name.type == JSON_STRING ? name : value;
}

Json shape_nodes(Arena *arena, Json value) {
    Json nodes = json_get(value, "nodes");
    if (nodes.type == JSON_ARRAY) return nodes;
    Json edges = json_get(value, "edges");
    if (edges.type != JSON_ARRAY) return value;
    nodes = json_of(JSON_ARRAY);
    for (size_t i = 0; i < edges.members.len; i++)
        json_push(arena, &nodes, json_get(json_at(edges, i), "node"));
    return nodes;
}

Str shape_id(Arena *arena, Json value) {
    Str id = str_trim(value.text);
    Str rest = id;
    Str digits = take_digits(&rest);
    if (rest.len == 0 || (digits.len && equals_any(rest, ".0|.00"))) return digits;
    double number = json_value(value);
    bool whole = number > 0 && number < 1e15 && number == floor(number);
    return whole ? str_format(arena, "%.0f", number) : id;
}
