#include "kb/answer/packed_candidates.h"

#include "base/bytes.h"
#include "base/hash.h"

static Str text_of(const Record *record, Json comments, size_t part) {
    if (part == 0) return record_text(record, FIELD_DESCRIPTION);
    return part <= comments.members.len ? record_comment_text(json_at(comments, part - 1))
                                        : STR("");
}

static uint64_t hash_texts(const Record *record, Json comments) {
    uint64_t hash = 0;
    for (size_t part = 0; part <= comments.members.len; part++)
        hash = hash_bytes(text_of(record, comments, part), hash);
    return hash;
}

static void put_slice(Buf *out, Str whole, Str slice) {
    put_varint(out, slice.len);
    if (slice.len) put_varint(out, (size_t)(slice.ptr - whole.ptr));
}

static Str take_slice(Reader *in, Str whole) {
    size_t len = take_varint(in);
    Str slice = str_head(str_skip(whole, len ? take_varint(in) : 0), len);
    in->bad |= slice.len != len;
    return slice;
}

// These are packed as bits.
#define FLAGS(one)                                                                                 \
    &(one).sentence.is_code, &(one).sentence.starts_line, &(one).sentence.starts_paragraph,        \
        &(one).sentence.follows_gap, &(one).cues.names_version, &(one).by_outsider

Str candidates_pack(Arena *arena, const Record *record, QuotableList candidates) {
    Json comments = record_comments(record);
    Buf out = {.arena = arena};
    if (candidates.len) put_u64(&out, hash_texts(record, comments));
    for (size_t i = 0; i < candidates.len; i++) {
        Quotable one = candidates.items[i];
        const bool *flags[] = {FLAGS(one)};
        size_t bits = one.eligibility;
        for (size_t j = 0; j < COUNT_OF(flags); j++) bits = 2 * bits + *flags[j];
        buf_byte(&out, (char)bits);
        put_varint(&out, one.part);
        put_slice(&out, text_of(record, comments, one.part), one.sentence.text);
        put_slice(&out, one.sentence.text, one.cues.change);
        put_u64(&out, one.cues.features);
        put_varint(&out, one.cues.words);
        put_varint(&out, one.confirmed_by);
        put_varint(&out, one.rejected_by);
    }
    return buf_str(&out);
}

bool candidates_unpack(Arena *arena, const Record *record, Str packed, QuotableList *candidates) {
    Json comments = record_comments(record);
    Reader in = {.rest = packed};
    *candidates = (QuotableList){0};
    if (packed.len == 0 || take_u64(&in) != hash_texts(record, comments)) return false;
    while (in.rest.len && !in.bad) {
        Quotable one = {0};
        bool *flags[] = {FLAGS(one)};
        size_t bits = (unsigned char)take_bytes(&in, 1).ptr[0];
        for (size_t j = COUNT_OF(flags); j-- > 0; bits /= 2) *flags[j] = bits % 2;
        one.eligibility = (Eligibility)bits;
        one.part = take_varint(&in);
        one.sentence.text = take_slice(&in, text_of(record, comments, one.part));
        one.cues.change = take_slice(&in, one.sentence.text);
        one.cues.features = take_u64(&in);
        one.cues.words = take_varint(&in);
        one.confirmed_by = take_varint(&in);
        one.rejected_by = take_varint(&in);
        VEC_PUSH(arena, candidates, one);
    }
    return !in.bad;
}
