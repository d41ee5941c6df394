// base/cache.h: bytes kept between requests, evicting the least recently used.
#pragma once
#include <stdint.h>

#include "base/str.h"

typedef enum {
    CACHE_GRAM_IDFS,      // Of a team's live records.
    CACHE_TEXT_VECTOR,    // Of a query or a case.
    CACHE_RECORD_VECTOR,  // Of a record.
    CACHE_BINARY_VECTORS, // A page of records' binary vectors.
    CACHE_BLOCK,          // Of a stored segment.
    CACHE_TAIL,           // The segment of the latest writes.
} CacheKind;

// Keys name content, by a hash, so an entry is never stale: not after a rollback, nor after another
// process has written.
typedef struct {
    uint32_t tenant; // Whose bytes these are: each team has its own, and the registry has 0.
    CacheKind kind;
    uint64_t owner;
    uint64_t item;
} CacheKey;

enum { CACHE_BUCKETS = 16384, CACHE_MAX_BYTES = 28 * 1024 * 1024 };

// A zeroed Cache is empty. An entry that is got or put is pinned, so its bytes stay where they are
// until a cache_release or the next epoch. Any other may be evicted by any allocation.
typedef struct {
    struct CacheEntry *buckets[CACHE_BUCKETS];
    struct CacheEntry *newest, *oldest; // Of those that are not pinned.
    struct CacheEntry *last_pinned;
    size_t bytes;
    uint32_t epoch;
} Cache;

bool cache_get(Cache *cache, CacheKey key, Str *bytes);
// Keeps a copy of `*bytes` and points `*bytes` at it. It hides any earlier entry for the key.
Status cache_put(Cache *cache, CacheKey key, Str *bytes);
// The same for a kind that every write outdates: the tenant's earlier ones go, unless pinned.
Status cache_replace(Cache *cache, CacheKey key, Str *bytes);

// A loop whose reads grow with the knowledge base takes a mark, and releases it after each step.
// That unpins the entries that were first pinned after the mark. Marks nest; `cache` may be NULL.
typedef struct {
    Cache *cache;
    const struct CacheEntry *last_pinned;
} CacheMark;

static inline CacheMark cache_mark(Cache *cache) {
    return (CacheMark){cache, cache ? cache->last_pinned : NULL};
}
void cache_release(CacheMark mark);

// These two spare what is pinned.
void cache_trim(Cache *cache, size_t max_bytes);
void cache_drop_tenant(Cache *cache, uint32_t tenant);

// Call it between requests. It unpins all, and drops what has long gone unused, such as the entries
// of segments that no longer exist; so a small index keeps memory small. From then on this cache
// gives way when the heap is full.
void cache_next_epoch(Cache *cache);
void cache_free(Cache *cache);
