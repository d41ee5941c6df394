// The input is a pasted text, for the tokenizer and the readers of logs and traces.
#include "base/utf8.h"
#include "fuzz.h"
#include "search/query/analysis.h"
#include "search/text/log_excerpt.h"
#include "search/text/tokenizer.h"
#include "search/trace/alignment.h"
#include "search/trace/signature.h"

static bool is_valid(Str text) { return utf8_valid_length(text) == text.len; }

static void check_token(void *context, const Token *token) {
    const Str *text = context;
    REQUIRE(token->term.len > 0 && token->term.len <= TERM_MAX_BYTES);
    REQUIRE(token->source.ptr >= text->ptr &&
            token->source.ptr + token->source.len <= text->ptr + text->len);
    REQUIRE(is_valid(token->source));
}

static void check_traces(Arena *arena, Str text) {
    Traces traces = {0};
    traces_find(arena, text, &traces);
    for (size_t i = 0; i < traces.len; i++) {
        REQUIRE(is_valid(traces.items[i].type) &&
                is_valid(signature_list(arena, &traces.items[i])));
    }
    TraceProfiles read = profiles_of_traces(arena, traces);
    profiles_add_failures(arena, failures_read(arena, text).failures, &read);
    TraceProfiles stored =
        profiles_and_traces(arena, &(TraceSources){text, .type = text, text}, &(Traces){0});
    float rarities[PROFILE_FRAMES] = {1, 0, 0.5F};
    for (size_t i = 0; i < read.len; i++) {
        REQUIRE(signature_compare(&read.items[i], &read.items[i]) != SIGNATURE_DIFFERENT);
        for (size_t j = 0; j < stored.len; j++) {
            signature_compare(&read.items[i], &stored.items[j]);
            float alignment = alignment_score(&read.items[i], rarities, &stored.items[j]);
            REQUIRE(alignment >= 0 && alignment <= 1);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Str text = utf8_repair(&arena, fuzz_input(data, size));
    tokenize(text, check_token, &text);
    Analysis analysis;
    REQUIRE(analysis_of(&arena, text, &analysis) == STATUS_OK);
    REQUIRE(is_valid(analysis.embedding_input.parts[0]));
    REQUIRE(is_valid(log_excerpt_of(&arena, text).salient));
    check_traces(&arena, text);
    arena_free(&arena);
    return 0;
}
