// ingest/ticket/shapes.h: the shapes in which trackers' APIs wrap a plain value.
#pragma once
#include "base/json.h"

// In `path`, "a/b" is b within a.
Json shape_at(Json object, Str path);

// The first of the listed paths in `keys` that holds something.
Json shape_first(Json object, const char *keys);

// Rich text as text, and a user, status or label as its name. Anything else stays as it is.
Json shape_plain(Arena *arena, Json value);

// The list in a GraphQL connection; any other value stays as it is.
Json shape_nodes(Arena *arena, Json value);

// A string or a number as an id. Data tools write a whole number as 31.0, which is 31.
Str shape_id(Arena *arena, Json value);

// Whether any part of `value` is in the Atlassian Document Format, which is stored as plain text.
bool shape_has_rich_text(Json value);
