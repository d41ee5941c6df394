// What every fuzz target shares. libFuzzer calls it with new inputs, and replay.c with kept ones.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json_parse.h"
#include "base/str.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts, which is how a target reports a broken property.
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (condition) break;                                                                      \
        (void)fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);                      \
        abort();                                                                                   \
    } while (0)

static inline Str fuzz_input(const uint8_t *data, size_t size) {
    return (Str){(const char *)data, size};
}

static inline void require_json(Arena *arena, Str text) {
    Json value = {0};
    REQUIRE(json_parse(arena, text, &value, NULL) != STATUS_INVALID);
}

// Reads the input as edits to a sound file, four bytes each: a place, and two bytes to put there.
static inline void apply_edit(const uint8_t edit[4], Str file) {
    size_t at = (size_t)(edit[0] << 8 | edit[1]) % MAX(file.len, 1);
    memcpy((char *)file.ptr + at, edit + 2, MIN(file.len - at, 2));
}
