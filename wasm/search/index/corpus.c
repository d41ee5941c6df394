#include "search/index/corpus.h"

#include "search/index/facet.h"

void corpus_number(Corpus *corpus) {
    corpus->count = corpus->live_count = 0;
    for (size_t i = 0; i < corpus->segment_count; i++) {
        corpus->segments[i].first = corpus->count;
        corpus->count += corpus->segments[i].count;
        corpus->live_count += corpus->segments[i].live_count;
    }
}

Status corpus_keep_only(Arena *arena, Corpus *corpus, const char *kept) {
    for (size_t i = 0; i < corpus->segment_count; i++) {
        Segment *segment = &corpus->segments[i];
        char *dead = arena_zeroed(arena, bitset_bytes(segment->count), 1);
        if (!dead) return STATUS_NO_MEMORY;
        for (size_t j = 0; j < segment->count; j++) {
            if (segment_is_dead(segment, j) || !bitset_has(kept, segment->first + j))
                bitset_add(dead, j);
        }
        segment->dead = (Str){dead, bitset_bytes(segment->count)};
        TRY(segment_open(segment));
    }
    corpus_number(corpus);
    return STATUS_OK;
}

const Segment *corpus_largest_segment(const Corpus *corpus) {
    const Segment *largest = corpus->segments;
    for (size_t i = 1; i < corpus->segment_count; i++) {
        if (corpus->segments[i].count > largest->count) largest = &corpus->segments[i];
    }
    return largest;
}

const Segment *corpus_segment_of(const Corpus *corpus, size_t document) {
    const Segment *segment = corpus->segments;
    while (document >= segment->first + segment->count) segment++;
    return segment;
}

uint32_t corpus_key(const Corpus *corpus, size_t document) {
    const Segment *segment = corpus_segment_of(corpus, document);
    return load_u32(segment->keys, document - segment->first);
}

uint64_t corpus_tie_place(const Corpus *corpus, size_t document) {
    const Segment *segment = corpus_segment_of(corpus, document);
    size_t own = document - segment->first;
    return (uint64_t)load_u32(segment->tiebreaks, own) << 32 | load_u32(segment->keys, own);
}

Status corpus_stored(const Corpus *corpus, size_t document, Stored *stored) {
    const Segment *segment = corpus_segment_of(corpus, document);
    return segment_stored(segment, document - segment->first, stored);
}

Status corpus_doc_freq(const Corpus *corpus, Str term, size_t *doc_freq) {
    *doc_freq = 0;
    CacheMark mark = cache_mark(corpus->cache);
    for (size_t i = 0; i < corpus->segment_count; i++) {
        const Segment *segment = &corpus->segments[i];
        PostingsPlace place;
        TRY(segment_locate(segment, term, &place));
        Postings postings = {.count = place.count};
        if (place.count && segment->dead.len) TRY(segment_postings(segment, place, &postings));
        *doc_freq += postings_live_count(segment, &postings);
        cache_release(mark);
    }
    return STATUS_OK;
}

Status corpus_identity(const Corpus *corpus, size_t document, Identity *identity) {
    const Segment *segment = corpus_segment_of(corpus, document);
    CacheMark mark = cache_mark(corpus->cache);
    Status status = segment_identity(segment, document - segment->first, identity);
    cache_release(mark);
    return status;
}

Status corpus_visit(const Corpus *corpus, Str prefix, PostingsVisitor *visit, void *context) {
    CacheMark mark = cache_mark(corpus->cache);
    bool goes_on = true;
    bool listed = prefix.len == FACET_PREFIX_BYTES && facet_is_listed((uint8_t)prefix.ptr[0]);
    uint64_t listing = listed ? facet_listing(prefix, false) : 0;
    for (size_t i = 0; goes_on && i < corpus->segment_count; i++) {
        bool may_hold = true;
        if (listed) TRY(segment_may_list(&corpus->segments[i], listing, &may_hold));
        if (!may_hold) continue;
        TermCursor cursor;
        TRY(cursor_start(&cursor, &corpus->segments[i], prefix));
        while (goes_on && !cursor.done) {
            Postings postings;
            TRY(cursor_postings(&cursor, &postings));
            goes_on = visit(context, cursor.segment, cursor.term, &postings);
            TRY(cursor_next(&cursor));
        }
        cache_release(mark);
    }
    return STATUS_OK;
}

typedef struct {
    Arena *arena;
    DocumentList *documents;
} Collector;

static bool add_documents(void *context, const Segment *segment, Str term,
                          const Postings *postings) {
    (void)term;
    Collector *collector = context;
    for (size_t i = 0; i < postings->count; i++) {
        size_t document = load_u16(postings->documents, i);
        if (segment_is_dead(segment, document)) continue;
        VEC_PUSH(collector->arena, collector->documents, (uint32_t)(segment->first + document));
    }
    return true;
}

Status corpus_may_have_another(const Corpus *corpus, size_t document, uint8_t kind, uint64_t hash,
                               bool *may) {
    Str term = facet_prefix(kind, hash, (char[FACET_PREFIX_BYTES]){0});
    const Segment *own = corpus_segment_of(corpus, document);
    uint64_t listings[] = {facet_listing(term, false), facet_listing(term, true)};
    *may = false;
    for (size_t i = 0; !*may && i < corpus->segment_count; i++)
        TRY(segment_may_list(&corpus->segments[i], listings[&corpus->segments[i] == own], may));
    return STATUS_OK;
}

Status corpus_find_hash(Arena *arena, const Corpus *corpus, uint8_t kind, uint64_t hash,
                        DocumentList *documents) {
    char buffer[FACET_PREFIX_BYTES];
    TRY(corpus_visit(corpus, facet_prefix(kind, hash, buffer), add_documents,
                     &(Collector){arena, documents}));
    return arena_status(arena);
}

Status corpus_find_facet(Arena *arena, const Corpus *corpus, Facet facet, DocumentList *documents) {
    return corpus_find_hash(arena, corpus, facet.kind, identity_hash(arena, facet.value),
                            documents);
}

static Status visit_facet(Arena *arena, const Corpus *corpus, Facet facet, PostingsVisitor *visit,
                          void *context) {
    char buffer[FACET_PREFIX_BYTES];
    Str prefix = facet_prefix(facet.kind, identity_hash(arena, facet.value), buffer);
    return corpus_visit(corpus, prefix, visit, context);
}

static bool add_live_count(void *count, const Segment *segment, Str term,
                           const Postings *postings) {
    (void)term;
    *(size_t *)count += postings_live_count(segment, postings);
    return true;
}

Status corpus_count_carriers(Arena *arena, const Corpus *corpus, Facet facet, size_t *count) {
    *count = 0;
    return visit_facet(arena, corpus, facet, add_live_count, count);
}

static bool add_bits(void *bits, const Segment *segment, Str term, const Postings *postings) {
    (void)term;
    for (size_t i = 0; i < postings->count; i++)
        bitset_add(bits, segment->first + load_u16(postings->documents, i));
    return true;
}

static void remove_dead(const Segment *segment, char *bits) {
    for (size_t byte = 0; byte < segment->dead.len; byte++) {
        if (!segment->dead.ptr[byte]) continue;
        for (size_t i = byte * 8; i < MIN(byte * 8 + 8, segment->count); i++) {
            if (segment_is_dead(segment, i)) bitset_remove(bits, segment->first + i);
        }
    }
}

static Status remove_outside_period(const Segment *segment, Filter filter, char *bits) {
    const char *times = NULL;
    TRY(segment_values(segment, 0, &times));
    for (size_t i = 0; i < segment->count; i++) {
        double time = load_f64(times, i);
        if (time < filter.after || (filter.before > 0 && time >= filter.before))
            bitset_remove(bits, segment->first + i);
    }
    return STATUS_OK;
}

Status corpus_select(Arena *arena, const Corpus *corpus, Filter filter, const char **selected) {
    size_t bytes = bitset_bytes(corpus->count);
    char *bits = arena_alloc(arena, bytes, 1);
    if (!bits) return STATUS_NO_MEMORY;
    memset(bits, 0xFF, bytes);
    for (size_t i = 0; i < corpus->segment_count; i++) remove_dead(&corpus->segments[i], bits);
    for (size_t i = 0; (filter.after > 0 || filter.before > 0) && i < corpus->segment_count; i++) {
        CacheMark mark = cache_mark(corpus->cache);
        TRY(remove_outside_period(&corpus->segments[i], filter, bits));
        cache_release(mark);
    }
    DocumentList excluded = {0};
    for (size_t i = 0; i < filter.excluded.len; i++)
        TRY(corpus_find_facet(arena, corpus, (Facet){FACET_ID, filter.excluded.items[i]},
                              &excluded));
    for (size_t i = 0; i < excluded.len; i++) bitset_remove(bits, excluded.items[i]);
    for (size_t i = 0; i < filter.facets.len; i++) {
        char *carrying = arena_zeroed(arena, bytes, 1);
        if (!carrying) return STATUS_NO_MEMORY;
        TRY(visit_facet(arena, corpus, filter.facets.items[i], add_bits, carrying));
        for (size_t j = 0; j < bytes; j++) bits[j] = (char)(bits[j] & carrying[j]);
    }
    *selected = bits;
    return STATUS_OK;
}
