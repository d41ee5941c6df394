// registry/find.h: finding cases, by text or by id, with what they need fetched first.
#pragma once
#include "registry/registry.h"

typedef struct {
    Catalog *catalog; // The set that answered. A hit's key is its case's place there.
    size_t pending;   // Cases that lack their vectors.
} FoundCases;

// These four may give STATUS_WAITING.
Status find_corpus(Registry *registry, Call *call, FoundCases *found, Corpus *corpus);
Status find_cases(Registry *registry, Call *call, SearchRequest request, FoundCases *found,
                  Ranked *ranked);
// Fetches the lessons of the hits that come from `corpus`. `*lacking` says whether any did not
// come.
Status find_lessons(Registry *registry, Call *call, const FoundCases *found,
                    const SearchResult *result, size_t corpus, bool *lacking);
// `*found` is NULL when there is no such case.
Status find_case(Registry *registry, Call *call, Str id, Catalog **catalog, const Case **found);

// A hit as the search tools show it: a summary, or for a precedent, with its lessons.
Json find_show_case(const Call *call, const FoundCases *found, Hit hit, bool as_precedent);
