// encoder/kernels_plain.c: the kernels as plain loops, which define what the SIMD ones must give.
#include "encoder/kernels.h"

#include <math.h>
#include <string.h>

static float quantize(const float *values, const float *factors, size_t count, float limit,
                      int16_t *out) {
    float largest = QUANTIZE_FLOOR;
    for (size_t i = 0; i < count; i++) largest = fmaxf(largest, fabsf(values[i] * factors[i]));
    float step = limit / largest;
    for (size_t i = 0; i < count; i++) {
        float scaled = values[i] * factors[i] * step;
        float biased = scaled + ROUNDING_BIAS;
        uint32_t bits;
        memcpy(&bits, &biased, sizeof bits);
        out[tile_index(count, 0, i)] = (int16_t)bits;
    }
    return largest / limit;
}

static void widen(const int8_t *values, size_t count, int16_t *out) {
    for (size_t i = 0; i < count; i++) out[i] = (int16_t)values[i];
}

static void multiply(const Rows *rows, const Columns *columns, float *out, size_t stride) {
    for (size_t row = 0; row < rows->count; row++) {
        for (size_t column = 0; column < columns->count; column++) {
            // Unsigned, so that the NaNs of a nonsensical model wrap the sum as they do in SIMD.
            uint32_t sum = 0;
            for (size_t i = 0; i < rows->depth; i++) {
                int16_t value = rows->values[tile_index(rows->depth, row, i)];
                sum += (uint32_t)(value * columns->values[panel_index(rows->depth, i, column)]);
            }
            float scale = rows->scales[row] * columns->scales[column];
            out[row * stride + column] = (float)(int32_t)sum * scale + columns->biases[column];
        }
    }
}

static void gelu(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float x = values[i];
        values[i] = x / (1 + expf(x * (GELU_LINEAR + GELU_CUBIC * x * x)));
    }
}

static float softmax(float *scores, size_t count) {
    float largest = scores[0];
    for (size_t i = 0; i < count; i++) largest = fmaxf(largest, scores[i]);
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = expf(scores[i] - largest);
        sum += scores[i];
    }
    return sum;
}

static void add_norm(float *values, const float *change, size_t count, const Norm *norm) {
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] += change[i];
        sum += values[i];
    }
    float mean = sum / (float)count;
    float squares = 0;
    for (size_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    float factor = 1 / sqrtf(squares / (float)count + norm->epsilon);
    for (size_t i = 0; i < count; i++) {
        values[i] = (values[i] - mean) * factor * norm->gains[i] + norm->biases[i];
    }
}

const Kernels kernels_plain = {quantize, widen, multiply, gelu, softmax, add_norm};
