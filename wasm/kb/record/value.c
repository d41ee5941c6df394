#include "kb/record/value.h"

#include <math.h>

#include "base/buf.h"
#include "base/date.h"
#include "base/json_parse.h"

// These leave a record well within what the JSON parser reads back, inside any reply.
enum { MAX_DEPTH = 32, MAX_VALUES = 20000, MAX_INTEGER = 2147483647 };

static bool is_empty(Json value) {
    if (value.type == JSON_NUMBER) return json_value(value) == 0;
    if (value.type == JSON_STRING) return value.text.len == 0;
    return value.type != JSON_TRUE && value.members.len == 0;
}

// Written with a fraction, so that a Python caller reads a float.
Json value_decimal(Arena *arena, double number) {
    Json value = json_number(arena, number);
    if (number == floor(number) && !str_contains(value.text, STR("e"))) {
        Buf digits = {.arena = arena};
        buf_put(&digits, value.text);
        buf_put(&digits, STR(".0"));
        value.text = buf_str(&digits);
    }
    return value;
}

Str value_day(Arena *arena, double seconds) {
    return seconds > 0 && seconds <= DATE_LATEST ? date_day(arena, seconds) : STR("");
}

bool value_is_listed(Json list, Json item) {
    for (size_t i = 0; i < list.members.len; i++) {
        if (json_equal(json_at(list, i), item)) return true;
    }
    return false;
}

static Str read_id(Json *value) {
    value->text = str_trim(value->text);
    for (size_t i = 0; i < value->text.len; i++) {
        if ((unsigned char)value->text.ptr[i] < ' ') return STR("one line of text");
    }
    return value->text.len > ID_MAX_BYTES ? STR("at most 200 bytes long") : STR("");
}

static Str read_text(FieldId field, Json *value) {
    if (value->type == JSON_NUMBER) value->type = JSON_STRING;
    if (value->type != JSON_STRING) return STR("a string");
    return record_fields[field].facet == FACET_ID ? read_id(value) : STR("");
}

static Str read_list(Arena *arena, Json *value) {
    Str text = str_trim(json_text(*value));
    Json parsed = {0};
    if (str_starts_with(text, STR("[")) && json_parse(arena, text, &parsed, NULL) == STATUS_OK) {
        *value = parsed;
    } else if (value->type == JSON_STRING) {
        *value = json_of(JSON_ARRAY);
        while (text.len && value->members.len <= MAX_VALUES && !arena->failed) {
            Str item = str_trim(str_cut(&text, ','));
            if (item.len) json_push(arena, value, json_string(item));
        }
    }
    if (value->members.len > MAX_VALUES) return STR("a list of at most 20,000 strings");
    bool strings = value->type == JSON_ARRAY;
    for (size_t i = 0; i < value->members.len; i++)
        strings &= json_at(*value, i).type == JSON_STRING;
    return strings ? STR("") : STR("a list of strings");
}

static bool read_time(Json value, double *seconds) {
    if (!json_as_number(value, seconds)) {
        return date_parse(json_text(value), DATE_ORDER_UNKNOWN, seconds) == DATE_READ;
    }
    if (*seconds > DATE_LATEST) *seconds /= 1000;
    return *seconds >= 0 && *seconds <= DATE_LATEST;
}

static Str read_number(Arena *arena, FieldKind kind, Json *value) {
    double number = 0;
    if (value->type == JSON_STRING && str_trim(value->text).len == 0) {
        *value = json_of(JSON_NULL);
        return STR("");
    }
    if (kind == KIND_TIME) {
        if (!read_time(*value, &number)) return STR("epoch seconds, or a date such as 2026-03-01");
    } else {
        bool valid =
            json_as_number(*value, &number) && number >= 0 && number <= (double)MAX_INTEGER;
        if (kind == KIND_FRACTION && (!valid || number > 1)) return STR("a number from 0 to 1");
        if (kind == KIND_INTEGER && (!valid || number != floor(number))) {
            return STR("a whole number, 0 or more");
        }
        if (!valid) return STR("a number, 0 or more");
    }
    *value = kind == KIND_INTEGER ? json_number(arena, number) : value_decimal(arena, number);
    return STR("");
}

static bool within_limits(Json value, size_t depth, size_t *values) {
    if (++*values > MAX_VALUES || depth > MAX_DEPTH) return false;
    for (size_t i = 0; i < value.members.len; i++) {
        if (!within_limits(json_at(value, i), depth + 1, values)) return false;
    }
    return true;
}

static Str read_object(Arena *arena, Json *value) {
    *value = json_as_object(arena, *value);
    if (value->type != JSON_OBJECT) return STR("a JSON object");
    size_t values = 0;
    if (within_limits(*value, 0, &values)) return STR("");
    return STR("nested at most 32 deep, with at most 20,000 values");
}

Str value_read(Arena *arena, FieldId field, Json sent, Json *value) {
    FieldKind kind = record_fields[field].kind;
    *value = sent;
    Str wanted = is_empty(sent)        ? STR("")
                 : kind == KIND_TEXT   ? read_text(field, value)
                 : kind == KIND_LIST   ? read_list(arena, value)
                 : kind == KIND_OBJECT ? read_object(arena, value)
                                       : read_number(arena, kind, value);
    if (wanted.len || is_empty(*value)) *value = json_of(JSON_NULL);
    return wanted;
}
