#include "search/trace/failure_key.h"

#include "base/buf.h"
#include "base/hash.h"
#include "search/trace/exception.h"
#include "search/trace/fingerprint.h"
#include "search/trace/slices.h"

enum { FEWEST_OUTPUT_WORDS = 4, LONGEST_COMPARED_NUMBER = 4 };

// What follows one of these depends on a tool's version or its options.
static const char trailers[] = "; did you mean| [-W| -> [Help| [recovered|', src/";

static uint32_t hash_of(Str text) { return text.len ? (uint32_t)hash_bytes(text, 0) | 1 : 0; }

static uint32_t hash_of_words(Str text) {
    Fingerprint words = {0};
    fingerprint_add(&words, text);
    return words.words ? (uint32_t)words.hash | 1 : 0;
}

// "a.py::Cart::test_x[1]", "shop.CartTest.adds", "CartTest > adds()" or "cart › adds an item".
static void set_test(Arena *arena, FailureKey *key, Str subject) {
    for (Str joints = STR(" › | > "); joints.len;) {
        Str joint = list_next(&joints);
        for (; str_contains(subject, joint); subject = after_text(subject, joint))
            key->owner = hash_of(after_last(before_text(subject, joint), "."));
    }
    if (str_contains(subject, STR(".py::"))) {
        Str module = after_last(before_text(subject, STR(".py::")), "/\\");
        subject = str_format(arena, "%.*s.%.*s", STR_ARG(module),
                             STR_ARG(after_text(subject, STR(".py::"))));
    }
    Str name = before_first(subject, "[(");
    if (key->owner == 0 && is_name(name, ".:->")) {
        // JUnit 4 prints "adds(shop.CartTest)", and Maven "CartTest>BaseTest.adds".
        Str bracketed = before_first(after_last(subject, "("), ")");
        bool is_class =
            is_name(name, "") && is_name(bracketed, ".") && str_contains(bracketed, STR("."));
        Str owner = is_class ? bracketed : before_first(before_last(name, ".:"), ">");
        owner.len -= str_ends_with(owner, STR(":"));
        key->owner = hash_of(after_last(owner, ".:"));
        name = after_last(name, ".:");
    }
    key->name = hash_of(is_name(name, "") ? name : subject);
}

// A checkout's folder and a temporary one change from run to run.
static Str without_folders(Arena *arena, Str text) {
    Buf kept = {.arena = arena};
    while (text.len) {
        Str word = take_token(&text);
        Str lead = before_first(word, "/\\");
        bool is_absolute = lead.len < word.len &&
                           (lead.len == 0 || ascii_is_one_of(lead.ptr[lead.len - 1], "'\"(=:")) &&
                           !str_contains(word, STR("http"));
        buf_join(&kept, " ", is_absolute ? after_last(word, "/\\") : word);
    }
    return buf_str(&kept);
}

// A compiler's words are the same each time, but its quotation marks follow the locale.
static uint32_t hash_of_diagnostic(Arena *arena, Str text) {
    Buf kept = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if ((unsigned char)c < 0x80 && !ascii_is_one_of(c, "'\"` ")) buf_byte(&kept, c);
    }
    return hash_of(buf_str(&kept));
}

// The values that an assertion compared: a 500 is not the fault that a 200 is. A long number is
// rather an id, and one with a fraction or a unit a measurement.
static uint32_t hash_of_compared(Str text) {
    uint64_t hash = 0;
    if (!contains_any(text, "ssert|xpected|want|got |Received|actual|left: |right: ") &&
        !starts_with_any(text, "- |+ "))
        return 0;
    while (text.len) {
        Str word = take_token(&text);
        while (word.len && ascii_is_one_of(word.ptr[0], "<[(")) word = str_skip(word, 1);
        word = before_first(word, ">]),;");
        if (str_is_digits(word) && word.len <= LONGEST_COMPARED_NUMBER &&
            !equals_any(before_first(text, " ,."), "ms|s|seconds|milliseconds")) {
            hash = hash_bytes(word, hash);
        }
    }
    return (uint32_t)hash;
}

// Sets the type. Gives the error as Maven's summary has it: "IllegalState no reply", and an
// assertion's message alone. Gradle gives only a place, so then nothing is left.
static Str take_type(Arena *arena, FailureKey *key, Str error) {
    Exception exception = exception_in(before_text(error, STR(" at ")));
    if (!exception.opens_line) return error;
    key->type = hash_of(exception.type);
    Str message = after_text(error, exception.type);
    if (str_starts_with(message, STR(" at "))) return STR("");
    if (contains_any(exception.type, "Assertion|Comparison")) return message;
    Str stem = before_text(before_text(exception.type, STR("Exception")), STR("Error"));
    return str_format(arena, "%.*s%.*s", STR_ARG(stem), STR_ARG(message));
}

FailureKey failure_key_of(Arena *arena, const Failure *failure) {
    FailureKey key = {.kind = failure->kind};
    bool is_test = failure->kind == FAILURE_TEST;
    bool is_diagnostic = failure->kind == FAILURE_DIAGNOSTIC;
    if (is_test) {
        set_test(arena, &key, failure->subject);
    } else if (is_diagnostic) {
        key.name = hash_of(before_first(after_last(failure->subject, "/\\"), ":"));
    } else {
        key.name = hash_of_words(failure->subject);
    }
    size_t words = 0;
    for (size_t i = 0; i < failure->error_count; i++) {
        Str text = str_trim(failure->error[i]);
        if (i == 0 && is_test) text = take_type(arena, &key, text);
        // A summary cuts its lines to the terminal's width.
        if (text.len == 0 || (is_test && str_ends_with(text, STR("...")))) break;
        for (Str rest = str_from(trailers); rest.len;) text = before_text(text, list_next(&rest));
        text = without_folders(arena, text);
        key.error[i] = is_diagnostic ? hash_of_diagnostic(arena, text) : hash_of_words(text);
        key.error[i] = (key.error[i] + (is_test ? hash_of_compared(text) : 0)) | 1;
        words += count_tokens(text);
    }
    key.is_vague = failure->kind == FAILURE_STATUS ||
                   (failure->kind == FAILURE_OUTPUT && words < FEWEST_OUTPUT_WORDS);
    return key;
}
