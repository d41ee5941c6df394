#include "kb/record/paths.h"

#include "base/buf.h"
#include "base/strset.h"

enum { MOST_FILES = 200, MOST_FOLDERS = 20, PATH_MAX_BYTES = 500 };

Str path_normal(Arena *arena, Str path) {
    Buf normal = {.arena = arena};
    path = str_trim(path);
    while (starts_with_any(path, "./|.\\")) path = str_skip(path, 2);
    while (path.len && ascii_is_one_of(path.ptr[path.len - 1], "/\\")) path.len--;
    for (size_t i = 0; i < path.len; i++)
        buf_byte(&normal, (char)(path.ptr[i] == '\\' ? '/' : path.ptr[i]));
    return buf_str(&normal);
}

static void add_path(StrSet *starts, StrSet *ends, Str written) {
    if (written.len > PATH_MAX_BYTES) return;
    Str path = path_normal(starts->arena, written);
    strset_add(starts, path);
    Str rest = path;
    for (size_t folders = 0; folders < MOST_FOLDERS; folders++) {
        str_cut(&rest, '/');
        if (rest.len == 0) break;
        strset_add(starts, str_head(path, path.len - rest.len - 1));
        strset_add(ends, rest);
    }
}

void paths_add_facets(Arena *arena, const Record *record, FacetList *facets) {
    StrSet starts = {.arena = arena};
    StrSet ends = {.arena = arena};
    Json files = record->values[FIELD_FILES_CHANGED];
    Str affected = record_text(record, FIELD_AFFECTED_FILE);
    if (affected.len) add_path(&starts, &ends, affected);
    for (size_t i = 0; i < MIN(files.members.len, MOST_FILES); i++)
        add_path(&starts, &ends, json_text(json_at(files, i)));
    for (size_t i = 0; i < starts.keys.len; i++)
        facets_add(arena, facets, FACET_PATH, starts.keys.items[i]);
    for (size_t i = 0; i < ends.keys.len; i++)
        facets_add(arena, facets, FACET_PATH_END, ends.keys.items[i]);
}
