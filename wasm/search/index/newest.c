#include "search/index/newest.h"

#include "base/sort.h"

enum { SPARE_PLACES = 256 };

int newest_first(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    return a->time != b->time ? ORDER(b->time, a->time) : ORDER(b->key, a->key);
}

static void keep_first(Arena *arena, Places *places, size_t limit) {
    SCRATCH(scratch, arena);
    sort_items(&scratch, places->items, places->len, sizeof(Place), newest_first);
    places->len = MIN(places->len, limit);
}

Status newest_documents(Arena *arena, const Corpus *corpus, const char *selected,
                        const Place *after, size_t limit, Places *places, size_t *total) {
    *places = (Places){0};
    *total = 0;
    bool full = false; // Then the first `limit` places are sorted, and the last is the one to beat.
    // Backwards, since later documents are mostly newer, and so few need to be kept.
    for (size_t s = corpus->segment_count; s-- > 0;) {
        const Segment *segment = &corpus->segments[s];
        const char *times = NULL;
        CacheMark mark = cache_mark(corpus->cache);
        TRY(segment_values(segment, 0, &times));
        for (size_t i = segment->count; i-- > 0;) {
            if (!bitset_has(selected, segment->first + i)) continue;
            ++*total;
            Place place = {load_f64(times, i), load_u32(segment->keys, i),
                           (uint32_t)(segment->first + i)};
            if (limit == 0 || (after && newest_first(&place, after) <= 0)) continue;
            if (full && newest_first(&place, &places->items[limit - 1]) > 0) continue;
            VEC_PUSH(arena, places, place);
            if (places->len < 2 * limit + SPARE_PLACES) continue;
            keep_first(arena, places, limit);
            full = true;
        }
        cache_release(mark);
    }
    keep_first(arena, places, limit);
    return arena_status(arena);
}
