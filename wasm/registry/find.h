// registry/find.h: finding cases, by text or by id, with what they need fetched first.
#pragma once
#include "registry/registry.h"

typedef struct {
    Catalog *catalog;    // The set that answered.
    SearchResult result; // A hit's key is its case's place in the catalog.
    size_t pending;      // Cases that lack their vectors.
} FoundCases;

// These two may leave `call` waiting instead.
Status find_cases(Registry *registry, Call *call, SearchRequest request, FoundCases *found);
// `*found` is NULL when there is no such case.
Status find_case(Registry *registry, Call *call, Str id, Catalog **catalog, const Case **found);

// Hit number `index`, as the search tools show it: a summary, or for a precedent, with its lessons.
Json find_show_case(Arena *arena, const FoundCases *found, size_t index, bool as_precedent);
// Whether any hit's lessons could not be loaded.
bool find_lacks_lessons(const FoundCases *found);
