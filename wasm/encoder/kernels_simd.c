// encoder/kernels_simd.c: the kernels in 128-bit wasm SIMD.
#include "encoder/kernels.h"

#ifdef __wasm_simd128__
#include <math.h>
#include <wasm_simd128.h>

enum { LANES = 4, WIDEN_STEP = PANEL_COLUMNS * PANEL_COLUMNS };

static float lane_sum(v128_t v) {
    v = wasm_f32x4_add(v, wasm_i32x4_shuffle(v, v, 2, 3, 0, 1));
    return wasm_f32x4_extract_lane(v, 0) + wasm_f32x4_extract_lane(v, 1);
}

static float lane_max(v128_t v) {
    v = wasm_f32x4_pmax(v, wasm_i32x4_shuffle(v, v, 2, 3, 0, 1));
    return wasm_f32x4_extract_lane(wasm_f32x4_pmax(v, wasm_i32x4_shuffle(v, v, 1, 0, 3, 2)), 0);
}

static v128_t multiply_add(v128_t a, v128_t b, v128_t c) {
    return wasm_f32x4_add(wasm_f32x4_mul(a, b), c);
}

// V8 builds a literal vector anew at each use, in three instructions. One that was read from
// memory stays in a register.
static v128_t constant(float value) {
    volatile float held = value;
    return wasm_f32x4_splat(held);
}

static v128_t product(const float *a, const float *b) {
    return wasm_f32x4_mul(wasm_v128_load(a), wasm_v128_load(b));
}

static float quantize(const float *values, const float *factors, size_t count, float limit,
                      int16_t *out) {
    v128_t sign = constant(-0.0F);
    v128_t low = wasm_f32x4_splat(QUANTIZE_FLOOR);
    v128_t high = low;
    for (size_t i = 0; i < count; i += PANEL_COLUMNS) {
        // Magnitudes order as their bits do, and the integer maximum is the quicker one.
        low = wasm_i32x4_max(low, wasm_v128_andnot(product(values + i, factors + i), sign));
        high = wasm_i32x4_max(
            high, wasm_v128_andnot(product(values + i + LANES, factors + i + LANES), sign));
    }
    float largest = lane_max(wasm_i32x4_max(low, high));
    v128_t step = wasm_f32x4_splat(limit / largest);
    v128_t bias = constant(ROUNDING_BIAS);
    for (size_t i = 0; i < count; i += PANEL_COLUMNS) {
        low = multiply_add(product(values + i, factors + i), step, bias);
        high = multiply_add(product(values + i + LANES, factors + i + LANES), step, bias);
        v128_t pairs =
            wasm_i16x8_narrow_i32x4(wasm_i32x4_sub(low, bias), wasm_i32x4_sub(high, bias));
        int16_t *to = out + i * TILE_ROWS;
        wasm_v128_store32_lane(to + tile_index(0, 0, 0), pairs, 0);
        wasm_v128_store32_lane(to + tile_index(0, 0, 2), pairs, 1);
        wasm_v128_store32_lane(to + tile_index(0, 0, 4), pairs, 2);
        wasm_v128_store32_lane(to + tile_index(0, 0, 6), pairs, 3);
    }
    return largest / limit;
}

static void widen(const int8_t *values, size_t count, int16_t *out) {
    for (const int8_t *end = values + count; values != end;
         values += WIDEN_STEP, out += WIDEN_STEP) {
        for (size_t i = 0; i < WIDEN_STEP; i += PANEL_COLUMNS) {
            wasm_v128_store(out + i, wasm_i16x8_load8x8(values + i));
        }
    }
}

// The sums of two rows, a and b, with four columns. `straight` has them for rows a, b, a, b, and
// `crossed` for b, a, b, a. So one load serves both rows, where a splat for each would take two,
// and workerd checks the bounds of every load.
typedef struct {
    v128_t straight, crossed;
} Sums;

static inline Sums accumulate(Sums sums, v128_t rows, v128_t columns) {
    v128_t crossed = wasm_i32x4_shuffle(rows, rows, 1, 0, 3, 2);
    return (Sums){wasm_i32x4_add(sums.straight, wasm_i32x4_dot_i16x8(rows, columns)),
                  wasm_i32x4_add(sums.crossed, wasm_i32x4_dot_i16x8(crossed, columns))};
}

static inline void store_sums(Sums sums, const float *row_scales, const Columns *columns,
                              size_t column, float *out, size_t stride) {
    v128_t rows[] = {wasm_i32x4_shuffle(sums.straight, sums.crossed, 0, 5, 2, 7),
                     wasm_i32x4_shuffle(sums.crossed, sums.straight, 0, 5, 2, 7)};
    v128_t scales = wasm_v128_load(columns->scales + column);
    v128_t biases = wasm_v128_load(columns->biases + column);
    for (size_t row = 0; row < 2; row++) {
        v128_t scale = wasm_f32x4_mul(wasm_v128_load32_splat(row_scales + row), scales);
        wasm_v128_store(out + row * stride + column,
                        multiply_add(wasm_f32x4_convert_i32x4(rows[row]), scale, biases));
    }
}

static inline void multiply_tile(const Rows *rows, size_t row, const Columns *columns,
                                 size_t column, float *out, size_t stride) {
    const int16_t *tile = rows->values + row * rows->depth;
    const int16_t *end = tile + TILE_ROWS * rows->depth;
    const int16_t *panel = columns->values + column * rows->depth;
    Sums sums[2][2] = {0};
    // Unrolled, these sums are reordered until they no longer fit in the registers.
#pragma clang loop unroll(disable)
    for (; tile != end; tile += tile_index(0, 0, 2), panel += panel_index(0, 2, 0)) {
        for (size_t down = 0; down < 2; down++) {
            v128_t two_rows = wasm_v128_load64_splat(tile + tile_index(0, 2 * down, 0));
            for (size_t across = 0; across < 2; across++) {
                v128_t four_columns = wasm_v128_load(panel + panel_index(0, 0, LANES * across));
                sums[down][across] = accumulate(sums[down][across], two_rows, four_columns);
            }
        }
    }
    for (size_t down = 0; down < 2; down++) {
        size_t first = row + 2 * down;
        for (size_t across = 0; across < 2; across++) {
            store_sums(sums[down][across], rows->scales + first, columns, column + LANES * across,
                       out + first * stride, stride);
        }
    }
}

static void multiply(const Rows *rows, const Columns *columns, float *out, size_t stride) {
    // Copies, which the stores to `out` cannot be taken to change.
    Rows left = *rows;
    Columns right = *columns;
    for (size_t column = 0; column < right.count; column += PANEL_COLUMNS) {
        for (size_t row = 0; row < left.count; row += TILE_ROWS) {
            multiply_tile(&left, row, &right, column, out, stride);
        }
    }
}

typedef struct {
    v128_t lowest, bias, terms[4];
} Exp2;

static inline Exp2 exp2_constants(void) {
    // Minimax fit of 2^x on [-0.5, 0.5], highest power first, good to one part in 10,000.
    return (Exp2){constant(-60),
                  constant(ROUNDING_BIAS),
                  {constant(0.05517167F), constant(0.24261113F), constant(0.69326099F),
                   constant(0.99992807F)}};
}

// 2^x for x up to 60. The floor keeps the exponent from wrapping, and products from turning
// subnormal, which is a hundred times slower.
static inline v128_t exp2_lanes(const Exp2 *with, v128_t x) {
    x = wasm_f32x4_pmax(x, with->lowest);
    v128_t whole = wasm_f32x4_add(x, with->bias);
    v128_t part = wasm_f32x4_sub(x, wasm_f32x4_sub(whole, with->bias));
    v128_t power = with->terms[0];
    for (size_t i = 1; i < 4; i++) power = multiply_add(power, part, with->terms[i]);
    return wasm_i32x4_add(power, wasm_i32x4_shl(whole, 23));
}

#define LOG2_E 1.44269504F

static void gelu(float *values, size_t count) {
    Exp2 with = exp2_constants();
    v128_t linear = constant(GELU_LINEAR * LOG2_E);
    v128_t cubic = constant(GELU_CUBIC * LOG2_E);
    v128_t highest = constant(60);
    v128_t one = constant(1);
    for (float *at = values; at < values + count; at += LANES) {
        v128_t x = wasm_v128_load(at);
        v128_t exponent = wasm_f32x4_mul(x, multiply_add(wasm_f32x4_mul(x, x), cubic, linear));
        v128_t power = exp2_lanes(&with, wasm_f32x4_pmin(exponent, highest));
        wasm_v128_store(at, wasm_f32x4_div(x, wasm_f32x4_add(one, power)));
    }
}

static float softmax(float *scores, size_t count) {
    v128_t low = wasm_v128_load(scores);
    v128_t high = low;
    for (float *at = scores; at < scores + count; at += 2 * LANES) {
        low = wasm_f32x4_pmax(low, wasm_v128_load(at));
        high = wasm_f32x4_pmax(high, wasm_v128_load(at + LANES));
    }
    v128_t largest = wasm_f32x4_splat(lane_max(wasm_f32x4_pmax(low, high)));
    Exp2 with = exp2_constants();
    v128_t log2_e = constant(LOG2_E);
    v128_t sums = wasm_f32x4_splat(0);
    for (float *at = scores; at < scores + count; at += LANES) {
        v128_t below = wasm_f32x4_sub(wasm_v128_load(at), largest);
        v128_t power = exp2_lanes(&with, wasm_f32x4_mul(below, log2_e));
        sums = wasm_f32x4_add(sums, power);
        wasm_v128_store(at, power);
    }
    return lane_sum(sums);
}

static void add_norm(float *values, const float *change, size_t count, const Norm *norm) {
    v128_t sums = wasm_f32x4_splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        v128_t value = wasm_f32x4_add(wasm_v128_load(values + i), wasm_v128_load(change + i));
        wasm_v128_store(values + i, value);
        sums = wasm_f32x4_add(sums, value);
    }
    v128_t mean = wasm_f32x4_splat(lane_sum(sums) / (float)count);
    v128_t squares = wasm_f32x4_splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        v128_t centred = wasm_f32x4_sub(wasm_v128_load(values + i), mean);
        squares = multiply_add(centred, centred, squares);
    }
    v128_t factor = wasm_f32x4_splat(1 / sqrtf(lane_sum(squares) / (float)count + norm->epsilon));
    const float *gains = norm->gains;
    const float *biases = norm->biases;
    for (size_t i = 0; i < count; i += LANES) {
        v128_t unit = wasm_f32x4_mul(wasm_f32x4_sub(wasm_v128_load(values + i), mean), factor);
        wasm_v128_store(values + i,
                        multiply_add(unit, wasm_v128_load(gains + i), wasm_v128_load(biases + i)));
    }
}

const Kernels kernels_simd = {quantize, widen, multiply, gelu, softmax, add_norm};
#endif
