#include "base/cache.h"

#include "base/hash.h"
#include "base/mem.h"

typedef struct CacheEntry {
    CacheKey key;
    struct CacheEntry *next_in_bucket, *newer, *older; // Pinned ones are linked by `older` alone.
    bool pinned;
    uint32_t last_epoch;
    size_t len;
    char bytes[];
} Entry;

static Entry **bucket_of(Cache *cache, CacheKey key) {
    uint64_t hash =
        hash_mix(key.owner + hash_mix(key.item + ((uint64_t)key.tenant << 32)) + key.kind);
    return &cache->buckets[hash % CACHE_BUCKETS];
}

static void unlink_age(Cache *cache, Entry *entry) {
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void link_newest(Cache *cache, Entry *entry) {
    entry->last_epoch = cache->epoch;
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void pin(Cache *cache, Entry *entry) {
    entry->pinned = true;
    entry->older = cache->last_pinned;
    cache->last_pinned = entry;
}

void cache_release(CacheMark mark) {
    Cache *cache = mark.cache;
    while (cache && cache->last_pinned != mark.last_pinned) {
        Entry *entry = cache->last_pinned;
        cache->last_pinned = entry->older;
        entry->pinned = false;
        link_newest(cache, entry);
    }
}

static void evict(Cache *cache, Entry *entry) {
    Entry **link = bucket_of(cache, entry->key);
    while (*link != entry) link = &(*link)->next_in_bucket;
    *link = entry->next_in_bucket;
    unlink_age(cache, entry);
    cache->bytes -= sizeof *entry + entry->len;
    mem_free(entry);
}

bool cache_get(Cache *cache, CacheKey key, Str *bytes) {
    for (Entry *entry = *bucket_of(cache, key); entry; entry = entry->next_in_bucket) {
        if (entry->key.item != key.item || entry->key.owner != key.owner ||
            entry->key.tenant != key.tenant || entry->key.kind != key.kind) {
            continue;
        }
        if (!entry->pinned) {
            unlink_age(cache, entry);
            pin(cache, entry);
        }
        *bytes = (Str){entry->bytes, entry->len};
        return true;
    }
    return false;
}

Status cache_put(Cache *cache, CacheKey key, Str *bytes) {
    cache_trim(cache, CACHE_MAX_BYTES - MIN(bytes->len, CACHE_MAX_BYTES));
    Entry *entry = mem_alloc(sizeof *entry + bytes->len);
    if (!entry) return STATUS_NO_MEMORY;
    Entry **bucket = bucket_of(cache, key);
    *entry = (Entry){.key = key, .next_in_bucket = *bucket, .len = bytes->len};
    if (bytes->len) memcpy(entry->bytes, bytes->ptr, bytes->len);
    *bucket = entry;
    pin(cache, entry);
    cache->bytes += sizeof *entry + entry->len;
    bytes->ptr = entry->bytes;
    return STATUS_OK;
}

void cache_trim(Cache *cache, size_t max_bytes) {
    for (Entry *entry = cache->oldest, *next = NULL; entry && cache->bytes > max_bytes;
         entry = next) {
        next = entry->newer;
        evict(cache, entry);
    }
}

static bool give_way(void *context, size_t bytes) {
    // Evicted entries lie scattered, so a large block needs more than its size.
    enum { LEAST_BYTES = 256 * 1024 };
    Cache *cache = context;
    if (!cache->oldest) return false;
    cache_trim(cache, cache->bytes - MIN(MAX(bytes, LEAST_BYTES), cache->bytes));
    return true;
}

void cache_next_epoch(Cache *cache) {
    enum { MOST_IDLE_EPOCHS = 10000 };
    cache_release((CacheMark){cache, NULL});
    mem_set_reclaimer(give_way, cache);
    (void)mem_recover();
    cache->epoch++;
    cache_trim(cache, CACHE_MAX_BYTES);
    for (Entry *entry = cache->oldest, *next = NULL;
         entry && cache->epoch - entry->last_epoch > MOST_IDLE_EPOCHS; entry = next) {
        next = entry->newer;
        evict(cache, entry);
    }
}

static void drop(Cache *cache, uint32_t tenant, const CacheKind *kind) {
    for (Entry *entry = cache->oldest, *next = NULL; entry; entry = next) {
        next = entry->newer;
        if (entry->key.tenant == tenant && (!kind || entry->key.kind == *kind)) evict(cache, entry);
    }
}

void cache_drop_tenant(Cache *cache, uint32_t tenant) { drop(cache, tenant, NULL); }

Status cache_replace(Cache *cache, CacheKey key, Str *bytes) {
    drop(cache, key.tenant, &key.kind);
    return cache_put(cache, key, bytes);
}

void cache_free(Cache *cache) {
    cache_release((CacheMark){cache, NULL});
    cache_trim(cache, 0);
    mem_set_reclaimer(NULL, NULL);
}
