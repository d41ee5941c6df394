// encoder/engine.h: a model with its kernels and the memory that one slice of work passes through.
#pragma once
#include "encoder/model.h"

// A slice works on this many tokens at most. More would read the weights less often, but make
// other requests wait longer, and outgrow the processor's second cache.
enum { BLOCK_TOKENS = 64 };

// Nothing in these buffers outlives a slice, so all jobs share them.
typedef struct {
    const Model *model;
    const Kernels *kernels;
    float *wide, *narrow; // a block's activations: any of them, and those as wide as the model
    float *scores;        // one head's attention, from a block to all tokens
    Rows rows;
    int16_t *panel;
} Engine;

// The engine lives as long as `model` and `arena` do. Fails with STATUS_NO_MEMORY.
Status engine_init(Arena *arena, const Model *model, const Kernels *kernels, Engine *engine);

// `count` rows of `depth` floats, each `stride` floats after the last.
typedef struct {
    const float *values;
    size_t count, depth, stride;
} Activations;

// Quantises them into `engine->rows`, with a factor for each column.
void engine_load_rows(Engine *engine, Activations from, const float *factors, float limit);

// out = values x dense, for `count` rows. `out` may be `values`.
void engine_dense(Engine *engine, const Dense *dense, const float *values, size_t count,
                  float *out);

// The largest magnitude that an int16 factor may have if `depth` of its products with numbers up
// to `other` are to add up within 32 bits.
float engine_limit(size_t depth, float other);

static inline size_t round_up(size_t count, size_t step) {
    return (count + step - 1) / step * step;
}
