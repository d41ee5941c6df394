// registry/replies.h: reading what the registry's three endpoints send.
//
// Each fails with STATUS_INVALID for anything but a whole, useful reply: an error page, a body that
// is cut short, or no entries. Such a reply must not replace a good copy.
#pragma once
#include "registry/catalog.h"

enum { REGISTRY_MAX_CASES = 5000 };

// The cases of /api/export, listed, sorted by number and without repeats.
Status replies_read_export(Arena *arena, Str body, CaseList *cases);
// The posts of /api/search, which may be none.
Status replies_read_posts(Arena *arena, Str body, Json *posts);
Status replies_read_tags(Arena *arena, Str body, Json *tags);
