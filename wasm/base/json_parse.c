#include "base/json_parse.h"

#include "base/number.h"
#include "base/scan.h"
#include "base/strset.h"
#include "base/utf8.h"
#include "cJSON.h"

// Alone, cJSON rounds long numbers, cuts strings at \u0000, refuses half a surrogate pair, recurses
// deeply, and accepts invalid UTF-8 and loose numbers. json_guard checks every token, and rewrites
// those that cJSON would harm with two bytes that valid UTF-8 never holds.

enum { JSON_MAX_DEPTH = 64, JSON_MAX_VALUES = 200000 };

#define JSON_NUMBER_MARK '\xFF' // Opens a string that holds a number's digits.
#define JSON_NUL_MARK '\xFE'    // Stands for U+0000.

typedef struct {
    Str text;
    size_t at;
    size_t copied; // Text before this offset is already in `out`.
    Buf out;
} Guard;

static char peek(const Guard *guard) {
    return (char)(guard->at < guard->text.len ? guard->text.ptr[guard->at] : 0);
}

// Puts `replacement` in the place of the next `len` bytes.
static void replace(Guard *guard, size_t len, Str replacement) {
    buf_bytes(&guard->out, guard->text.ptr + guard->copied, guard->at - guard->copied);
    buf_put(&guard->out, replacement);
    guard->at += len;
    guard->copied = guard->at;
}

// The UTF-16 unit of the \uXXXX escape at `at`, or -1.
static long escaped_unit(Str text, size_t at) {
    Str escape = str_head(str_skip(text, at), 6);
    if (escape.len < 6 || !str_starts_with(escape, STR("\\u"))) return -1;
    long unit = 0;
    for (size_t i = 2; i < 6; i++) {
        char c = ascii_lower(escape.ptr[i]);
        if (!ascii_is_digit(c) && (c < 'a' || c > 'f')) return -1;
        unit = unit * 16 + (ascii_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return unit;
}

static const char *pass_escape(Guard *guard) {
    static const char nul_mark = JSON_NUL_MARK;
    long unit = escaped_unit(guard->text, guard->at);
    if (unit < 0) {
        guard->at++;
        if (!ascii_is_one_of(peek(guard), "\"\\/bfnrt")) return "a string has a bad escape";
        guard->at++;
    } else if (unit == 0) {
        replace(guard, 6, (Str){&nul_mark, 1});
    } else if (unit < 0xD800 || unit > 0xDFFF) {
        guard->at += 6;
    } else if (unit < 0xDC00 && (escaped_unit(guard->text, guard->at + 6) & ~0x3FFL) == 0xDC00) {
        guard->at += 12;
    } else {
        replace(guard, 6, STR("\xEF\xBF\xBD"));
    }
    return NULL;
}

static const char *pass_string(Guard *guard) {
    guard->at++;
    for (;;) {
        size_t at = guard->at + scan_plain_json(str_skip(guard->text, guard->at));
        const unsigned char *bytes = (const unsigned char *)guard->text.ptr;
        guard->at = at;
        if (at == guard->text.len) return "the text ends inside a string";
        if (bytes[at] < ' ') return "a string holds a raw line break or control character";
        if (bytes[at] == '"') break;
        const char *problem = pass_escape(guard);
        if (problem) return problem;
    }
    guard->at++;
    return NULL;
}

static bool accept(Guard *guard, const char *choices) {
    bool found = ascii_is_one_of(peek(guard), choices);
    guard->at += found;
    return found;
}

static bool accept_digits(Guard *guard) {
    size_t start = guard->at;
    while (ascii_is_digit(peek(guard))) guard->at++;
    return guard->at > start;
}

static const char *pass_number(Guard *guard) {
    static const char opening[] = {'"', JSON_NUMBER_MARK};
    replace(guard, 0, (Str){opening, sizeof opening});
    accept(guard, "-");
    bool valid = accept(guard, "0") || accept_digits(guard);
    if (valid && accept(guard, ".")) valid = accept_digits(guard);
    if (valid && accept(guard, "eE")) {
        accept(guard, "+-");
        valid = accept_digits(guard);
    }
    replace(guard, 0, STR("\""));
    return valid && !ascii_is_digit(peek(guard)) ? NULL : "a number is malformed";
}

// Fails with STATUS_INVALID or STATUS_TOO_LONG and a phrase in `*problem`, or STATUS_NO_MEMORY.
static Status json_guard(Arena *arena, Str text, Str *safe, const char **problem) {
    Guard guard = {.text = text, .out = {.arena = arena}};
    size_t depth = 0;
    size_t values = 0;
    *problem = utf8_valid_length(text) < text.len ? "the text is not valid UTF-8" : NULL;
    while (!*problem && guard.at < text.len) {
        char c = peek(&guard);
        if (c == '"') {
            *problem = pass_string(&guard);
        } else if (c == '-' || ascii_is_digit(c)) {
            *problem = pass_number(&guard);
        } else if ((unsigned char)c < ' ' && c != '\n' && c != '\r' && c != '\t') {
            *problem = "the text holds a control character";
        } else {
            guard.at++;
            depth += c == '[' || c == '{';
            depth -= (c == ']' || c == '}') && depth > 0;
            values += c == ',' || c == '[' || c == '{';
        }
        if (depth > JSON_MAX_DEPTH || values > JSON_MAX_VALUES) {
            *problem = depth > JSON_MAX_DEPTH ? "nesting is over the depth limit of 64 levels"
                                              : "it holds over 200,000 values";
            return STATUS_TOO_LONG;
        }
    }
    if (*problem) return STATUS_INVALID;
    if (guard.copied) replace(&guard, 0, STR(""));
    *safe = guard.copied ? buf_str(&guard.out) : text;
    return arena_status(arena);
}

enum { KEYS_COMPARED_IN_PAIRS = 48, SHOWN_KEY_BYTES = 80 };

// cJSON's hooks take no context. Parsing never yields, so one variable serves.
static Arena *cjson_arena;
static void *cjson_alloc(size_t bytes) { return arena_alloc(cjson_arena, bytes, 1); }
static void cjson_free(void *block) { (void)block; }

static Str own_string(Arena *arena, char *marked) {
    Str text = str_from(marked);
    for (char *nul = strchr(marked, JSON_NUL_MARK); nul; nul = strchr(nul + 1, JSON_NUL_MARK)) {
        *nul = 0;
    }
    return str_copy(arena, text);
}

static const Str *repeated_key(Json object) {
    const JsonMember *members = object.members.items;
    StrSet seen = {.arena = cjson_arena};
    for (size_t i = 0; i < object.members.len; i++) {
        if (object.members.len > KEYS_COMPARED_IN_PAIRS) {
            if (strset_add(&seen, members[i].key) < i) return &members[i].key;
            continue;
        }
        for (size_t j = 0; j < i; j++) {
            if (str_equal(members[i].key, members[j].key)) return &members[i].key;
        }
    }
    return NULL;
}

static Status convert(Arena *arena, const cJSON *node, Json *value, Str *problem) {
    if (cJSON_IsString(node)) {
        bool number = node->valuestring[0] == JSON_NUMBER_MARK;
        *value = (Json){.type = number ? JSON_NUMBER : JSON_STRING,
                        .text = own_string(arena, node->valuestring + number)};
        return STATUS_OK;
    }
    if (!cJSON_IsArray(node) && !cJSON_IsObject(node)) {
        *value = cJSON_IsNull(node) ? json_of(JSON_NULL) : json_bool(cJSON_IsTrue(node));
        return STATUS_OK;
    }
    *value = json_of(cJSON_IsArray(node) ? JSON_ARRAY : JSON_OBJECT);
    if (!node->child) return STATUS_OK;
    value->members.cap = (size_t)cJSON_GetArraySize(node);
    value->members.items = arena_alloc(arena, value->members.cap, sizeof(JsonMember));
    if (!value->members.items) return STATUS_NO_MEMORY;
    for (const cJSON *child = node->child; child; child = child->next) {
        if (child->string && child->string[0] == JSON_NUMBER_MARK) {
            *problem = STR("a key is not a string");
            return STATUS_INVALID;
        }
        JsonMember *member = &value->members.items[value->members.len++];
        member->key = child->string ? own_string(arena, child->string) : STR("");
        TRY(convert(arena, child, &member->value, problem));
    }
    const Str *key = value->type == JSON_OBJECT ? repeated_key(*value) : NULL;
    if (!key) return STATUS_OK;
    Str shown = utf8_shorten(arena, *key, SHOWN_KEY_BYTES);
    *problem = str_format(arena, "the key \"%.*s\" appears twice", STR_ARG(shown));
    return STATUS_INVALID;
}

static Status parse(Arena *arena, Str text, Json *value, Str *problem) {
    const char *phrase = NULL;
    Status status = json_guard(cjson_arena, text, &text, &phrase);
    *problem = str_from(phrase);
    TRY(status);
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = cjson_alloc, .free_fn = cjson_free});
    const char *end = NULL;
    const cJSON *root =
        text.len ? cJSON_ParseWithLengthOpts(text.ptr, text.len, &end, false) : NULL;
    if (!root) {
        *problem =
            text.len ? STR("the text is not JSON, or is cut short") : STR("the text is empty");
        return STATUS_INVALID;
    }
    for (; end < text.ptr + text.len; end++) {
        if (ascii_is_space(*end)) continue;
        *problem = STR("more text follows the JSON value");
        return STATUS_INVALID;
    }
    return convert(arena, root, value, problem);
}

Status json_parse(Arena *arena, Str text, Json *value, Str *problem) {
    if (str_starts_with(text, STR("\xEF\xBB\xBF"))) text = str_skip(text, 3);
    SCRATCH(scratch, arena);
    cjson_arena = &scratch;
    Str cause = {0};
    Status status = parse(arena, text, value, &cause);
    cjson_arena = NULL;
    if (arena->failed) status = STATUS_NO_MEMORY;
    if (status != STATUS_OK) *value = json_of(JSON_ABSENT);
    if (problem) *problem = cause;
    return status;
}

Json json_as_object(Arena *arena, Json value) {
    if (value.type == JSON_STRING) (void)json_parse(arena, value.text, &value, NULL);
    return value.type == JSON_OBJECT ? value : json_of(JSON_ABSENT);
}

bool json_as_number(Json value, double *number) {
    return number_parse(str_trim(value.text), number);
}
