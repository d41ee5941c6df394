// search/index/segment.h: reading one immutable piece of the inverted index.
//
// A segment is a list of blocks, each stored as one row, so a search reads only its terms' blocks.
//   0  directory   the document count, both length totals, then a table: first term -> block
//   1  documents   u32 keys, u16 title lengths, u16 body lengths, u32 tiebreaks
//   2  values      DOCUMENT_VALUES columns of doubles
//   3  store       the u16 first document of each block of the store
//   4  seconds     the first column again, as u32 whole seconds, since each search reads them all
//   5  listings    a Bloom filter; see facet_is_listed
//   6+ identities  each document's Identity, IDENTITIES_PER_BLOCK to a block
//      store       each document's Stored parts, each after its size
//      dictionary  a table: term -> count, block and offset of its postings
//      postings    for each term, ascending u16 document numbers, then a frequency byte for each
// Fixed-width postings need no decoding, and can be searched. Every function here checks what it
// reads, and fails with STATUS_DAMAGED or as the block reader does.
#pragma once
#include "base/bitset.h"
#include "search/index/table.h"
#include "search/text/identity.h"

enum { SEGMENT_FORMAT_VERSION = 4, IDENTITIES_PER_BLOCK = 128, SEGMENT_MAX_DOCUMENTS = 65535 };
enum {
    BLOCK_DIRECTORY,
    BLOCK_DOCUMENTS,
    BLOCK_VALUES,
    BLOCK_STORE,
    BLOCK_SECONDS,
    BLOCK_LISTINGS,
    FIXED_BLOCKS
};

// A frequency byte counts a term up to 3 times in the title, and up to 63 times in the body.
enum { FREQUENCY_TITLE_UNIT = 64, FREQUENCY_BODY_MAX = 63 };
#define BM25_K1 2.0F
#define BM25_TITLE_WEIGHT 3.0F

// For a document without lengths, the body's part is an impact, of which FREQUENCY_BODY_MAX is 1.

typedef struct Segment Segment;
// The bytes stay valid until the caller releases a mark that it took before; see base/cache.h.
typedef Status BlockReader(const Segment *segment, uint32_t block, Str *bytes);

struct Segment {
    // Set by the caller.
    uint64_t id; // Equal only for equal blocks.
    BlockReader *read;
    const void *source;
    Str dead; // A bitset of the documents since changed or deleted; empty for none.
    // Set by segment_open.
    size_t count, live_count;
    uint64_t title_total, body_total; // Lengths of the live documents, in terms.
    const char *keys, *title_lengths, *body_lengths, *tiebreaks;
    Table directory;
    // Set by the corpus: its number for this segment's document 0.
    size_t first;
};

Status segment_open(Segment *segment);
// Opens blocks that are in memory, and borrows the list.
Status segment_open_blocks(Segment *segment, const StrList *blocks, uint64_t id);
uint64_t segment_id(const StrList *blocks);

static inline bool segment_is_dead(const Segment *segment, size_t document) {
    return segment->dead.len && bitset_has(segment->dead.ptr, document);
}

static inline bool segment_has_impacts(const Segment *segment, size_t document) {
    return (load_u16(segment->title_lengths, document) |
            load_u16(segment->body_lengths, document)) == 0;
}

// A packed array of `count` doubles.
Status segment_values(const Segment *segment, size_t column, const char **values);

// A packed array of `count` times, as segment_second gives them.
Status segment_seconds(const Segment *segment, const char **seconds);

static inline uint32_t segment_second(double time) {
    return time >= UINT32_MAX ? UINT32_MAX : time > 0 ? (uint32_t)time : 0;
}

// `*may` is false only if the segment has no such facet_listing.
Status segment_may_list(const Segment *segment, uint64_t listing, bool *may);

Status segment_identity(const Segment *segment, size_t document, Identity *identity);

// What was worked out when a document was indexed, so that no search need read its text.
typedef struct {
    Str terms;  // A term list; see grams.h.
    Str traces; // Packed; see profile.h.
    Str note;
} Stored;

Status segment_stored(const Segment *segment, size_t document, Stored *stored);

static inline size_t segment_identity_blocks(size_t count) {
    return (count + IDENTITIES_PER_BLOCK - 1) / IDENTITIES_PER_BLOCK;
}

typedef struct {
    const char *documents; // Packed u16, each below the segment's count.
    const unsigned char *frequencies;
    size_t count;
} Postings;

// Where a term's postings are, which says how large they are before they are read.
typedef struct {
    uint32_t block, offset, count;
} PostingsPlace;

// Reads only the dictionary. The count is 0 for an unknown term.
Status segment_locate(const Segment *segment, Str term, PostingsPlace *place);
Status segment_postings(const Segment *segment, PostingsPlace place, Postings *postings);

size_t postings_live_count(const Segment *segment, const Postings *postings);
// 0 for a document that lacks the term.
unsigned char postings_frequency(const Postings *postings, size_t document);

// Walks the dictionary in order.
typedef struct {
    const Segment *segment;
    Str prefix;
    Buf *copy; // If set, it keeps the dictionary's block, which the reader is then free to drop.
    Table block;
    size_t next_block, next_entry;
    Reader value;
    bool done;
    Str term;
    size_t count; // Of the term's documents, dead ones included.
} TermCursor;

// Stands on the first term that starts with `prefix`; `done` is set after the last such term.
Status cursor_start(TermCursor *cursor, const Segment *segment, Str prefix);
// The same from the first term of all, with a `copy`.
Status cursor_start_copying(TermCursor *cursor, const Segment *segment, Buf *copy);
Status cursor_next(TermCursor *cursor);
Status cursor_postings(const TermCursor *cursor, Postings *postings);
