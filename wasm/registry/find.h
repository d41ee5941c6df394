// registry/find.h: finding cases, by text or by id, with what they need fetched first.
#pragma once
#include "registry/registry.h"

// Unless `call` is left waiting, both set `*catalog` to the set that answered.

// A hit's key is its case's place in the catalog.
Status find_cases(Registry *registry, Call *call, SearchRequest request, Catalog **catalog,
                  SearchResult *result);
// `*found` is NULL when there is no such case.
Status find_case(Registry *registry, Call *call, Str id, Catalog **catalog, const Case **found);
