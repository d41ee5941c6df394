#include "search/index/grams.h"

#include <math.h>

enum { IDF_STEPS_PER_UNIT = 20 };
// In a term list one byte holds a term's length and a small count. A count of 0 there follows it.
enum { LARGEST_SMALL_COUNT = 3 };

static uint16_t hash_gram(uint32_t bytes) {
    uint32_t mixed = bytes * 0x9E3779B1U;
    return (uint16_t)((mixed ^ mixed >> 15) * 0x85EBCA6BU >> 16);
}

size_t grams_of(Str term, uint16_t hashes[GRAMS_PER_TERM]) {
    term = str_head(term, TERM_MAX_BYTES);
    size_t count = 0;
    uint32_t window = ' ';
    for (size_t i = 0; i <= term.len; i++) {
        window = window << 8 | (i < term.len ? (unsigned char)term.ptr[i] : ' ');
        if (i >= 1) hashes[count++] = hash_gram(window & 0xFFFFFF);
        if (i >= 2) hashes[count++] = hash_gram(window);
    }
    return count;
}

void term_list_put(Buf *list, Str term, size_t count) {
    if (term.len == 0) return;
    bool small = count <= LARGEST_SMALL_COUNT;
    buf_byte(list, (char)((small ? count : 0) * TERM_MAX_BYTES + term.len - 1));
    if (!small) buf_byte(list, (char)count);
    buf_put(list, term);
}

size_t term_list_take(Str *list, Str *term) {
    if (list->len < 2) return 0;
    size_t head = (unsigned char)list->ptr[0];
    bool small = head >= TERM_MAX_BYTES;
    size_t count = small ? head / TERM_MAX_BYTES : (unsigned char)list->ptr[1];
    *list = str_skip(*list, small ? 1 : 2);
    *term = str_head(*list, head % TERM_MAX_BYTES + 1);
    *list = str_skip(*list, term->len);
    return count;
}

// For each gram that has a count: how many before it have none, and then its own.
Str gram_counts_pack(Arena *arena, const uint32_t *counts) {
    Buf packed = {.arena = arena};
    for (size_t gram = 0, next = 0; gram < GRAM_SPACE; gram++) {
        if (counts[gram] == 0) continue;
        put_varint(&packed, gram - next);
        put_varint(&packed, counts[gram]);
        next = gram + 1;
    }
    return buf_str(&packed);
}

Status gram_counts_unpack(Arena *arena, Str packed, GramCounts *counts) {
    *counts = arena_zeroed(arena, GRAM_SPACE, sizeof **counts);
    if (!*counts) return STATUS_NO_MEMORY;
    Reader in = {.rest = packed};
    for (uint64_t gram = 0; in.rest.len; gram++) {
        gram += take_varint(&in);
        if (in.bad || gram >= GRAM_SPACE) return STATUS_DAMAGED;
        (*counts)[gram] = take_varint(&in);
    }
    return STATUS_OK;
}

Status gram_counts_add(GramCounts counts, const Segment *segment, size_t document, int step) {
    Stored stored;
    TRY(segment_stored(segment, document, &stored));
    for (Str term; term_list_take(&stored.terms, &term);) {
        uint16_t hashes[GRAMS_PER_TERM];
        for (size_t i = grams_of(term, hashes); i-- > 0;) counts[hashes[i]] += (uint32_t)step;
    }
    return STATUS_OK;
}

Status gram_counts_add_all(GramCounts counts, const Segment *segment) {
    for (size_t i = 0; i < segment->count; i++) TRY(gram_counts_add(counts, segment, i, 1));
    return STATUS_OK;
}

static unsigned char stored_idf(size_t doc_freq, size_t document_count) {
    float ratio = (float)(document_count + 1) / (float)(MIN(doc_freq, document_count) + 1);
    return (unsigned char)((logf(ratio) + 1) * (float)IDF_STEPS_PER_UNIT);
}

Str gram_idfs(Arena *arena, const uint32_t *counts, size_t document_count) {
    unsigned char *table = arena_alloc(arena, GRAM_SPACE, 1);
    if (!table) return STR("");
    unsigned char usual[64];
    for (size_t i = 0; i < COUNT_OF(usual); i++) usual[i] = stored_idf(i, document_count);
    for (size_t i = 0; i < GRAM_SPACE; i++) {
        size_t doc_freq = counts[i];
        table[i] =
            doc_freq < COUNT_OF(usual) ? usual[doc_freq] : stored_idf(doc_freq, document_count);
    }
    return (Str){(const char *)table, GRAM_SPACE};
}
