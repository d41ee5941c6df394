#include "search/index/segment.h"

#include "base/hash.h"
#include "search/index/bloom.h"
#include "search/text/document.h"

static void discount_dead(Segment *segment) {
    for (size_t byte = 0; byte < segment->dead.len; byte++) {
        if (!segment->dead.ptr[byte]) continue;
        for (size_t i = byte * 8; i < MIN(byte * 8 + 8, segment->count); i++) {
            if (!segment_is_dead(segment, i)) continue;
            segment->live_count--;
            segment->title_total -= load_u16(segment->title_lengths, i);
            segment->body_total -= load_u16(segment->body_lengths, i);
        }
    }
}

Status segment_open(Segment *segment) {
    Reader directory = {0};
    Str documents = {0};
    TRY(segment->read(segment, BLOCK_DIRECTORY, &directory.rest));
    TRY(segment->read(segment, BLOCK_DOCUMENTS, &documents));
    size_t count = take_varint(&directory);
    segment->title_total = take_u64(&directory);
    segment->body_total = take_u64(&directory);
    if (directory.bad || count > SEGMENT_MAX_DOCUMENTS || documents.len != count * 12 ||
        (segment->dead.len && segment->dead.len != bitset_bytes(count))) {
        return STATUS_DAMAGED;
    }
    segment->count = segment->live_count = count;
    segment->keys = documents.ptr;
    segment->title_lengths = str_skip(documents, count * 4).ptr;
    segment->body_lengths = str_skip(documents, count * 6).ptr;
    segment->tiebreaks = str_skip(documents, count * 8).ptr;
    discount_dead(segment);
    return table_open(directory.rest, &segment->directory);
}

static Status read_from_memory(const Segment *segment, uint32_t block, Str *bytes) {
    const StrList *blocks = segment->source;
    if (block >= blocks->len) return STATUS_DAMAGED;
    *bytes = blocks->items[block];
    return STATUS_OK;
}

Status segment_open_blocks(Segment *segment, const StrList *blocks, uint64_t id) {
    *segment = (Segment){.id = id, .read = read_from_memory, .source = blocks};
    return segment_open(segment);
}

uint64_t segment_id(const StrList *blocks) {
    uint64_t id = 0;
    for (size_t i = 0; i < blocks->len; i++) id = hash_bytes(blocks->items[i], id);
    return id;
}

Status segment_values(const Segment *segment, size_t column, const char **values) {
    Str block = {0};
    TRY(segment->read(segment, BLOCK_VALUES, &block));
    size_t column_bytes = segment->count * sizeof(double);
    if (block.len != column_bytes * DOCUMENT_VALUES) return STATUS_DAMAGED;
    *values = str_skip(block, column * column_bytes).ptr;
    return STATUS_OK;
}

Status segment_seconds(const Segment *segment, const char **seconds) {
    Str block = {0};
    TRY(segment->read(segment, BLOCK_SECONDS, &block));
    *seconds = block.ptr;
    return block.len == segment->count * sizeof(uint32_t) ? STATUS_OK : STATUS_DAMAGED;
}

Status segment_may_list(const Segment *segment, uint64_t listing, bool *may) {
    Str filter = {0};
    TRY(segment->read(segment, BLOCK_LISTINGS, &filter));
    *may = bloom_may_hold(filter, listing);
    return STATUS_OK;
}

Status segment_identity(const Segment *segment, size_t document, Identity *identity) {
    Str block = {0};
    TRY(segment->read(segment, FIXED_BLOCKS + (uint32_t)(document / IDENTITIES_PER_BLOCK), &block));
    Str bytes = str_skip(block, document % IDENTITIES_PER_BLOCK * sizeof *identity);
    if (bytes.len < sizeof *identity) return STATUS_DAMAGED;
    memcpy(identity, bytes.ptr, sizeof *identity);
    return STATUS_OK;
}

// The last of `count` ascending numbers that is at most `wanted`, or else the first.
static size_t last_up_to(const char *numbers, size_t count, size_t wanted) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        if (load_u16(numbers, low + half) <= wanted) low += half;
        count -= half;
    }
    return low;
}

Status segment_stored(const Segment *segment, size_t document, Stored *stored) {
    Str firsts = {0};
    TRY(segment->read(segment, BLOCK_STORE, &firsts));
    if (firsts.len < sizeof(uint16_t)) return STATUS_DAMAGED;
    size_t place = last_up_to(firsts.ptr, firsts.len / sizeof(uint16_t), document);
    size_t number = FIXED_BLOCKS + segment_identity_blocks(segment->count) + place;
    Reader block = {0};
    TRY(segment->read(segment, (uint32_t)number, &block.rest));
    for (size_t at = load_u16(firsts.ptr, place); at <= document && !block.bad; at++) {
        stored->terms = take_sized(&block);
        stored->traces = take_sized(&block);
        stored->note = take_sized(&block);
        if (at == document && !block.bad) return STATUS_OK;
    }
    return STATUS_DAMAGED;
}

static Status open_next_block(TermCursor *cursor) {
    Reader value;
    table_entry(&cursor->segment->directory, cursor->next_block++, &value);
    uint32_t number = take_varint(&value);
    if (value.bad) return STATUS_DAMAGED;
    Str bytes = {0};
    TRY(cursor->segment->read(cursor->segment, number, &bytes));
    if (cursor->copy) {
        cursor->copy->len = 0;
        buf_put(cursor->copy, bytes);
        TRY(arena_status(cursor->copy->arena));
        bytes = buf_str(cursor->copy);
    }
    cursor->next_entry = 0;
    return table_open(bytes, &cursor->block);
}

Status cursor_next(TermCursor *cursor) {
    while (cursor->next_entry >= cursor->block.count) {
        cursor->done = cursor->next_block >= cursor->segment->directory.count;
        if (cursor->done) return STATUS_OK;
        TRY(open_next_block(cursor));
    }
    cursor->term = table_entry(&cursor->block, cursor->next_entry++, &cursor->value);
    cursor->count = take_varint(&cursor->value);
    cursor->done = !str_starts_with(cursor->term, cursor->prefix);
    return cursor->value.bad || cursor->count > cursor->segment->count ? STATUS_DAMAGED : STATUS_OK;
}

Status cursor_start(TermCursor *cursor, const Segment *segment, Str prefix) {
    *cursor = (TermCursor){.segment = segment, .prefix = prefix};
    size_t blocks_up_to = table_rank(&segment->directory, prefix, true);
    if (blocks_up_to > 0) {
        cursor->next_block = blocks_up_to - 1;
        TRY(open_next_block(cursor));
        cursor->next_entry = table_rank(&cursor->block, prefix, false);
    }
    return cursor_next(cursor);
}

Status cursor_start_copying(TermCursor *cursor, const Segment *segment, Buf *copy) {
    *cursor = (TermCursor){.segment = segment, .prefix = STR(""), .copy = copy};
    return cursor_next(cursor);
}

static Status cursor_place(const TermCursor *cursor, PostingsPlace *place) {
    Reader value = cursor->value;
    place->count = (uint32_t)cursor->count;
    place->block = take_varint(&value);
    place->offset = take_varint(&value);
    return value.bad ? STATUS_DAMAGED : STATUS_OK;
}

Status segment_postings(const Segment *segment, PostingsPlace place, Postings *postings) {
    Reader block = {0};
    TRY(segment->read(segment, place.block, &block.rest));
    take_bytes(&block, place.offset);
    size_t count = place.count;
    const char *documents = take_bytes(&block, count * sizeof(uint16_t)).ptr;
    const char *frequencies = take_bytes(&block, count).ptr;
    if (block.bad || count == 0) return STATUS_DAMAGED;
    // One vectorised pass here spares every user of the postings a bounds check.
    uint16_t highest = 0;
    for (size_t i = 0; i < count; i++) highest = (uint16_t)MAX(highest, load_u16(documents, i));
    if (highest >= segment->count) return STATUS_DAMAGED;
    *postings = (Postings){documents, (const unsigned char *)frequencies, count};
    return STATUS_OK;
}

Status cursor_postings(const TermCursor *cursor, Postings *postings) {
    PostingsPlace place;
    TRY(cursor_place(cursor, &place));
    return segment_postings(cursor->segment, place, postings);
}

Status segment_locate(const Segment *segment, Str term, PostingsPlace *place) {
    *place = (PostingsPlace){0};
    TermCursor cursor;
    TRY(cursor_start(&cursor, segment, term));
    return cursor.done || cursor.term.len != term.len ? STATUS_OK : cursor_place(&cursor, place);
}

size_t postings_live_count(const Segment *segment, const Postings *postings) {
    size_t count = postings->count;
    for (size_t i = 0; segment->dead.len && i < postings->count; i++) {
        count -= bitset_has(segment->dead.ptr, load_u16(postings->documents, i));
    }
    return count;
}

unsigned char postings_frequency(const Postings *postings, size_t document) {
    size_t low = last_up_to(postings->documents, postings->count, document);
    bool held = postings->count && load_u16(postings->documents, low) == document;
    return held ? postings->frequencies[low] : 0;
}
