// search/index/newest.h: documents in order of their first value, which callers make a time.
#pragma once
#include "search/index/corpus.h"

// Later times come first, and among equal times, higher keys.
typedef struct {
    double time;
    uint32_t key;
    uint32_t document; // Set by newest_documents.
} Place;

typedef VEC(Place) Places;

// For sort_items.
int newest_first(const void *left, const void *right);

// The first `limit` of the `selected` documents that come after `after`, or of all if that is NULL.
// `*total` counts every selected document.
Status newest_documents(Arena *arena, const Corpus *corpus, const char *selected,
                        const Place *after, size_t limit, Places *places, size_t *total);
