// For fit-ranking.js. Linked into a copy of the core, it notes the inputs of its models as a
// search works them out. The operation `probe` hands over the notes of the last search.
#include "base/json_write.h"
#include "host/operations.h"
#include "search/rank/probability_inputs.h"
#include "search/rank/score_inputs.h"

static Arena notes;
static Json candidates = {.type = JSON_ARRAY};
static Json lists = {.type = JSON_ARRAY};

static Json numbers(const float *values, size_t count) {
    Json list = json_of(JSON_ARRAY);
    for (size_t i = 0; i < count; i++) json_push(&notes, &list, json_number(&notes, values[i]));
    return list;
}

static Str id_of(const Corpus *corpus, uint32_t key) {
    Arena scratch = {0};
    Document document = {0};
    bool loaded = corpus->load(corpus->source, &scratch, key, &document) == STATUS_OK;
    Str id = str_copy(&notes, loaded ? document.facets.items[0].value : STR(""));
    arena_free(&scratch);
    return id;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's --wrap.
ScoreInputs __real_score_inputs(const Search *search, const Candidate *candidate);
Status __real_operations_run(App *app, Arena *arena, HostFrame input, HostFrame *output);

ScoreInputs __wrap_score_inputs(const Search *search, const Candidate *candidate) {
    ScoreInputs inputs = __real_score_inputs(search, candidate);
    const Group *group = retrieval_group_of(search, candidate);
    uint32_t shown = group ? group->shown : candidate->document;
    Str id = id_of(&search->corpus, corpus_key(&search->corpus, shown));
    json_push(&notes, &candidates,
              JSON_OBJECT_OF(&notes, {"id", json_string(id)},
                             {"inputs", numbers(inputs.values, COUNT_OF(inputs.values))}));
    return inputs;
}

// No list is turned down, so that the fit sees every first hit.
bool __wrap_probability_is_nearby(const Assessment *assessment, bool is_aside) {
    (void)is_aside;
    ProbabilityInputs inputs = probability_inputs(assessment);
    json_push(&notes, &lists,
              JSON_OBJECT_OF(&notes, {"byMeaning", json_bool(assessment->by_meaning)},
                             {"same", numbers(inputs.same, COUNT_OF(inputs.same))},
                             {"nearby", numbers(inputs.nearby, COUNT_OF(inputs.nearby))}));
    return true;
}

Status __wrap_operations_run(App *app, Arena *arena, HostFrame input, HostFrame *output) {
    if (!str_starts_with(input.head, STR("{\"op\":\"probe\"")))
        return __real_operations_run(app, arena, input, output);
    Json both = JSON_OBJECT_OF(arena, {"candidates", candidates}, {"lists", lists});
    *output = (HostFrame){.head = json_to_text(arena, both)};
    arena_reset(&notes);
    candidates = lists = json_of(JSON_ARRAY);
    return arena_status(arena);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
