// base/cache.h: bytes kept between requests, dropping the least recently used.
#pragma once
#include <stdint.h>

#include "base/str.h"

typedef struct {
    uint32_t space; // Whose bytes these are: each team has its own, and the registry has 0.
    uint32_t kind;
    uint64_t owner;
    uint64_t item;
} CacheKey;

enum { CACHE_BUCKETS = 16384 };

// A zeroed Cache is empty. Only cache_trim and cache_drop_space free anything, so a slice from the
// cache stays valid for the rest of a request.
typedef struct {
    struct CacheEntry *buckets[CACHE_BUCKETS];
    struct CacheEntry *newest, *oldest;
    size_t bytes;
} Cache;

bool cache_get(Cache *cache, CacheKey key, Str *bytes);
// Keeps a copy of `*bytes` and points `*bytes` at it. It hides any earlier entry for the key.
Status cache_put(Cache *cache, CacheKey key, Str *bytes);
void cache_trim(Cache *cache, size_t max_bytes);
void cache_drop_space(Cache *cache, uint32_t space);
