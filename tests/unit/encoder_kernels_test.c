// The encoder's kernels: known answers, and in wasm each SIMD kernel against its plain twin.
// tests/e2e/kernels.test.js runs the wasm build.
#include <math.h>
#include <stdio.h>

#include "base/hash.h"
#include "encoder/kernels.h"
#include "support/check.h"

enum { MOST = 1536, ROWS = 3 * TILE_ROWS, COLUMNS = 3 * PANEL_COLUMNS, STRIDE = COLUMNS + 5 };

static const float ones[] = {1, 1, 1, 1, 1, 1, 1, 1};

static bool all_near(const float *got, const float *want, size_t count, float tolerance) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(got[i] - want[i]) <= tolerance * (1 + fabsf(want[i])))) return false;
    }
    return true;
}

static void test_quantize(const Kernels *kernels) {
    const float values[] = {-4, 1, 0, 0.5F, 2, -1, 0.014F, 0.016F};
    const float factors[] = {1, 1, 1, 1, 0.5F, 3, 1, 1};
    const int16_t want[] = {-400, 100, 0, 50, 100, -300, 1, 2};
    int16_t tile[TILE_ROWS * PANEL_COLUMNS] = {0};
    CHECK("gives the step", kernels->quantize(values, factors, 8, 400, tile) == 0.01F);
    for (size_t i = 0; i < 8; i++) CHECK("rounds to nearest", tile[tile_index(8, 0, i)] == want[i]);
    const float zeros[8] = {0};
    float step = kernels->quantize(zeros, ones, 8, 400, tile);
    CHECK("keeps a row of zeros", isfinite(step) && tile[0] == 0);
}

static void test_multiply(const Kernels *kernels) {
    int16_t tile[TILE_ROWS * 8] = {0};
    int16_t panel[8 * PANEL_COLUMNS] = {0};
    tile[tile_index(8, 1, 2)] = 3;
    tile[tile_index(8, 1, 7)] = -2;
    panel[panel_index(8, 2, 6)] = 10;
    panel[panel_index(8, 7, 6)] = 4;
    float scales[] = {1, 0.5F, 1, 1};
    float out[TILE_ROWS * 8];
    kernels->multiply(&(Rows){tile, scales, TILE_ROWS, 8}, &(Columns){panel, ones, ones, 8}, out,
                      8);
    for (size_t i = 0; i < COUNT_OF(out); i++) {
        CHECK("sums, scales and adds the bias", out[i] == (i == 8 + 6 ? 12.0F : 1.0F));
    }
}

static void test_curves(const Kernels *kernels) {
    float values[] = {0, 1, -1, 2, 40, -40, 1e20F, -1e4F};
    const float gelu[] = {0, 0.8413F, -0.1587F, 1.9545F, 40, 0, 1e20F, 0};
    kernels->gelu(values, 8);
    CHECK("GELU holds far from zero too", all_near(values, gelu, 8, 2e-4F));

    float scores[] = {900, 901, 900, -1e30F, -1e30F, 0, 0, 0};
    const float powers[] = {0.36788F, 1, 0.36788F, 0, 0, 0, 0, 0};
    float sum = kernels->softmax(scores, 8);
    CHECK("softmax takes huge and masked scores", all_near(scores, powers, 8, 1e-4F));
    CHECK("softmax gives its divisor", fabsf(sum - 1.73576F) < 3e-4F);

    float states[] = {2, 6, 2, 6, 2, 6, 2, 6};
    const float normal[] = {0, 2, 0, 2, 0, 2, 0, 2};
    kernels->add_norm(states, ones, 8, &(Norm){ones, ones, 0});
    CHECK("normalises", all_near(states, normal, 8, 1e-6F));
}

static void test_known_answers(const Kernels *kernels) {
    test_quantize(kernels);
    test_multiply(kernels);
    test_curves(kernels);
}

#ifdef __wasm_simd128__
typedef struct {
    float values[MOST], others[MOST];
    int8_t bytes[COLUMNS * MOST];
} Inputs;

typedef struct {
    int16_t tiles[ROWS * MOST], panels[COLUMNS * MOST];
    float steps[ROWS], product[ROWS * STRIDE], gelu[MOST], softmax[MOST + 1], norm[MOST];
} Outputs;

static void run_all(const Kernels *kernels, const Inputs *in, size_t depth, Outputs *out) {
    memset(out, 0, sizeof *out);
    for (size_t row = 0; row < ROWS; row++) {
        float factors[MOST];
        for (size_t i = 0; i < depth; i++) factors[i] = in->others[(i + row) % MOST];
        int16_t *start = out->tiles + tile_index(depth, row, 0);
        out->steps[row] = kernels->quantize(in->values, factors, depth, 10000, start);
    }
    kernels->widen(in->bytes, COLUMNS * depth, out->panels);
    kernels->multiply(&(Rows){out->tiles, out->steps, ROWS, depth},
                      &(Columns){out->panels, in->others, in->values, COLUMNS}, out->product,
                      STRIDE);
    for (size_t i = 0; i < MOST; i++) out->gelu[i] = out->softmax[i] = out->norm[i] = in->values[i];
    kernels->gelu(out->gelu, depth);
    out->softmax[MOST] = kernels->softmax(out->softmax, depth);
    kernels->add_norm(out->norm, in->others, depth, &(Norm){in->others, in->values, 1e-12F});
}

static void test_twins(size_t depth, float spread) {
    static Inputs in;
    static Outputs plain, simd;
    static uint64_t seed;
    for (size_t i = 0; i < COUNT_OF(in.bytes); i++) in.bytes[i] = (int8_t)hash_mix(seed++);
    for (size_t i = 0; i < MOST; i++) {
        in.values[i] = spread * (float)(int16_t)hash_mix(seed++) / INT16_MAX;
        in.others[i] = (float)(int16_t)hash_mix(seed++) / INT16_MAX;
    }
    run_all(&kernels_plain, &in, depth, &plain);
    run_all(&kernels_simd, &in, depth, &simd);
    CHECK("quantize", memcmp(simd.tiles, plain.tiles, sizeof simd.tiles) == 0);
    CHECK("quantize's steps", all_near(simd.steps, plain.steps, ROWS, 0));
    CHECK("widen", memcmp(simd.panels, plain.panels, sizeof simd.panels) == 0);
    CHECK("multiply", all_near(simd.product, plain.product, COUNT_OF(simd.product), 0));
    CHECK("gelu", all_near(simd.gelu, plain.gelu, MOST, 1e-4F));
    CHECK("softmax", all_near(simd.softmax, plain.softmax, MOST + 1, 1e-4F));
    CHECK("add_norm", all_near(simd.norm, plain.norm, MOST, 1e-4F));
}
#endif

int main(void) {
    test_known_answers(&kernels_plain);
#ifdef __wasm_simd128__
    test_known_answers(&kernels_simd);
    const size_t depths[] = {8, 24, 32, 384, MOST};
    const float spreads[] = {1e-6F, 1, 6, 300};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        for (size_t j = 0; j < COUNT_OF(spreads); j++) test_twins(depths[i], spreads[j]);
    }
    puts("compared the SIMD kernels");
#endif
    return check_report();
}
