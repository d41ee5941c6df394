// call/embedding_input.h: the texts from which the sentence vectors of one document are made.
//
// The encoder reads about a hundred words at a time. So an input has parts, each encoded alone, and
// its vector is their weighted sum. A long document also has chunks, each with a vector of its own.
// No labelled set has records with a cause and a fix, so their weight is that of a case's lessons.
#pragma once
#include <stdint.h>

#include "base/str.h"

enum { EMBEDDING_PARTS = 4, EMBEDDING_PART_BYTES = 1500, VECTOR_MAX_DIMS = 1024 };
enum { EMBEDDING_MAX_CHUNKS = 256 };

typedef struct {
    Str parts[EMBEDDING_PARTS]; // Any may be empty. Without the first there is no vector.
    StrList chunks;
} EmbeddingInput;

// Borrows the texts, and cuts each to what the encoder could read.
EmbeddingInput embedding_input_of(Str opening, Str title, Str findings, Str facts);

uint64_t embedding_input_hash(EmbeddingInput input);

// `vectors` holds `dims` signed bytes for each part and then each chunk, all zeros for one that was
// not read. Gives the parts' vector, followed by those of the chunks that were read.
Str embedding_input_mix(Arena *arena, Str vectors, size_t dims);
