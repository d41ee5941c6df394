// base/vec.h: growable arrays in an arena.
#pragma once
#include "base/arena.h"

// A zeroed one is empty. Growing moves the items, so keep no pointer to one across a push.
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t len, cap;                                                                           \
    }

// Doubles the array that `items_address` points to. False when memory is short.
bool vec_grow(Arena *arena, void *items_address, size_t *cap, size_t item_bytes);

// Appends a value. When memory is short it appends nothing, and the arena records the failure.
#define VEC_PUSH(arena, vec, ...)                                                                  \
    do {                                                                                           \
        if (((vec)->items && (vec)->len < (vec)->cap) ||                                           \
            vec_grow((arena), (void *)&(vec)->items, &(vec)->cap, sizeof *(vec)->items)) {         \
            (vec)->items[(vec)->len] = (__VA_ARGS__);                                              \
            (vec)->len++;                                                                          \
        }                                                                                          \
    } while (0)
