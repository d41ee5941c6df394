#include "ingest/ticket/shorten.h"

#include "base/utf8.h"

enum {
    // The rest is for what the server and a later analysis add.
    FITTING_BYTES = RECORD_MAX_BYTES - 50000,
    SHORTEST_CUT_BYTES = 200,
    // custom_fields holds 20,000 values, and a comment takes about six.
    MOST_COMMENTS = 3000,
};

// An error stands at the end of a log as often as at its start.
static Str cut_text(Arena *arena, Str text, size_t most_bytes) {
    Str head = utf8_head(text, most_bytes / 2);
    Str tail = str_skip(text, utf8_head(text, text.len - most_bytes / 2).len);
    Buf cut = {.arena = arena};
    buf_put(&cut, head);
    buf_put(&cut, str_format(arena, "\n[%zu bytes cut]\n", text.len - head.len - tail.len));
    buf_put(&cut, tail);
    return buf_str(&cut);
}

static Json cut_value(Arena *arena, Json value, size_t most_bytes, size_t *cut_count) {
    if (value.type == JSON_STRING && value.text.len > most_bytes) {
        ++*cut_count;
        return json_string(cut_text(arena, value.text, most_bytes));
    }
    if (value.members.len == 0) return value;
    Json copy = json_of(value.type);
    for (size_t i = 0; i < value.members.len; i++) {
        json_add(arena, &copy, value.members.items[i].key,
                 cut_value(arena, json_at(value, i), most_bytes, cut_count));
    }
    return copy;
}

static size_t cut_record(Arena *arena, Record *record, size_t most_bytes) {
    size_t cut_count = 0;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        record->values[field] = cut_value(arena, record->values[field], most_bytes, &cut_count);
    return cut_count;
}

// Its bytes as JSON, if each byte of text took `per_byte`: at least one, and at most six.
static size_t estimate_bytes(Json value, size_t per_byte) {
    enum { PUNCTUATION_BYTES = 8 };
    size_t bytes = per_byte * value.text.len + (per_byte > 1 ? PUNCTUATION_BYTES : 0);
    for (size_t i = 0; i < value.members.len; i++) {
        bytes +=
            per_byte * value.members.items[i].key.len + estimate_bytes(json_at(value, i), per_byte);
    }
    return bytes;
}

// The estimates spare nearly every record the time, and a huge one the memory, of being written.
static bool fits(Arena *arena, const Record *record, size_t limit) {
    size_t least = 0;
    size_t most = 0;
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        least += estimate_bytes(record->values[field], 1);
        most += estimate_bytes(record->values[field], 6) + record_fields[field].key.len;
    }
    if (most <= limit || least > limit) return most <= limit;
    SCRATCH(scratch, arena);
    return record_to_stored(&scratch, record).len <= limit;
}

static bool fits_when_cut(Arena *arena, Record record, size_t most_bytes) {
    SCRATCH(scratch, arena);
    cut_record(&scratch, &record, most_bytes);
    return fits(&scratch, &record, FITTING_BYTES);
}

static Str cut_longest_texts(Arena *arena, Record *record) {
    enum { SERVERS_BYTES = 4000 };
    if (fits(arena, record, RECORD_MAX_BYTES - SERVERS_BYTES)) return STR("");
    size_t most_bytes = FITTING_BYTES;
    while (most_bytes * 3 / 4 > SHORTEST_CUT_BYTES && !fits_when_cut(arena, *record, most_bytes))
        most_bytes = most_bytes * 3 / 4;
    size_t count = cut_record(arena, record, most_bytes);
    if (count == 0) return STR("");
    if (count == 1) return str_format(arena, "its longest text was cut to %zu bytes", most_bytes);
    return str_format(arena, "its %zu longest texts were cut to %zu bytes", count, most_bytes);
}

static Str drop_middle_comments(Arena *arena, Record *record) {
    Json comments = record_comments(record);
    size_t count = comments.members.len;
    if (count <= MOST_COMMENTS) return STR("");
    Json kept = json_of(JSON_ARRAY);
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_COMMENTS / 2 || i >= count - MOST_COMMENTS / 2)
            json_push(arena, &kept, json_at(comments, i));
    }
    json_replace(arena, &record->values[FIELD_CUSTOM_FIELDS], "comments", kept);
    return str_format(arena, "the middle %zu of its %zu comments were left out",
                      count - MOST_COMMENTS, count);
}

Str shorten_record(Arena *arena, Record *record) {
    Buf losses = {.arena = arena};
    buf_put(&losses, drop_middle_comments(arena, record));
    buf_join(&losses, ", and ", cut_longest_texts(arena, record));
    if (losses.len == 0) return STR("");
    Str id = record_text(record, FIELD_TICKET_ID);
    return str_format(arena, "%.*s is larger than a record can be, so %.*s", STR_ARG(id),
                      STR_ARG(buf_str(&losses)));
}
