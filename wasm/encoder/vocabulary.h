// encoder/vocabulary.h: a model's word pieces, found by their text.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/str.h"

#define PIECE_NONE UINT32_MAX

typedef struct {
    // Piece i is text[offsets[i]] to text[offsets[i + 1]]. One that continues a word begins "##".
    const uint32_t *offsets;
    const char *text;
    uint32_t count, text_bytes;
    // Set by vocabulary_index.
    const uint32_t *slots;
    uint32_t unknown, opening, closing; // [UNK], [CLS] and [SEP]
    size_t longest_bytes;
    bool is_multilingual;
} Vocabulary;

// Checks the first four members, of which `count` is not zero, and builds a hash table in `arena`.
// Fails with STATUS_DAMAGED if offsets are out of order or range, or a special piece is missing.
Status vocabulary_index(Arena *arena, Vocabulary *vocabulary);

// A piece's id, or PIECE_NONE.
uint32_t vocabulary_find(const Vocabulary *vocabulary, Str piece);
