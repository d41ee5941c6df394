// encoder/kernels.h: the transformer's inner loops, as a plain set and its SIMD twin.
#pragma once
#include <stddef.h>
#include <stdint.h>

// A product's right side is stored as panels of PANEL_COLUMNS columns, and its left side as tiles
// of TILE_ROWS rows. Every `count` of values and every `depth` is a multiple of PANEL_COLUMNS.
enum { PANEL_COLUMNS = 8, TILE_ROWS = 4 };

// The columns of a panel, or the rows of a tile, take turns with two elements each, which is what a
// lane of `i32x4.dot_i16x8` multiplies and adds. This is where element `i` of one such `line` lies.
static inline size_t turn_index(size_t lines, size_t depth, size_t line, size_t i) {
    size_t turn = line % lines;
    return (line - turn) * depth + (i - i % 2) * lines + turn * 2 + i % 2;
}

static inline size_t panel_index(size_t depth, size_t row, size_t column) {
    return turn_index(PANEL_COLUMNS, depth, column, row);
}

static inline size_t tile_index(size_t depth, size_t row, size_t column) {
    return turn_index(TILE_ROWS, depth, row, column);
}

// Quantised rows in tiles, one a token, with a scale each.
typedef struct {
    int16_t *values;
    float *scales;
    size_t count, depth;
} Rows;

// Quantised columns in panels, with a scale and a bias each.
typedef struct {
    const int16_t *values;
    const float *scales, *biases;
    size_t count;
} Columns;

// Layer normalisation's learnt part.
typedef struct {
    const float *gains, *biases;
    float epsilon;
} Norm;

typedef struct {
    // Multiplies each value by its factor, scales them all so that the largest magnitude becomes
    // `limit`, and returns what one step stands for. `out` is where a row begins in its tile.
    float (*quantize)(const float *values, const float *factors, size_t count, float limit,
                      int16_t *out);
    // `count` is that of whole panels.
    void (*widen)(const int8_t *values, size_t count, int16_t *out);
    // out = rows x columns + biases, with `stride` floats from one row of `out` to the next. The
    // caller's limits keep each sum within 32 bits.
    void (*multiply)(const Rows *rows, const Columns *columns, float *out, size_t stride);
    void (*gelu)(float *values, size_t count);
    // Replaces `scores` with their softmax times the number that it returns.
    float (*softmax)(float *scores, size_t count);
    // Adds `change` to `values`, then normalises them.
    void (*add_norm)(float *values, const float *change, size_t count, const Norm *norm);
} Kernels;

extern const Kernels kernels_plain;
#ifdef __wasm_simd128__
extern const Kernels kernels_simd;
#define KERNELS_FASTEST (&kernels_simd)
#else
#define KERNELS_FASTEST (&kernels_plain)
#endif

// Adding this leaves the nearest integer in a float's low bits. Unlike a cast it is defined for
// every input, and in wasm it takes one instruction where the saturating cast takes seven.
#define ROUNDING_BIAS 12582912.0F
// Rows whose magnitudes are all below this are scaled as if they reached it, to avoid 0 / 0.
#define QUANTIZE_FLOOR 1e-20F
// GELU in its tanh form is x / (1 + exp(x * (GELU_LINEAR + GELU_CUBIC * x * x))).
#define GELU_LINEAR (-1.5957691F)
#define GELU_CUBIC (-0.07135482F)
