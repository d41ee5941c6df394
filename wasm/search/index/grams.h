// search/index/grams.h: hashed 3- and 4-grams of terms, and how rare each is.
#pragma once
#include "search/index/segment.h"
#include "search/text/tokenizer.h"

enum { GRAM_SPACE = 65536, GRAMS_PER_TERM = 2 * TERM_MAX_BYTES, TERM_LIST_MAX_COUNT = 63 };

// Writes the hashes of the grams of `term`, padded at both ends, and returns how many.
size_t grams_of(Str term, uint16_t hashes[GRAMS_PER_TERM]);

// A document's grams are stored as the terms that they come from, which take a quarter of the room.
// A list has each term once, with a count from 1 to TERM_LIST_MAX_COUNT.
void term_list_put(Buf *list, Str term, size_t count);
// Gives the next term's count, or 0 at the end.
size_t term_list_take(Str *list, Str *term);

// For each of GRAM_SPACE grams, how often it stands in the term lists of a corpus's live documents.
// The counts only add and subtract, so they do not depend on where segments were cut.
typedef uint32_t *GramCounts;

// `packed` may be empty.
Status gram_counts_unpack(Arena *arena, Str packed, GramCounts *counts);
Str gram_counts_pack(Arena *arena, const uint32_t *counts);
// `step` is 1 or -1.
Status gram_counts_add(GramCounts counts, const Segment *segment, size_t document, int step);
Status gram_counts_add_all(GramCounts counts, const Segment *segment);
// A byte for each gram.
Str gram_idfs(Arena *arena, const uint32_t *counts, size_t document_count);
