#include "base/sort.h"

#include <stdint.h>

#include "base/str.h"

// A bottom-up merge sort of pointers, so that each item is moved only at the end.
void sort_items(Arena *arena, void *items, size_t count, size_t size, Comparison *compare) {
    if (count < 2) return;
    const char **from = (const char **)arena_alloc(arena, count, 2 * sizeof *from);
    char *copy = arena_alloc(arena, count, size);
    if (!from || !copy) return;
    const char **to = from + count;
    memcpy(copy, items, count * size);
    for (size_t i = 0; i < count; i++) from[i] = copy + i * size;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = MIN(start + width, count);
            size_t end = MIN(middle + width, count);
            for (size_t at = start, left = start, right = middle; at < end; at++) {
                bool take_left =
                    right == end || (left < middle && compare(from[left], from[right]) <= 0);
                to[at] = take_left ? from[left++] : from[right++];
            }
        }
        const char **sorted = to;
        to = from;
        from = sorted;
    }
    for (size_t i = 0; i < count; i++) memcpy((char *)items + i * size, from[i], size);
}
