#include "search/rank/nearest.h"

#include "base/sort.h"
#include "call/embedding.h"
#include "search/query/candidate.h"

enum { NO_VECTOR = UINT16_MAX }; // As a distance.
enum { VECTORS_PER_PROBED = 12 };

typedef struct {
    Arena *scratch;
    const Corpus *corpus;
    VectorSource vectors;
    BinaryQuery query;
    size_t keys;
    uint16_t *distances; // By key.
    size_t compared;     // No fewer than the keys that have a distance.
    char *wanted_pages;  // A bitset.
} Scan;

static Status compare_page(Scan *scan, uint32_t page) {
    static const char blank[VECTOR_MAX_DIMS / 8];
    size_t bytes = scan->query.bytes;
    Str binary = {0};
    TRY(scan->vectors.read_binary(scan->vectors.source, page, &binary));
    if (binary.len != BINARY_PAGE_KEYS * bytes) return STATUS_OK;
    uint16_t *distances = scan->distances + (size_t)page * BINARY_PAGE_KEYS;
    uint16_t of_blank = 0;
    binary_query_distances(&scan->query, binary.ptr, BINARY_PAGE_KEYS, distances);
    binary_query_distances(&scan->query, blank, 1, &of_blank);
    for (size_t i = 0; i < BINARY_PAGE_KEYS; i++) {
        if (distances[i] == of_blank && embedding_is_blank((Str){binary.ptr + i * bytes, bytes}))
            distances[i] = NO_VECTOR;
    }
    scan->compared += BINARY_PAGE_KEYS;
    return STATUS_OK;
}

// A long document is as near as its nearest chunk.
static Status compare_chunks(Scan *scan, uint32_t page) {
    Str rest = {0};
    TRY(scan->vectors.read_binary_chunks(scan->vectors.source, page, &rest));
    size_t entry_bytes = sizeof(uint32_t) + scan->query.bytes;
    for (; rest.len >= entry_bytes; rest = str_skip(rest, entry_bytes)) {
        uint32_t key = load_u32(rest.ptr, 0);
        if (key >= scan->keys) continue;
        uint16_t distance = 0;
        binary_query_distances(&scan->query, rest.ptr + sizeof key, 1, &distance);
        scan->compared += scan->distances[key] == NO_VECTOR;
        scan->distances[key] = MIN(scan->distances[key], distance);
    }
    return STATUS_OK;
}

typedef struct {
    uint32_t span;
    uint16_t number, distance;
} Probe;

typedef VEC(Probe) Probes;

static Status compare_cluster(Scan *scan, Arena *arena, Probe probe, size_t *compared) {
    Cluster cluster;
    uint16_t distances[CLUSTER_CAPACITY];
    TRY(scan->vectors.read_cluster(scan->vectors.source, arena, probe.span, probe.number,
                                   &cluster));
    if (cluster.count > CLUSTER_CAPACITY) return STATUS_DAMAGED;
    binary_query_distances(&scan->query, cluster.binary, cluster.count, distances);
    uint16_t *of_span = scan->distances + (size_t)probe.span * SPAN_KEYS;
    for (size_t i = 0; i < cluster.count; i++) of_span[load_u16(cluster.places, i)] = distances[i];
    *compared += cluster.count;
    return STATUS_OK;
}

// Lists the span's clusters, if it has any. Its pages are then not wanted.
static Status list_clusters(Scan *scan, uint32_t span, Probes *probes, size_t *members) {
    Centroids centroids;
    uint16_t distances[SPAN_CLUSTERS];
    TRY(scan->vectors.read_centroids(scan->vectors.source, span, &centroids));
    if (centroids.binary.len != SPAN_CLUSTERS * scan->query.bytes) return STATUS_OK;
    binary_query_distances(&scan->query, centroids.binary.ptr, SPAN_CLUSTERS, distances);
    for (size_t i = 0; i < SPAN_CLUSTERS; i++) {
        VEC_PUSH(scan->scratch, probes, (Probe){span, (uint16_t)i, distances[i]});
        *members += load_u16(centroids.sizes, i);
    }
    for (size_t i = 0; i < SPAN_PAGES; i++)
        bitset_remove(scan->wanted_pages, (size_t)span * SPAN_PAGES + i);
    return arena_status(scan->scratch);
}

static int nearest_first(const void *left, const void *right) {
    return ORDER(((const Probe *)left)->distance, ((const Probe *)right)->distance);
}

static Status compare_nearest_clusters(Scan *scan) {
    Probes probes = {0};
    size_t members = 0;
    for (uint32_t span = 0; span < MIN(scan->vectors.spans, scan->vectors.pages / SPAN_PAGES);
         span++)
        TRY(list_clusters(scan, span, &probes, &members));
    sort_items(scan->scratch, probes.items, probes.len, sizeof(Probe), nearest_first);
    size_t compared = 0;
    for (size_t i = 0; i < probes.len && compared * VECTORS_PER_PROBED < members; i++) {
        SCRATCH(own, scan->scratch);
        TRY(compare_cluster(scan, &own, probes.items[i], &compared));
    }
    scan->compared += compared;
    return STATUS_OK;
}

static void want_pages_of(Scan *scan, const char *selected) {
    const Corpus *corpus = scan->corpus;
    for (const Segment *segment = corpus->segments;
         segment < corpus->segments + corpus->segment_count; segment++) {
        for (size_t i = 0; i < segment->count; i++) {
            uint32_t key = load_u32(segment->keys, i);
            if (bitset_has(selected, segment->first + i) && key < scan->keys)
                bitset_add(scan->wanted_pages, key / BINARY_PAGE_KEYS);
        }
    }
}

static Status compare(Scan *scan, const char *selected, size_t selected_count) {
    uint32_t pages = scan->vectors.pages;
    scan->keys = (size_t)pages * BINARY_PAGE_KEYS;
    scan->distances = arena_alloc(scan->scratch, scan->keys + 1, sizeof(uint16_t));
    scan->wanted_pages = arena_zeroed(scan->scratch, bitset_bytes(pages), 1);
    if (!scan->distances || !scan->wanted_pages) return STATUS_NO_MEMORY;
    memset(scan->distances, 0xFF, (scan->keys + 1) * sizeof(uint16_t));
    // What a narrow filter leaves may all lie outside the nearest clusters.
    if (2 * selected_count < scan->corpus->live_count) {
        want_pages_of(scan, selected);
    } else {
        memset(scan->wanted_pages, 0xFF, bitset_bytes(pages));
        TRY(compare_nearest_clusters(scan));
    }
    CacheMark mark = cache_mark(scan->corpus->cache);
    for (uint32_t page = 0; page < pages; page++) {
        if (bitset_has(scan->wanted_pages, page)) TRY(compare_page(scan, page));
        cache_release(mark);
    }
    for (uint32_t page = 0; page < scan->vectors.chunk_pages; page++) {
        TRY(compare_chunks(scan, page));
        cache_release(mark);
    }
    return STATUS_OK;
}

// Without a branch, since no processor could foresee it.
static void list_compared(const Scan *scan, size_t room, Nearest *found) {
    const Corpus *corpus = scan->corpus;
    size_t count = 0;
    for (size_t s = 0; s < corpus->segment_count; s++) {
        Segment segment = corpus->segments[s];
        for (size_t i = 0; i < segment.count && count < room; i++) {
            uint16_t distance = scan->distances[MIN(load_u32(segment.keys, i), scan->keys)];
            found->documents[count] = (uint32_t)(segment.first + i);
            found->distances[count] = distance;
            count += distance != NO_VECTOR;
        }
    }
    found->count = count;
}

static Status list_selected(Arena *arena, const char *selected, Nearest *found) {
    DocumentList all = {0};
    for (uint32_t i = 0; i < found->corpus->count; i++) {
        if (bitset_has(selected, i)) VEC_PUSH(arena, &all, i);
    }
    found->documents = all.items;
    found->count = all.len;
    return arena_status(arena);
}

Status nearest_scan(Arena *arena, const Corpus *corpus, const char *selected, Str vector,
                    Nearest *found) {
    *found = (Nearest){.corpus = corpus};
    if (!corpus->vectors.read_binary) return list_selected(arena, selected, found);
    SCRATCH(scratch, arena);
    Scan scan = {&scratch, corpus, corpus->vectors, .query = binary_query_of(vector)};
    TRY(compare(&scan, selected, bitset_count(selected, corpus->count)));
    // A dead document has the key of its successor.
    size_t room = MIN(scan.compared + corpus->count - corpus->live_count, corpus->count);
    found->documents = arena_alloc(arena, room, sizeof(uint32_t));
    found->distances = arena_alloc(arena, room, sizeof(uint16_t));
    found->cosine_per_unit = scan.query.cosine_per_unit;
    TRY(arena_status(arena));
    list_compared(&scan, room, found);
    return STATUS_OK;
}

Status nearest_documents(Arena *arena, const Nearest *scan, const char *available,
                         const float *bonuses, size_t limit, DocumentList *nearest) {
    *nearest = (DocumentList){0};
    TopK list = {.arena = arena, .limit = limit};
    for (size_t i = 0; i < scan->count; i++) {
        uint32_t document = scan->documents[i];
        if (!scan->distances) {
            if (bitset_has(available, document)) VEC_PUSH(arena, nearest, document);
            continue;
        }
        float order =
            (bonuses ? bonuses[i] : 0) - scan->cosine_per_unit * (float)scan->distances[i];
        if (!top_k_may_take(&list, order) || !bitset_has(available, document)) continue;
        top_k_offer(&list, candidate_of(scan->corpus, document, order));
    }
    Candidates sorted = top_k_finish(&list);
    for (size_t i = 0; i < sorted.len; i++) VEC_PUSH(arena, nearest, sorted.items[i].document);
    return arena_status(arena);
}
