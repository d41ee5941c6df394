#include "base/decoder.h"

#include "base/bytes.h"
#include "base/utf8.h"

static Str detect(Decoder *decoder, Str bytes) {
    static const struct {
        const char *mark;
        Encoding encoding;
    } marks[] = {{"\xEF\xBB\xBF", ENCODING_BYTES},
                 {"\xFF\xFE", ENCODING_UTF16_LE},
                 {"\xFE\xFF", ENCODING_UTF16_BE}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        decoder->encoding = marks[i].encoding;
        if (str_starts_with(bytes, str_from(marks[i].mark)))
            return str_skip(bytes, strlen(marks[i].mark));
    }
    decoder->encoding = ENCODING_BYTES;
    uint16_t first = bytes.len >= 2 ? load_u16(bytes.ptr, 0) : 0;
    if (first && (first <= 0xFF || (first & 0xFF) == 0)) {
        decoder->encoding = first <= 0xFF ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
    }
    return bytes;
}

static uint32_t from_windows_1252(unsigned char byte) {
    static const uint16_t from_0x80[] = {
        0x20AC, 0x81,   0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x8D,   0x017D, 0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x9D,   0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

// Both return the bytes that must wait for more.

static Str decode_bytes(Str bytes, bool last, Buf *out) {
    for (;;) {
        size_t valid = utf8_valid_length(bytes);
        buf_put(out, str_head(bytes, valid));
        bytes = str_skip(bytes, valid);
        if (bytes.len == 0 || (!last && bytes.len < UTF8_MAX_BYTES)) return bytes;
        utf8_put(out, from_windows_1252((unsigned char)bytes.ptr[0]));
        bytes = str_skip(bytes, 1);
    }
}

static uint32_t unit_at(Str bytes, size_t at, bool big) {
    uint16_t unit = load_u16(bytes.ptr + at, 0);
    return big ? __builtin_bswap16(unit) : unit;
}

static Str decode_units(Str bytes, bool big, bool last, Buf *out) {
    while (bytes.len >= 2) {
        uint32_t code = unit_at(bytes, 0, big);
        bool high = (code & 0xFC00) == 0xD800;
        if (high && bytes.len < 4 && !last) break;
        bool paired = high && bytes.len >= 4 && (unit_at(bytes, 2, big) & 0xFC00) == 0xDC00;
        if (paired) code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(bytes, 2, big) & 0x3FF));
        utf8_put(out, (code & ~0x7FFU) == 0xD800 ? UTF8_REPLACEMENT : code);
        bytes = str_skip(bytes, paired ? 4 : 2);
    }
    return bytes;
}

void decoder_feed(Decoder *decoder, Arena *scratch, Str piece, bool last, Buf *out) {
    if (decoder->held_len) {
        Buf joined = {.arena = scratch};
        buf_bytes(&joined, decoder->held, decoder->held_len);
        buf_put(&joined, piece);
        piece = buf_str(&joined);
    }
    if (decoder->encoding == ENCODING_UNKNOWN && (last || piece.len >= 3))
        piece = detect(decoder, piece);
    if (decoder->encoding == ENCODING_BYTES) {
        piece = decode_bytes(piece, last, out);
    } else if (decoder->encoding != ENCODING_UNKNOWN) {
        piece = decode_units(piece, decoder->encoding == ENCODING_UTF16_BE, last, out);
    }
    decoder->held_len = piece.len;
    if (piece.len) memcpy(decoder->held, piece.ptr, piece.len);
}
