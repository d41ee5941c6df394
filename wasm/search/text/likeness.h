// search/text/likeness.h: how nearly two texts say the same, by the sets of their words.
#pragma once
#include <stdint.h>

#include "base/str.h"

typedef VEC(uint32_t) Hashes;

// Each list is sorted, and has no repeats. An identifier or a version counts whole and in its
// parts.
typedef struct {
    Hashes words;
    Hashes numbers; // The words with a digit, which are often times and ids.
} WordSet;

// It reads only the start of a long text.
WordSet word_set_of(Arena *arena, Str text);

size_t hashes_shared(Hashes a, Hashes b);

// Whether each has a number that the other lacks, as port 5432 and port 6379 do.
static inline bool numbers_differ(WordSet a, WordSet b) {
    return hashes_shared(a.numbers, b.numbers) < MIN(a.numbers.len, b.numbers.len);
}

// Dice's coefficient, from 0 to 1: of the words alone, and with the numbers.
float likeness_of_words(WordSet a, WordSet b);
float likeness_of(WordSet a, WordSet b);
