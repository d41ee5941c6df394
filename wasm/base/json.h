// base/json.h: JSON values in memory.
#pragma once
#include "base/str.h"

typedef enum {
    JSON_ABSENT, // What a look-up gives for a missing key. Never written.
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonType;

typedef struct JsonMember JsonMember;

// Passed by value; it borrows its text and members. Add only to a value that you made yourself,
// and before you copy it.
typedef struct {
    JsonType type;
    Str text;                // A string, as valid UTF-8; or a number's digits, as they were sent.
    VEC(JsonMember) members; // Of an array or object, in order.
} Json;

struct JsonMember {
    Str key; // Empty in an array.
    Json value;
};

static inline Json json_of(JsonType type) { return (Json){.type = type}; }
static inline Json json_bool(bool value) { return json_of(value ? JSON_TRUE : JSON_FALSE); }
static inline Json json_string(Str text) { return (Json){.type = JSON_STRING, .text = text}; }
static inline Json json_word(const char *text) { return json_string(str_from(text)); }
Json json_number(Arena *arena, double value);
Json json_count(Arena *arena, size_t value);
Json json_strings(Arena *arena, StrList strings);

// Absent unless `object` is an object with exactly that key.
Json json_find(Json object, Str key);
static inline Json json_get(Json object, const char *key) {
    return json_find(object, str_from(key));
}
// Absent past the last member.
static inline Json json_at(Json value, size_t index) {
    return index < value.members.len ? value.members.items[index].value : json_of(JSON_ABSENT);
}
// A string's text; empty for every other type.
static inline Str json_text(Json value) { return value.type == JSON_STRING ? value.text : STR(""); }
// A number's value; 0 for every other type.
double json_value(Json value);
// The same of an object's member, and whether one is true.
static inline Str json_text_at(Json object, const char *key) {
    return json_text(json_get(object, key));
}
static inline double json_value_at(Json object, const char *key) {
    return json_value(json_get(object, key));
}
// Held between 0 and `most`.
static inline size_t json_count_at(Json object, const char *key, size_t most) {
    double number = json_value_at(object, key);
    return number >= (double)most ? most : (size_t)MAX(number, 0);
}
static inline bool json_flag_at(Json object, const char *key) {
    return json_get(object, key).type == JSON_TRUE;
}
static inline bool json_is_nothing(Json value) { return value.type <= JSON_NULL; }
// Nothing, or a string, array or object with nothing in it.
static inline bool json_is_empty(Json value) {
    return json_is_nothing(value) ||
           (value.type >= JSON_STRING && !value.text.len && !value.members.len);
}
// The same, or a string of white space.
static inline bool json_is_blank(Json value) {
    return value.type == JSON_STRING ? str_trim(value.text).len == 0 : json_is_empty(value);
}
// For members that are left out when they tell nothing.
static inline Json json_filled(Json value) { return json_is_empty(value) ? (Json){0} : value; }
static inline Json json_mark(bool is_set) { return json_of(is_set ? JSON_TRUE : JSON_ABSENT); }
// Such as "a string" or "null", for messages.
const char *json_type_name(Json value);
// The same members in the same order, and numbers with the same digits.
bool json_equal(Json a, Json b);
// A copy that borrows nothing.
Json json_copy(Arena *arena, Json value);

// These append without looking for an equal key, borrow the key, and skip an absent value.
void json_add(Arena *arena, Json *object, Str key, Json value);
static inline void json_set(Arena *arena, Json *object, const char *key, Json value) {
    json_add(arena, object, str_from(key), value);
}
static inline void json_push(Arena *arena, Json *array, Json value) {
    json_add(arena, array, STR(""), value);
}
static inline Json json_list_of(Arena *arena, Json item) {
    Json list = json_of(JSON_ARRAY);
    json_push(arena, &list, item);
    return list;
}
// A copy of `object` without that key. It borrows the other members.
Json json_without(Arena *arena, Json object, const char *key);
// Puts `value` in the place of the key's member, or else appends it.
void json_replace(Arena *arena, Json *object, const char *key, Json value);
// Appends every member of `more`.
void json_extend(Arena *arena, Json *value, Json more);

typedef struct {
    const char *key;
    Json value;
} JsonPair;

Json json_from_pairs(Arena *arena, const JsonPair *pairs, size_t count);

// JSON_OBJECT_OF(arena, {"count", json_count(arena, 2)}, {"ok", json_bool(true)})
#define JSON_OBJECT_OF(arena, ...)                                                                 \
    json_from_pairs((arena), (JsonPair[]){__VA_ARGS__},                                            \
                    sizeof((JsonPair[]){__VA_ARGS__}) / sizeof(JsonPair))
