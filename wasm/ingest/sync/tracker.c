#include "ingest/sync/tracker.h"

#include "base/buf.h"

enum { MOST_ERRORS_READ = 10 };

Json *tracker_slot(Json *object, const char *path) {
    for (Str rest = str_from(path); object && rest.len;) {
        Str key = str_cut(&rest, '/');
        Json *found = NULL;
        for (size_t i = 0; object->type == JSON_OBJECT && i < object->members.len; i++) {
            if (str_equal(object->members.items[i].key, key))
                found = &object->members.items[i].value;
        }
        object = found;
    }
    return object;
}

size_t tracker_append(Arena *arena, Json *list, Json more) {
    Json both = json_of(JSON_ARRAY);
    if (list->type == JSON_ARRAY) json_extend(arena, &both, *list);
    json_extend(arena, &both, more);
    *list = both;
    return both.members.len;
}

static Str words_of(Arena *arena, Json body) {
    Buf words = {.arena = arena};
    buf_join(&words, " ", json_text_at(body, "message"));
    buf_join(&words, " ", json_text_at(body, "error"));
    for (Str keys = STR("errorMessages|errors"); keys.len;) {
        Json errors = json_find(body, list_next(&keys));
        for (size_t i = 0; i < errors.members.len; i++) {
            Json error = json_at(errors, i);
            Str text = json_text(error.type == JSON_OBJECT ? json_get(error, "message") : error);
            if (!str_contains(buf_str(&words), text)) buf_join(&words, " ", text);
            if (i == MOST_ERRORS_READ) break;
        }
    }
    return buf_str(&words);
}

Judgement tracker_judge_status(Arena *arena, const TrackerReply *reply) {
    int status = reply->status;
    Judgement judgement = {REPLY_LASTING_FAULT, words_of(arena, reply->body)};
    if (status == 429) judgement.kind = REPLY_THROTTLED;
    if (status == 0 || status == 408 || status >= 500) judgement.kind = REPLY_PASSING_FAULT;
    if (status == 200) judgement.kind = REPLY_USABLE;
    if (status == 200 && reply->body.type != JSON_OBJECT)
        return (Judgement){REPLY_PASSING_FAULT, STR("The reply is not the tracker's JSON.")};
    return judgement;
}
