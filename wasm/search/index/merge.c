#include "search/index/merge.h"

enum { DROPPED = UINT16_MAX };

typedef struct {
    TermCursor cursor;
    Buf dictionary;
    uint16_t *renumbered;
} Input;

typedef struct {
    Input *inputs;
    size_t input_count;
    SegmentWriter writer;
    uint16_t *documents; // Room for one term's postings.
    unsigned char *frequencies;
} Merge;

static Status copy_rows(Arena *arena, const Segment *segment, Input *input, SegmentWriter *writer) {
    const char *columns[DOCUMENT_VALUES];
    for (size_t i = 0; i < DOCUMENT_VALUES; i++) TRY(segment_values(segment, i, &columns[i]));
    input->renumbered = arena_alloc(arena, segment->count, sizeof *input->renumbered);
    if (!input->renumbered) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < segment->count; i++) {
        input->renumbered[i] = segment_is_dead(segment, i) ? DROPPED : (uint16_t)writer->rows_added;
        if (segment_is_dead(segment, i)) continue;
        DocumentRow row = {.key = load_u32(segment->keys, i),
                           .title_length = load_u16(segment->title_lengths, i),
                           .body_length = load_u16(segment->body_lengths, i),
                           .tiebreak = load_u32(segment->tiebreaks, i)};
        for (size_t j = 0; j < DOCUMENT_VALUES; j++) row.values[j] = load_f64(columns[j], i);
        TRY(segment_identity(segment, i, &row.identity));
        TRY(segment_writer_add_row(writer, &row));
    }
    return STATUS_OK;
}

static Status copy_stored(const Segment *segment, SegmentWriter *writer) {
    for (size_t i = 0; i < segment->count; i++) {
        if (segment_is_dead(segment, i)) continue;
        Stored stored;
        TRY(segment_stored(segment, i, &stored));
        TRY(segment_writer_add_stored(writer, stored));
    }
    return STATUS_OK;
}

static bool least_term(const Merge *merge, Str *term) {
    bool found = false;
    for (size_t i = 0; i < merge->input_count; i++) {
        const TermCursor *cursor = &merge->inputs[i].cursor;
        if (cursor->done || (found && str_compare(cursor->term, *term) >= 0)) continue;
        *term = cursor->term;
        found = true;
    }
    return found;
}

static Status merge_term(Merge *merge, Str term) {
    size_t count = 0;
    for (Input *input = merge->inputs; input < merge->inputs + merge->input_count; input++) {
        if (input->cursor.done || !str_equal(input->cursor.term, term)) continue;
        Postings postings;
        TRY(cursor_postings(&input->cursor, &postings));
        for (size_t i = 0; i < postings.count; i++) {
            uint16_t document = input->renumbered[load_u16(postings.documents, i)];
            if (document == DROPPED) continue;
            if (count == merge->writer.count) return STATUS_DAMAGED;
            merge->documents[count] = document;
            merge->frequencies[count++] = postings.frequencies[i];
        }
        TRY(cursor_next(&input->cursor));
    }
    return segment_writer_add_term(&merge->writer, term, merge->documents, merge->frequencies,
                                   count);
}

Status segments_merge(Arena *arena, const Segment *segments, size_t count, BlockSink sink) {
    size_t live = 0;
    for (size_t i = 0; i < count; i++) live += segments[i].live_count;
    if (live > SEGMENT_MAX_DOCUMENTS) return STATUS_TOO_LONG;
    Merge merge = {.inputs = arena_zeroed(arena, count, sizeof(Input)),
                   .input_count = count,
                   .documents = arena_alloc(arena, live, sizeof(uint16_t)),
                   .frequencies = arena_alloc(arena, live, 1)};
    if (!merge.inputs || !merge.documents || !merge.frequencies) return STATUS_NO_MEMORY;
    TRY(segment_writer_start(&merge.writer, arena, live, sink));
    for (size_t i = 0; i < count; i++)
        TRY(copy_rows(arena, &segments[i], &merge.inputs[i], &merge.writer));
    for (size_t i = 0; i < count; i++) {
        Input *input = &merge.inputs[i];
        input->dictionary.arena = arena;
        TRY(copy_stored(&segments[i], &merge.writer));
        TRY(cursor_start_copying(&input->cursor, &segments[i], &input->dictionary));
    }
    // A copy, since a cursor that moves on may overwrite its term.
    Buf term = {.arena = arena};
    for (Str least = {0}; least_term(&merge, &least); term.len = 0) {
        buf_put(&term, least);
        TRY(arena_status(arena));
        TRY(merge_term(&merge, buf_str(&term)));
    }
    return segment_writer_finish(&merge.writer);
}
