#include "search/index/segment_writer.h"

#include "search/index/bloom.h"
#include "search/index/facet.h"

// A row costs about as much to read as its bytes do at these sizes. A query wants many entries of a
// dictionary, but few lists of postings or documents that are neighbours.
enum { DICTIONARY_BLOCK_BYTES = 7900, POSTINGS_BLOCK_BYTES = 3900, STORE_BLOCK_BYTES = 3900 };
enum { DOCUMENT_BYTES = 2 * sizeof(uint32_t) + 2 * sizeof(uint16_t) };

#define SET_ITEM(array, index, value)                                                              \
    memcpy((array) + (index) * sizeof(value), &(value), sizeof(value))

static Status put_block(SegmentWriter *writer, size_t number, Str bytes) {
    TRY(arena_status(writer->arena));
    return writer->sink.put(writer->sink.context, (uint32_t)number, bytes);
}

static Status flush(SegmentWriter *writer, size_t number, Buf *block) {
    Str bytes = buf_str(block);
    block->len = 0;
    return bytes.len ? put_block(writer, number, bytes) : STATUS_OK;
}

static Status flush_dictionary(SegmentWriter *writer) {
    if (writer->dictionary.entries.len == 0) return STATUS_OK;
    return put_block(writer, writer->dictionary_block, table_finish(&writer->dictionary));
}

Status segment_writer_start(SegmentWriter *writer, Arena *arena, size_t count, BlockSink sink) {
    *writer =
        (SegmentWriter){.arena = arena,
                        .sink = sink,
                        .count = count,
                        .documents = arena_alloc(arena, count, DOCUMENT_BYTES),
                        .values = arena_alloc(arena, count, DOCUMENT_VALUES * sizeof(double)),
                        .seconds = arena_alloc(arena, count, sizeof(uint32_t)),
                        .identities = {.arena = arena},
                        .store = {.arena = arena},
                        .store_firsts = {.arena = arena},
                        .postings = {.arena = arena},
                        .directory = table_writer(arena),
                        .dictionary = table_writer(arena),
                        .next_block = (uint32_t)(FIXED_BLOCKS + segment_identity_blocks(count))};
    return arena_status(arena);
}

Status segment_writer_add_row(SegmentWriter *writer, const DocumentRow *row) {
    size_t at = writer->rows_added++;
    size_t count = writer->count;
    uint32_t second = segment_second(row->values[0]);
    SET_ITEM(writer->documents, at, row->key);
    SET_ITEM(writer->documents + 4 * count, at, row->title_length);
    SET_ITEM(writer->documents + 6 * count, at, row->body_length);
    SET_ITEM(writer->documents + 8 * count, at, row->tiebreak);
    for (size_t i = 0; i < DOCUMENT_VALUES; i++)
        SET_ITEM(writer->values, i * count + at, row->values[i]);
    SET_ITEM(writer->seconds, at, second);
    writer->title_total += row->title_length;
    writer->body_total += row->body_length;
    buf_bytes(&writer->identities, &row->identity, sizeof row->identity);
    if (writer->rows_added % IDENTITIES_PER_BLOCK && writer->rows_added < count) return STATUS_OK;
    return flush(writer, FIXED_BLOCKS + at / IDENTITIES_PER_BLOCK, &writer->identities);
}

Status segment_writer_add_stored(SegmentWriter *writer, Stored stored) {
    Buf *store = &writer->store;
    if (store->len == 0) put_u16(&writer->store_firsts, (uint16_t)writer->stored_added);
    put_sized(store, stored.terms);
    put_sized(store, stored.traces);
    put_sized(store, stored.note);
    if (++writer->stored_added < writer->count && store->len < STORE_BLOCK_BYTES) return STATUS_OK;
    return flush(writer, writer->next_block++, store);
}

Status segment_writer_add_term(SegmentWriter *writer, Str term, const uint16_t *documents,
                               const unsigned char *frequencies, size_t count) {
    if (count == 0) return STATUS_OK;
    if (writer->postings.len + count * 3 > POSTINGS_BLOCK_BYTES)
        TRY(flush(writer, writer->postings_block, &writer->postings));
    if (writer->postings.len == 0) writer->postings_block = writer->next_block++;
    Buf *entries = &writer->dictionary.entries;
    if (entries->len == 0) {
        writer->dictionary_block = writer->next_block++;
        table_add_key(&writer->directory, term);
        put_varint(&writer->directory.entries, writer->dictionary_block);
    }
    table_add_key(&writer->dictionary, term);
    put_varint(entries, count);
    put_varint(entries, writer->postings_block);
    put_varint(entries, writer->postings.len);
    buf_bytes(&writer->postings, documents, count * sizeof *documents);
    buf_bytes(&writer->postings, frequencies, count);
    if (term_is_facet(term) && facet_is_listed((uint8_t)term.ptr[0])) {
        VEC_PUSH(writer->arena, &writer->listings, facet_listing(term, false));
        if (count > 1) VEC_PUSH(writer->arena, &writer->listings, facet_listing(term, true));
    }
    return entries->len >= DICTIONARY_BLOCK_BYTES ? flush_dictionary(writer) : STATUS_OK;
}

Status segment_writer_finish(SegmentWriter *writer) {
    TRY(flush(writer, writer->postings_block, &writer->postings));
    TRY(flush_dictionary(writer));
    size_t count = writer->count;
    Buf directory = {.arena = writer->arena};
    put_varint(&directory, count);
    put_u64(&directory, writer->title_total);
    put_u64(&directory, writer->body_total);
    buf_put(&directory, table_finish(&writer->directory));
    const Str fixed[FIXED_BLOCKS] = {
        [BLOCK_DIRECTORY] = buf_str(&directory),
        [BLOCK_DOCUMENTS] = {writer->documents, count * DOCUMENT_BYTES},
        [BLOCK_VALUES] = {writer->values, count * DOCUMENT_VALUES * sizeof(double)},
        [BLOCK_STORE] = buf_str(&writer->store_firsts),
        [BLOCK_SECONDS] = {writer->seconds, count * sizeof(uint32_t)},
        [BLOCK_LISTINGS] = bloom_of(writer->arena, writer->listings.items, writer->listings.len)};
    for (size_t i = 0; i < FIXED_BLOCKS; i++) TRY(put_block(writer, i, fixed[i]));
    return STATUS_OK;
}
