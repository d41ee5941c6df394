#include "search/query/budget.h"

#include "base/sort.h"

typedef struct {
    QueryTerm *term;
    PostingsPlace *places; // One for each segment.
    size_t postings;       // In all of them.
    size_t cost;           // The live ones, counted only where the budget is short.
} Wanted;

typedef VEC(Wanted) WantedList;

static WantedList list_wanted(Arena *arena, QueryTerm *terms, size_t count) {
    WantedList list = {0};
    for (size_t i = 0; i < count; i++) {
        if (terms[i].repeats > 0) VEC_PUSH(arena, &list, (Wanted){.term = &terms[i]});
    }
    return list;
}

static int heaviest_first(const void *left, const void *right) {
    const QueryTerm *a = ((const Wanted *)left)->term;
    const QueryTerm *b = ((const Wanted *)right)->term;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(b->repeats, a->repeats);
}

Status budget_limit_terms(Arena *arena, const Corpus *corpus, QueryTerm *terms, size_t count) {
    // As many segments as such a corpus tends to have. Its own number would let merges change
    // results.
    size_t segments = 8 + corpus->live_count / (SEGMENT_MAX_DOCUMENTS / 2);
    size_t most = MAX(BUDGET_LOOKUPS / segments, BUDGET_FEWEST_TERMS);
    if (count <= most) return STATUS_OK;
    SCRATCH(scratch, arena);
    WantedList list = list_wanted(&scratch, terms, count);
    sort_items(&scratch, list.items, list.len, sizeof(Wanted), heaviest_first);
    for (size_t i = most; i < list.len; i++) list.items[i].term->repeats = 0;
    return arena_status(arena);
}

static Status locate(Arena *scratch, const Corpus *corpus, Wanted *wanted) {
    wanted->places = arena_alloc(scratch, corpus->segment_count, sizeof(PostingsPlace));
    if (!wanted->places) return STATUS_NO_MEMORY;
    CacheMark mark = cache_mark(corpus->cache);
    for (size_t i = 0; i < corpus->segment_count; i++) {
        TRY(segment_locate(&corpus->segments[i], wanted->term->term, &wanted->places[i]));
        wanted->postings += wanted->places[i].count;
        cache_release(mark);
    }
    return STATUS_OK;
}

static Status read_postings(Arena *arena, const Corpus *corpus, const Wanted *wanted) {
    QueryTerm *term = wanted->term;
    term->postings = arena_zeroed(arena, corpus->segment_count, sizeof *term->postings);
    char *buffer = arena_alloc(arena, wanted->postings, sizeof(uint16_t) + 1);
    if (!term->postings || !buffer) return STATUS_NO_MEMORY;
    CacheMark mark = cache_mark(corpus->cache);
    for (size_t i = 0; i < corpus->segment_count; i++) {
        Postings read;
        if (wanted->places[i].count == 0) continue;
        TRY(segment_postings(&corpus->segments[i], wanted->places[i], &read));
        size_t bytes = read.count * sizeof(uint16_t);
        term->postings[i] =
            (Postings){memcpy(buffer, read.documents, bytes),
                       memcpy(buffer + bytes, read.frequencies, read.count), read.count};
        buffer += bytes + read.count;
        term->doc_freq += postings_live_count(&corpus->segments[i], &term->postings[i]);
        cache_release(mark);
    }
    return STATUS_OK;
}

static int rarest_first(const void *left, const void *right) {
    return ORDER(((const Wanted *)left)->cost, ((const Wanted *)right)->cost);
}

Status budget_look_up(Arena *arena, const Corpus *corpus, QueryTerm *terms, size_t count,
                      size_t *postings_left) {
    SCRATCH(scratch, arena);
    WantedList list = list_wanted(&scratch, terms, count);
    uint64_t total = 0;
    for (size_t i = 0; i < list.len; i++) {
        TRY(locate(&scratch, corpus, &list.items[i]));
        total += list.items[i].postings;
    }
    if (total > *postings_left) {
        for (size_t i = 0; i < list.len; i++)
            TRY(corpus_doc_freq(corpus, list.items[i].term->term, &list.items[i].cost));
        sort_items(&scratch, list.items, list.len, sizeof(Wanted), rarest_first);
    }
    for (size_t i = 0; i < list.len; i++) {
        const Wanted *wanted = &list.items[i];
        if (wanted->cost > *postings_left) {
            wanted->term->repeats = 0;
            continue;
        }
        TRY(read_postings(arena, corpus, wanted));
        *postings_left -= wanted->term->doc_freq;
    }
    return arena_status(&scratch);
}
