#include "registry/find.h"

#include "mcp/needs.h"
#include "registry/bundled.h"
#include "registry/details.h"
#include "registry/refresh.h"

Status find_cases(Registry *registry, Call *call, SearchRequest request, Catalog **catalog,
                  SearchResult *result) {
    *result = (SearchResult){0};
    TRY(refresh_cases(registry, call, catalog));
    bool live = *catalog == &registry->live;
    if (live && !call_is_waiting(call) && details_all_affordable(registry, call)) {
        details_ask_many(registry, call);
    }
    if (call_is_waiting(call)) return STATUS_OK;
    Corpus corpus;
    TRY(catalog_corpus(*catalog, registry->cache, &corpus));
    request.fusion = registry->fusion;
    TRY(search_run(call->arena, &corpus, &request, result));
    if (!live) return STATUS_OK;
    // In a large registry the hits go first, and each request also fetches a share of the rest.
    for (size_t i = 0; i < result->hits.len; i++) {
        details_ask(registry, call, &registry->live.cases.items[result->hits.items[i].key]);
    }
    details_ask_many(registry, call);
    return STATUS_OK;
}

Status find_case(Registry *registry, Call *call, Str id, Catalog **catalog, const Case **found) {
    *catalog = &registry->bundled;
    TRY(bundled_load_cases(*catalog));
    *found = catalog_find(*catalog, id);
    if (*found || id.len == 0) return STATUS_OK;
    TRY(refresh_cases(registry, call, catalog));
    if (call_is_waiting(call)) return STATUS_OK;
    Case *live = catalog_find(&registry->live, id);
    if (live) {
        *catalog = &registry->live;
        *found = live;
        details_ask(registry, call, live);
    } else {
        details_look_up(registry, call, id);
    }
    return STATUS_OK;
}
