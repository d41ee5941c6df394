#include "kb/answer/brief.h"

#include "base/json_write.h"
#include "kb/answer/kinds.h"
#include "kb/answer/sentences.h"

enum {
    HIT_BYTES = 620, // On average, so that three hits and the reply's head come to 2,200.
    LEAST_TEXT_BYTES = 140,
};

static size_t bytes_of(Arena *arena, Json value) {
    SCRATCH(scratch, arena);
    return json_to_text(&scratch, value).len;
}

// Drops its last passages and then cuts the first, until the hit has lost `excess` bytes.
static void shorten(Arena *arena, Json *answer, size_t excess) {
    for (; excess && answer->members.len > 1; answer->members.len--)
        excess -= MIN(excess, bytes_of(arena, json_at(*answer, answer->members.len - 1)));
    Json *passage = &answer->members.items[0].value;
    Str text = json_text_at(*passage, "text");
    size_t kept = MAX(text.len - MIN(excess, text.len), LEAST_TEXT_BYTES);
    // A few words are not worth the mark.
    if (kept + LEAST_TEXT_BYTES / 2 >= text.len) return;
    json_replace(arena, passage, "text", json_string(sentences_cut(text, kept)));
    json_replace(arena, passage, "truncated", json_bool(true));
}

static bool has_kind(Json answer, size_t at, PassageKind kind) {
    return str_is(json_text_at(json_at(answer, at), "kind"), kinds_name(kind));
}

void brief_fit(Arena *arena, Json *hits) {
    size_t room = hits->members.len * HIT_BYTES;
    for (size_t i = 0; i < hits->members.len; i++) {
        Json *hit = &hits->members.items[i].value;
        Json answer = json_get(*hit, "answer");
        size_t bytes = bytes_of(arena, *hit);
        size_t share = room / (hits->members.len - i);
        if (answer.members.len && bytes > share) {
            if (i > 0) {
                shorten(arena, &answer, bytes - share);
            } else if (answer.members.len > 1 && !has_kind(answer, 0, KIND_CAUSE) &&
                       has_kind(answer, answer.members.len - 1, KIND_FOLLOW_UP)) {
                // Where no remedy is told, the action items are all that there is to do.
                answer.members.len--;
            }
            json_replace(arena, hit, "answer", answer);
            bytes = bytes_of(arena, *hit);
        }
        room -= MIN(room, bytes);
    }
}
