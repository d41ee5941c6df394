#include "registry/bundled.h"

#include "base/json_parse.h"
#include "generated/bundled.inc"

Status bundled_load_cases(Catalog *catalog) {
    if (catalog->listed_count) return STATUS_OK;
    Arena *arena = &catalog->arena;
    Arena scratch = arena_scratch(arena);
    Json posts = {0};
    Str text = {(const char *)bundled_cases_json, sizeof bundled_cases_json};
    Status status = json_parse(&scratch, text, &posts, NULL);
    for (size_t i = 0; i < posts.members.len; i++) {
        Case next = case_from_post(arena, json_at(posts, i));
        next.details = case_details_from_post(arena, json_at(posts, i));
        next.listed = true;
        next.state = DETAILS_SETTLED;
        VEC_PUSH(arena, &catalog->cases, next);
    }
    arena_free(&scratch);
    if (arena->failed) status = STATUS_NO_MEMORY;
    if (status != STATUS_OK) catalog_free(catalog);
    catalog->listed_count = catalog->cases.len;
    catalog->changed = true;
    return status;
}

Status bundled_tags(Arena *arena, Json *tags) {
    return json_parse(arena, (Str){(const char *)bundled_tags_json, sizeof bundled_tags_json}, tags,
                      NULL);
}
