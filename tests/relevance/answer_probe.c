// For fit-answers.js. Reads stored records, one a line, and prints for each its answer and its
// sentences with their features. The arguments are the weights, if not the fitted ones.
#include <stdio.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "kb/answer/answer.h"
#include "kb/answer/candidates.h"

static Json sentences_json(Arena *arena, const Record *record) {
    QuotableList candidates = candidates_find(arena, record);
    Json sentences = json_of(JSON_ARRAY);
    for (size_t i = 0; i < candidates.len; i++) {
        const Quotable *candidate = &candidates.items[i];
        Json features = json_of(JSON_ARRAY);
        for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
            if (candidate->cues.features >> feature & 1)
                json_push(arena, &features, json_count(arena, feature));
        }
        json_push(arena, &sentences,
                  JSON_OBJECT_OF(arena, {"text", json_string(candidate->sentence.text)},
                                 {"part", json_count(arena, candidate->part)},
                                 {"usable", json_bool(candidate->eligibility != QUOTE_NEVER)},
                                 {"features", features}));
    }
    return sentences;
}

static Status print_record(Arena *arena, Str stored, const float *weights) {
    Record record;
    QuotedAnswer answer;
    TRY(record_from_stored(arena, stored, &record));
    TRY(answer_quote_with(arena, &record, (QuoteOptions){.weights = weights}, &answer));
    Json result = JSON_OBJECT_OF(arena, {"answer", answer_json(arena, &answer)},
                                 {"link", json_string(answer_fix_link(arena, &record, &answer))},
                                 {"sentences", sentences_json(arena, &record)});
    Str text = json_to_text(arena, result);
    printf("%.*s\n", STR_ARG(text));
    return arena_status(arena);
}

int main(int argc, char **argv) {
    static char line[RECORD_MAX_BYTES + 2];
    float weights[FEATURE_COUNT] = {0};
    for (int i = 1; i < MIN(argc, FEATURE_COUNT + 1); i++) weights[i - 1] = strtof(argv[i], NULL);
    Status status = STATUS_OK;
    while (status == STATUS_OK && fgets(line, sizeof line, stdin)) {
        Arena arena = {0};
        status = print_record(&arena, str_from(line), argc > 1 ? weights : NULL);
        arena_free(&arena);
    }
    return status != STATUS_OK;
}
