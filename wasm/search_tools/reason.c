#include "search_tools/reason.h"

#include "base/buf.h"
#include "base/utf8.h"

enum { WORD_BYTES = 40, MOST_WORDS = 4 };

static void add_agreement(Arena *arena, const Reason *reason, Buf *text) {
    const Features *features = &reason->features;
    if (features->named) buf_join(text, "; ", STR("its id"));
    if (features->feedback == FEEDBACK_SAME)
        buf_join(text, "; ", STR("it worked for this question before"));
    if (features->added_test) buf_join(text, "; ", STR("this change added the failing test"));
    if (features->same_signature) {
        buf_join(text, "; ", str_format(arena, "the same failure, %.*s", STR_ARG(reason->failure)));
    }
    if (reason->is_copy) buf_join(text, "; ", STR("the same text, but for numbers and ids"));
    if (text->len) return;
    for (size_t i = 0; i < MIN(reason->shared.len, MOST_WORDS); i++)
        buf_join(text, ", ", utf8_shorten(arena, reason->shared.items[i], WORD_BYTES));
    if (text->len == 0) buf_put(text, STR("only the general subject"));
}

static void add_side(Arena *arena, const char *side, Str word, Buf *text) {
    word = utf8_shorten(arena, word, WORD_BYTES);
    if (word.len) buf_join(text, "; ", str_format(arena, "%s has \"%.*s\"", side, STR_ARG(word)));
}

static void add_difference(Arena *arena, const Reason *reason, Buf *text) {
    if (reason->features.feedback == FEEDBACK_OTHER)
        buf_put(text, STR("it was reported as another failure"));
    if (reason->features.different_signature) {
        buf_join(text, "; ",
                 str_format(arena, "it fails otherwise than %.*s", STR_ARG(reason->failure)));
    }
    if (reason->features.same_signature && reason->features.other_message)
        buf_join(text, "; ", STR("the exception's message"));
    if (text->len) return;
    add_side(arena, "yours", reason->query_only, text);
    add_side(arena, "this", reason->own_only, text);
}

Str reason_text(Arena *arena, const Reason *reason) {
    Buf agrees = {.arena = arena};
    Buf differs = {.arena = arena};
    add_agreement(arena, reason, &agrees);
    add_difference(arena, reason, &differs);
    return str_format(arena, "Agrees: %.*s.%s%.*s%s", STR_ARG(buf_str(&agrees)),
                      differs.len ? " Differs: " : "", STR_ARG(buf_str(&differs)),
                      differs.len ? "." : "");
}
