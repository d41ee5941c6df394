#include "base/json.h"

#include <math.h>

#include "base/number.h"

Json json_number(Arena *arena, double value) {
    if (!isfinite(value)) return json_of(JSON_NULL);
    return (Json){.type = JSON_NUMBER, .text = number_format(arena, value)};
}

Json json_count(Arena *arena, size_t value) { return json_number(arena, (double)value); }

Json json_strings(Arena *arena, StrList strings) {
    Json array = json_of(JSON_ARRAY);
    for (size_t i = 0; i < strings.len; i++)
        json_push(arena, &array, json_string(strings.items[i]));
    return array;
}

Json json_find(Json object, Str key) {
    for (size_t i = 0; object.type == JSON_OBJECT && i < object.members.len; i++) {
        if (str_equal(object.members.items[i].key, key)) return object.members.items[i].value;
    }
    return json_of(JSON_ABSENT);
}

double json_value(Json value) {
    double number = 0;
    return value.type == JSON_NUMBER && number_parse(value.text, &number) ? number : 0;
}

const char *json_type_name(Json value) {
    static const char *const names[] = {"nothing",  "null",     "false",    "true",
                                        "a number", "a string", "an array", "an object"};
    return names[value.type];
}

bool json_equal(Json a, Json b) {
    if (a.type != b.type || !str_equal(a.text, b.text) || a.members.len != b.members.len) {
        return false;
    }
    for (size_t i = 0; i < a.members.len; i++) {
        const JsonMember *one = &a.members.items[i];
        const JsonMember *other = &b.members.items[i];
        if (!str_equal(one->key, other->key) || !json_equal(one->value, other->value)) return false;
    }
    return true;
}

Json json_copy(Arena *arena, Json value) {
    Json copy = {.type = value.type, .text = str_copy(arena, value.text)};
    for (size_t i = 0; i < value.members.len; i++) {
        const JsonMember *member = &value.members.items[i];
        json_add(arena, &copy, str_copy(arena, member->key), json_copy(arena, member->value));
    }
    return copy;
}

void json_add(Arena *arena, Json *object, Str key, Json value) {
    if (value.type != JSON_ABSENT) VEC_PUSH(arena, &object->members, (JsonMember){key, value});
}

void json_replace(Arena *arena, Json *object, const char *key, Json value) {
    for (size_t i = 0; i < object->members.len; i++) {
        if (!str_is(object->members.items[i].key, key)) continue;
        object->members.items[i].value = value;
        return;
    }
    json_set(arena, object, key, value);
}

void json_extend(Arena *arena, Json *value, Json more) {
    for (size_t i = 0; i < more.members.len; i++) {
        json_add(arena, value, more.members.items[i].key, more.members.items[i].value);
    }
}

Json json_from_pairs(Arena *arena, const JsonPair *pairs, size_t count) {
    Json object = json_of(JSON_OBJECT);
    for (size_t i = 0; i < count; i++) json_set(arena, &object, pairs[i].key, pairs[i].value);
    return object;
}

Json json_without(Arena *arena, Json object, const char *key) {
    Json kept = json_of(JSON_OBJECT);
    for (size_t i = 0; i < object.members.len; i++) {
        JsonMember member = object.members.items[i];
        if (!str_is(member.key, key)) json_add(arena, &kept, member.key, member.value);
    }
    return kept;
}
