// encoder/attention.c: both products of attention go through the dense layers' kernel.
#include "encoder/attention.h"

// The factors that keys and values meet get what these leave of a 32-bit sum.
#define KEY_LIMIT 4095.0F
#define VALUE_LIMIT 2047.0F
#define MASKED (-1e30F)

Status attention_init(Arena *arena, const ModelShape *shape, size_t token_count,
                      Attention *attention) {
    size_t key_count = round_up(token_count, PANEL_COLUMNS);
    size_t slots = key_count * shape->head_count;
    *attention = (Attention){
        .key_count = key_count,
        .keys = arena_zeroed(arena, slots * shape->head_width, sizeof(int16_t)),
        .values = arena_zeroed(arena, slots * shape->head_width, sizeof(int16_t)),
        .key_scales = arena_zeroed(arena, slots, sizeof(float)),
        .value_scales = arena_zeroed(arena, slots, sizeof(float)),
        .mask = arena_zeroed(arena, key_count, sizeof(float)),
        .ones = arena_alloc(arena, shape->head_width, sizeof(float)),
        .zeros = arena_zeroed(arena, shape->head_width, sizeof(float)),
    };
    TRY(arena_status(arena));
    for (size_t i = token_count; i < key_count; i++) attention->mask[i] = MASKED;
    for (size_t i = 0; i < shape->head_width; i++) attention->ones[i] = 1;
    return STATUS_OK;
}

// Quantises one head's share of the projection that lies in `engine->wide`.
static const Rows *load_head(const Attention *attention, Engine *engine, Block block, size_t head,
                             float limit) {
    const ModelShape *shape = &engine->model->shape;
    Activations share = {engine->wide + head * shape->head_width, block.count, shape->head_width,
                         (size_t)shape->head_count * shape->head_width};
    engine_load_rows(engine, share, attention->ones, limit);
    return &engine->rows;
}

// A token is a column of the keys, and a row of the values.
static void record(Attention *attention, Engine *engine, Block block, bool is_key) {
    size_t key_count = attention->key_count;
    for (size_t head = 0; head < engine->model->shape.head_count; head++) {
        const Rows *rows =
            load_head(attention, engine, block, head, is_key ? KEY_LIMIT : VALUE_LIMIT);
        size_t width = rows->depth;
        int16_t *panels = (is_key ? attention->keys : attention->values) + head * key_count * width;
        float *scales =
            (is_key ? attention->key_scales : attention->value_scales) + head * key_count;
        for (size_t row = 0; row < block.count; row++) {
            size_t token = block.first + row;
            scales[token] = rows->scales[row];
            for (size_t i = 0; i < width; i++) {
                size_t at =
                    is_key ? panel_index(width, i, token) : panel_index(key_count, token, i);
                panels[at] = rows->values[tile_index(width, row, i)];
            }
        }
    }
}

void attention_record(Attention *attention, Engine *engine, const Layer *layer, Block block) {
    engine_dense(engine, &layer->key, block.states, block.count, engine->wide);
    record(attention, engine, block, true);
    engine_dense(engine, &layer->value, block.states, block.count, engine->wide);
    record(attention, engine, block, false);
}

// Replaces one head's queries in `engine->wide` with its weighted values.
static void read_head(const Attention *attention, Engine *engine, Block block, size_t head) {
    const Kernels *kernels = engine->kernels;
    size_t width = engine->model->shape.head_width;
    size_t count = attention->key_count;
    size_t first = head * count;

    Columns keys = {attention->keys + first * width, attention->key_scales + first, attention->mask,
                    count};
    const Rows *queries = load_head(attention, engine, block, head, engine_limit(width, KEY_LIMIT));
    kernels->multiply(queries, &keys, engine->scores, count);
    float sums[BLOCK_TOKENS];
    for (size_t row = 0; row < block.count; row++) {
        sums[row] = kernels->softmax(engine->scores + row * count, count);
    }
    // Each value has a scale of its own, which the weight that it meets must carry.
    engine_load_rows(engine, (Activations){engine->scores, block.count, count, count},
                     attention->value_scales + first, engine_limit(count, VALUE_LIMIT));
    for (size_t row = 0; row < block.count; row++) engine->rows.scales[row] /= sums[row];
    Columns values = {attention->values + first * width, attention->ones, attention->zeros, width};
    kernels->multiply(&engine->rows, &values, engine->wide + head * width,
                      engine->model->shape.head_count * width);
}

void attention_read(const Attention *attention, Engine *engine, const Layer *layer, Block block) {
    engine_dense(engine, &layer->query, block.states, block.count, engine->wide);
    for (size_t head = 0; head < engine->model->shape.head_count; head++) {
        read_head(attention, engine, block, head);
    }
    engine_dense(engine, &layer->mix, engine->wide, block.count, engine->narrow);
}
