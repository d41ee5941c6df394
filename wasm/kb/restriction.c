#include "kb/restriction.h"

#include "base/hash.h"
#include "base/json_parse.h"
#include "base/json_write.h"
#include "kb/record/value.h"
#include "secrets/redact.h"

static Json list_in(Json object, const char *key) {
    Json list = json_get(object, key);
    return list.type == JSON_ARRAY ? list : json_of(JSON_ARRAY);
}

Restriction restriction_read(Arena *arena, Str stored) {
    Json object = {0};
    if (stored.len && json_parse(arena, stored, &object, NULL) != STATUS_OK) object = (Json){0};
    return (Restriction){json_value_at(object, "at"), list_in(object, "hashes"),
                         list_in(object, "comments")};
}

Str restriction_write(Arena *arena, const Restriction *restriction) {
    if (restriction->at == 0 && restriction->hashes.members.len == 0) return STR("");
    return json_to_text(arena, JSON_OBJECT_OF(arena, {"at", json_number(arena, restriction->at)},
                                              {"hashes", restriction->hashes},
                                              {"comments", restriction->comments}));
}

Json restriction_hash(Arena *arena, Json comment) {
    SCRATCH(scratch, arena);
    Str text = redact_text(&scratch, record_comment_text(comment), &(SecretKinds){0});
    Buf letters = {.arena = &scratch};
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_alnum(text.ptr[i]) || (unsigned char)text.ptr[i] >= 0x80)
            buf_byte(&letters, text.ptr[i]);
    }
    return json_string(
        str_format(arena, "%016llx", (unsigned long long)hash_bytes(buf_str(&letters), 0)));
}

void restriction_filter(Arena *arena, Record *record, const Restriction *restriction) {
    if (restriction->hashes.members.len == 0) return;
    Json comments = record_comments(record);
    Json kept = json_of(JSON_ARRAY);
    for (size_t i = 0; i < comments.members.len; i++) {
        Json comment = json_at(comments, i);
        if (!value_is_listed(restriction->hashes, restriction_hash(arena, comment)))
            json_push(arena, &kept, comment);
    }
    if (kept.members.len < comments.members.len) record_set_custom(arena, record, "comments", kept);
}
