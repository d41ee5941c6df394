#include "search/index/indexer.h"

#include "base/sort.h"
#include "search/index/facet.h"
#include "search/index/grams.h"

enum { LISTED_TITLE_REPEATS = 3, LISTED_FIELD_BYTES = 4096 };

typedef struct TermTally {
    uint32_t count;  // Of its documents.
    uint32_t latest; // Its last occurrence; while finishing, where its next posting goes.
} TermTally;

// One term in one document.
typedef struct Occurrence {
    uint32_t term;
    uint16_t document;
    unsigned char frequency;
    unsigned char listed; // Its count in the term list.
} Occurrence;

typedef struct {
    Indexer *indexer;
    FieldText piece;
    const char *listed_end; // Within the piece.
    size_t title_length, body_length;
} Reading;

static void count_term(Indexer *indexer, Str term, bool in_title, int listed) {
    uint16_t document = (uint16_t)indexer->rows.len;
    uint32_t number = strset_add(&indexer->terms, term);
    if (number == indexer->tallies.len) VEC_PUSH(indexer->arena, &indexer->tallies, (TermTally){0});
    if (indexer->arena->failed) return;
    TermTally *tally = &indexer->tallies.items[number];
    if (tally->count == 0 || indexer->occurrences.items[tally->latest].document != document) {
        *tally = (TermTally){tally->count + 1, (uint32_t)indexer->occurrences.len};
        VEC_PUSH(indexer->arena, &indexer->occurrences, (Occurrence){number, document, 0, 0});
        if (indexer->arena->failed) return;
    }
    Occurrence *occurrence = &indexer->occurrences.items[tally->latest];
    unsigned char *frequency = &occurrence->frequency;
    occurrence->listed = (unsigned char)MIN(occurrence->listed + listed, TERM_LIST_MAX_COUNT);
    if (in_title && *frequency < 3 * FREQUENCY_TITLE_UNIT) *frequency += FREQUENCY_TITLE_UNIT;
    if (!in_title && *frequency % FREQUENCY_TITLE_UNIT < FREQUENCY_BODY_MAX) ++*frequency;
}

// An id that is a bare number is no term, or every quantity in a query would find some ticket.
static bool is_id_term(const Token *token, Str id) {
    return token->source.len == id.len && !str_is_digits(id);
}

static void take_token(void *context, const Token *token) {
    Reading *reading = context;
    FieldText piece = reading->piece;
    if (piece.field == INDEX_ID && !is_id_term(token, piece.text)) return;
    bool in_title = piece.field == INDEX_TITLE;
    bool listed = token->kind != TOKEN_CHARACTER && token->source.ptr < reading->listed_end;
    count_term(reading->indexer, token->term, in_title,
               listed * (in_title ? LISTED_TITLE_REPEATS : 1));
    *(in_title ? &reading->title_length : &reading->body_length) += token->kind != TOKEN_CHARACTER;
}

static void count_hash(Indexer *indexer, uint8_t kind, uint64_t hash) {
    if (hash)
        count_term(indexer, facet_prefix(kind, hash, (char[FACET_PREFIX_BYTES]){0}), false, 0);
}

// The document's occurrences are those from `first` on.
static void add_stored(Indexer *indexer, Arena *scratch, const Document *document, size_t first) {
    Buf terms = {.arena = scratch};
    for (size_t i = first; i < indexer->occurrences.len; i++) {
        Occurrence occurrence = indexer->occurrences.items[i];
        if (occurrence.listed)
            term_list_put(&terms, indexer->terms.keys.items[occurrence.term], occurrence.listed);
    }
    put_sized(&indexer->stored, buf_str(&terms));
    put_sized(&indexer->stored, profiles_pack(scratch, document->traces));
    put_sized(&indexer->stored, document->note);
}

typedef VEC(float) Counts;

// Moves the body's counts of the text just read, which has `length` terms, into `*weighted`.
static void weigh_text(Indexer *indexer, Arena *scratch, size_t first, Weighting weighting,
                       size_t length, Counts *weighted) {
    const float b = 0.75F;
    if (weighting.weight == 0) weighting = (Weighting){1, MAX((float)length, 1)};
    float weight = weighting.weight / (1 - b + b * (float)length / weighting.usual_terms);
    for (size_t i = first; i < indexer->occurrences.len; i++) {
        unsigned char *frequency = &indexer->occurrences.items[i].frequency;
        int count = *frequency % FREQUENCY_TITLE_UNIT;
        *frequency = (unsigned char)(*frequency - count);
        if (i - first == weighted->len) VEC_PUSH(scratch, weighted, 0);
        if (i - first < weighted->len) weighted->items[i - first] += weight * (float)count;
    }
}

static void set_impacts(Indexer *indexer, size_t first, Counts weighted, float prior) {
    // A term in several parts of a change tells more than one that a ticket repeats, so it
    // saturates later. The gain keeps both on one scale.
    const float k1 = 3, gain = 1.15F;
    for (size_t i = 0; i < weighted.len; i++) {
        unsigned char *frequency = &indexer->occurrences.items[first + i].frequency;
        // A title that people wrote is in no weighted text.
        float count = weighted.items[i] > 0 ? weighted.items[i] : BM25_TITLE_WEIGHT;
        float impact = (float)FREQUENCY_BODY_MAX * prior * MIN(gain * count / (count + k1), 1);
        *frequency = (unsigned char)(*frequency + (int)MAX(impact + 0.5F, 1));
    }
}

Status indexer_add(Indexer *indexer, const Document *document) {
    if (indexer->rows.len >= SEGMENT_MAX_DOCUMENTS) return STATUS_TOO_LONG;
    Reading reading = {.indexer = indexer};
    SCRATCH(scratch, indexer->arena);
    Counts weighted = {0};
    size_t first = indexer->occurrences.len;
    for (size_t i = 0, room = indexer->listed_bytes; i < document->texts.len; i++) {
        reading.piece = document->texts.items[i];
        size_t listed = MIN(reading.piece.text.len, MIN(room, LISTED_FIELD_BYTES));
        reading.listed_end = reading.piece.text.ptr + listed;
        room -= listed;
        tokenize(reading.piece.text, take_token, &reading);
        if (document->prior == 0) continue;
        weigh_text(indexer, &scratch, first, reading.piece.weighting, reading.body_length,
                   &weighted);
        reading.title_length = reading.body_length = 0;
    }
    set_impacts(indexer, first, weighted, document->prior);
    add_stored(indexer, &scratch, document, first);
    for (size_t i = 0; i < document->facets.len; i++) {
        count_term(indexer, facet_term(&scratch, document->facets.items[i]), false, 0);
    }
    count_hash(indexer, FACET_FINGERPRINT, document->identity.fingerprint);
    for (size_t i = 0; i < IDENTITY_ORIGINALS; i++)
        count_hash(indexer, FACET_ORIGINAL, document->identity.originals[i]);
    DocumentRow row = {.key = document->key,
                       .tiebreak = document->tiebreak,
                       .identity = document->identity,
                       .title_length = (uint16_t)MIN(reading.title_length, UINT16_MAX),
                       .body_length = (uint16_t)MIN(reading.body_length, UINT16_MAX)};
    memcpy(row.values, document->values, sizeof row.values);
    VEC_PUSH(indexer->arena, &indexer->rows, row);
    return arena_status(indexer->arena);
}

typedef struct {
    uint64_t opening; // The first eight bytes, which settle most comparisons.
    const Str *term;
} SortedTerm;

static int compare_terms(const void *left, const void *right) {
    const SortedTerm *a = left;
    const SortedTerm *b = right;
    if (a->opening != b->opening) return a->opening < b->opening ? -1 : 1;
    return str_compare(*a->term, *b->term);
}

static SortedTerm *sort_terms(Arena *arena, StrList terms) {
    SortedTerm *sorted = arena_alloc(arena, terms.len, sizeof *sorted);
    if (!sorted) return NULL;
    for (size_t i = 0; i < terms.len; i++) {
        uint64_t opening = 0;
        memcpy(&opening, terms.items[i].ptr, MIN(terms.items[i].len, sizeof opening));
        sorted[i] = (SortedTerm){__builtin_bswap64(opening), &terms.items[i]};
    }
    sort_items(arena, sorted, terms.len, sizeof *sorted, compare_terms);
    return sorted;
}

typedef struct {
    Arena *arena;
    StrList blocks;
} BlockList;

static Status keep_block(void *context, uint32_t number, Str bytes) {
    BlockList *list = context;
    while (list->blocks.len <= number && !list->arena->failed)
        VEC_PUSH(list->arena, &list->blocks, STR(""));
    if (number < list->blocks.len) list->blocks.items[number] = str_copy(list->arena, bytes);
    return arena_status(list->arena);
}

static Status write_documents(const Indexer *indexer, SegmentWriter *writer) {
    for (size_t i = 0; i < indexer->rows.len; i++)
        TRY(segment_writer_add_row(writer, &indexer->rows.items[i]));
    for (Reader in = {.rest = {indexer->stored.ptr, indexer->stored.len}}; in.rest.len;) {
        Stored stored = {.terms = take_sized(&in)};
        stored.traces = take_sized(&in);
        stored.note = take_sized(&in);
        TRY(segment_writer_add_stored(writer, stored));
    }
    return STATUS_OK;
}

Status indexer_finish(Indexer *indexer, Arena *out, StrList *blocks) {
    StrList terms = indexer->terms.keys;
    size_t total = indexer->occurrences.len;
    uint16_t *documents = arena_alloc(indexer->arena, total, sizeof *documents);
    unsigned char *frequencies = arena_alloc(indexer->arena, total, 1);
    const SortedTerm *sorted = sort_terms(indexer->arena, terms);
    if (!documents || !frequencies || !sorted || indexer->arena->failed) return STATUS_NO_MEMORY;

    // A counting sort by term, which keeps each term's documents in order.
    TermTally *tallies = indexer->tallies.items;
    for (uint32_t i = 0, start = 0; i < terms.len; start += tallies[i++].count) {
        tallies[i].latest = start;
    }
    for (size_t i = 0; i < total; i++) {
        Occurrence occurrence = indexer->occurrences.items[i];
        uint32_t at = tallies[occurrence.term].latest++;
        documents[at] = occurrence.document;
        frequencies[at] = occurrence.frequency;
    }

    SegmentWriter writer;
    BlockList list = {.arena = out};
    TRY(segment_writer_start(&writer, indexer->arena, indexer->rows.len,
                             (BlockSink){keep_block, &list}));
    TRY(write_documents(indexer, &writer));
    for (size_t i = 0; i < terms.len; i++) {
        TermTally tally = tallies[sorted[i].term - terms.items];
        size_t start = tally.latest - tally.count;
        TRY(segment_writer_add_term(&writer, *sorted[i].term, documents + start,
                                    frequencies + start, tally.count));
    }
    TRY(segment_writer_finish(&writer));
    *blocks = list.blocks;
    return STATUS_OK;
}
