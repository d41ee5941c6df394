// registry/refresh.h: keeping the export and the tags fresh. Either may give STATUS_WAITING.
#pragma once
#include "registry/registry.h"

// The live cases if there is a copy, however old; else the bundled ones.
Status refresh_cases(Registry *registry, Call *call, Catalog **catalog);
Status refresh_tags(Registry *registry, Call *call, Json *tags);

// What the primary does for one of the needs of primary.h.
Status refresh_for_another(Registry *registry, Call *call, Str purpose, Json ids);

// Whether a search would now fetch nothing.
bool refresh_is_settled(const Registry *registry, double now_ms);

// What a search would answer from now, without fetching anything.
Json refresh_health(Arena *arena, const Registry *registry, double now_ms);

// Whether the registry is down, and there is no copy to tell what it holds.
bool refresh_has_no_copy(const Registry *registry);
// What a search then misses, as SearchNote takes it; otherwise NULL.
const char *refresh_unsearched(const Registry *registry);

// Adds `source` to a reply, with the copy's age and a notice where the reader should know more.
void refresh_describe(const Registry *registry, const Call *call, const Catalog *catalog,
                      bool details_missing, Json *reply);
