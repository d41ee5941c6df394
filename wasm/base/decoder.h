// base/decoder.h: a file's bytes to UTF-8, a piece at a time.
#pragma once
#include "base/buf.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

// A zeroed one stands at the start of a file.
typedef struct {
    Encoding encoding;
    char held[4]; // The start of a character that the next piece completes.
    size_t held_len;
} Decoder;

// Appends the text of `piece` to `out`, without a byte-order mark. UTF-16 is known by its mark or
// its zero bytes. Otherwise the text is UTF-8, and a byte that cannot be is Windows-1252.
void decoder_feed(Decoder *decoder, Arena *scratch, Str piece, bool last, Buf *out);
