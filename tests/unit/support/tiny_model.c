#include "tiny_model.h"

#include "base/hash.h"
#include "check.h"
#include "encoder/loader.h"

static const char *const pieces[] = {"[UNK]", "[CLS]", "[SEP]", "time", "##out", "e", ".", "д"};

Str tiny_model_make(Arena *arena) {
    ModelHeader header = {.magic = {'C', 'B', 'E', 'M'},
                          .version = MODEL_VERSION,
                          .shape = {.width = 8,
                                    .layer_count = 1,
                                    .head_count = 2,
                                    .head_width = 8,
                                    .inner_width = 8,
                                    .piece_count = COUNT_OF(pieces),
                                    .piece_bytes = 32,
                                    .max_tokens = BLOCK_TOKENS + 3,
                                    .flags = MODEL_LOWER_CASE | MODEL_STRIP_ACCENTS,
                                    .epsilon = 1e-12F}};
    size_t bytes = 0;
    CHECK("measures a sound header", !model_measure(&header, &bytes));
    char *file = arena_alloc(arena, bytes, 1);
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value = (float)(int8_t)hash_mix(at) / 1000;
        memcpy(file + at, &value, sizeof value);
    }
    memcpy(file, &header, sizeof header);
    uint32_t offsets[COUNT_OF(pieces) + 1] = {0};
    char *text = file + sizeof header + round_up(sizeof offsets, 16);
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Str piece = str_from(pieces[i]);
        memcpy(text + offsets[i], piece.ptr, piece.len);
        offsets[i + 1] = offsets[i] + (uint32_t)piece.len;
    }
    memcpy(file + sizeof header, offsets, sizeof offsets);
    return (Str){file, bytes};
}

bool tiny_model_open(Arena *arena, Str file, Model *model) {
    Loader loader = {.arena = arena};
    return !loader_write(&loader, file) && loader.received_bytes == loader.file_bytes &&
           !model_open(arena, loader.file, model);
}

const Job *tiny_model_encode(Arena *arena, Str file, Str text) {
    Model model;
    Engine engine;
    if (!tiny_model_open(arena, file, &model)) return NULL;
    if (engine_init(arena, &model, &kernels_plain, &engine) != STATUS_OK) return NULL;
    Job *job = job_create(arena, &engine, text, MODEL_MAX_TOKENS);
    while (job && job_advance(job, &engine)) {
    }
    return job;
}
