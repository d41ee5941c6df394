// base/sort.h: a stable sort. The C library's is neither stable nor, under wasm, quick.
#pragma once
#include "base/arena.h"

typedef int Comparison(const void *left, const void *right);

// When memory is short the items stay as they were, and the arena records the failure.
void sort_items(Arena *arena, void *items, size_t count, size_t size, Comparison *compare);

// For comparisons: negative, zero or positive as `a` is below, equal to or above `b`.
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
