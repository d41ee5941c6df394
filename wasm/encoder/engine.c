// encoder/engine.c: dense layers over a block of tokens.
#include "encoder/engine.h"

Status engine_init(Arena *arena, const Model *model, const Kernels *kernels, Engine *engine) {
    const ModelShape *shape = &model->shape;
    size_t keys = round_up(shape->max_tokens, PANEL_COLUMNS);
    size_t widest = MAX(shape->width, shape->inner_width);
    widest = MAX(widest, (size_t)shape->head_count * shape->head_width);
    *engine = (Engine){
        .model = model,
        .kernels = kernels,
        .wide = arena_alloc(arena, BLOCK_TOKENS * widest, sizeof(float)),
        .narrow = arena_alloc(arena, (size_t)BLOCK_TOKENS * shape->width, sizeof(float)),
        .scores = arena_alloc(arena, BLOCK_TOKENS * keys, sizeof(float)),
        .rows = {.values = arena_alloc(arena, BLOCK_TOKENS * MAX(widest, keys), sizeof(int16_t)),
                 .scales = arena_alloc(arena, BLOCK_TOKENS, sizeof(float))},
        .panel = arena_alloc(arena, PANEL_COLUMNS * widest, sizeof(int16_t)),
    };
    return arena_status(arena);
}

float engine_limit(size_t depth, float other) {
    size_t limit = INT32_MAX / depth / (size_t)other;
    return (float)MIN(limit, INT16_MAX);
}

void engine_load_rows(Engine *engine, Activations from, const float *factors, float limit) {
    Rows *rows = &engine->rows;
    rows->count = from.count;
    rows->depth = from.depth;
    for (size_t i = 0; i < from.count; i++) {
        rows->scales[i] =
            engine->kernels->quantize(from.values + i * from.stride, factors, from.depth, limit,
                                      rows->values + tile_index(from.depth, i, 0));
    }
}

void engine_dense(Engine *engine, const Dense *dense, const float *values, size_t count,
                  float *out) {
    size_t depth = dense->inputs;
    engine_load_rows(engine, (Activations){values, count, depth, depth}, dense->factors,
                     engine_limit(depth, -INT8_MIN));
    for (size_t column = 0; column < dense->outputs; column += PANEL_COLUMNS) {
        // Widened once, a panel stays in the first cache while every row passes over it.
        engine->kernels->widen(dense->weights + column * depth, PANEL_COLUMNS * depth,
                               engine->panel);
        Columns columns = {engine->panel, dense->scales + column, dense->biases + column,
                           PANEL_COLUMNS};
        engine->kernels->multiply(&engine->rows, &columns, out + column, dense->outputs);
    }
}
