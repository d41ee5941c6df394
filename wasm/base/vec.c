#include "base/vec.h"

#include <string.h>

bool vec_grow(Arena *arena, void *items_address, size_t *cap, size_t item_bytes) {
    void *items = NULL;
    memcpy((void *)&items, items_address, sizeof items);
    size_t larger = *cap ? *cap * 2 : 8;
    items = arena_grow(arena, items, *cap * item_bytes, larger * item_bytes);
    if (!items) return false;
    memcpy(items_address, (void *)&items, sizeof items);
    *cap = larger;
    return true;
}
