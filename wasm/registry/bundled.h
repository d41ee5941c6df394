// registry/bundled.h: the cases and tags that are built into the module.
#pragma once
#include "registry/catalog.h"

// Fills an empty catalog; does nothing to one that is filled.
Status bundled_load_cases(Catalog *catalog);
Status bundled_tags(Arena *arena, Json *tags);
