// kb/record/paths.h: the files that a record tells of, as facets.
//
// FACET_PATH is a file or any folder above it, from the top of the repository. FACET_PATH_END is a
// file's path without one or more of its first folders.
#pragma once
#include "kb/record/record.h"

// With slashes for backslashes, and without a leading "./" or a closing slash.
Str path_normal(Arena *arena, Str path);

// Its `files_changed` and its `affected_file`.
void paths_add_facets(Arena *arena, const Record *record, FacetList *facets);
