#include "registry/refresh.h"

#include "base/buf.h"
#include "base/strset.h"
#include "call/needs.h"
#include "registry/bundled.h"
#include "registry/details.h"
#include "registry/primary.h"
#include "registry/replies.h"

enum { RETIRED_CASES_KEPT = 500 };
static const double short_export_distrusted_ms = 60 * 60 * 1000;

static bool is_fresh(const Endpoint *endpoint, double now_ms) {
    return endpoint->loaded && now_ms - endpoint->loaded_ms < REGISTRY_FRESH_MS;
}

static bool is_due(const Registry *registry, const Endpoint *endpoint, double now_ms) {
    return registry->origin.len && !is_fresh(endpoint, now_ms) && now_ms >= endpoint->retry_ms;
}

// Returns whether this call is the one that fetches. Others use the old copy, or wait for the
// first.
static bool ask_if_due(const Registry *registry, Call *call, Endpoint *endpoint, const char *name) {
    double now_ms = call->request->now_ms;
    if (!is_due(registry, endpoint, now_ms)) return false;
    if (primary_fetches(call)) {
        if (endpoint->loaded) primary_ask_later(call, name);
        if (!endpoint->loaded) primary_ask_now(call, name, json_of(JSON_ABSENT));
        return false;
    }
    if (now_ms < endpoint->lease_ms) {
        if (!endpoint->loaded) needs_wait(call);
        return false;
    }
    if (needs_fetches_left(call) == 0) return false;
    Str url = str_format(call->arena, "%.*s/api/%s", STR_ARG(registry->origin), name);
    needs_fetch(call, url, str_from(name));
    if (!call->arena->failed) endpoint->lease_ms = now_ms + REGISTRY_LEASE_MS;
    return true;
}

Status refresh_cases(Registry *registry, Call *call, Catalog **catalog) {
    registry_asked(call)->loaded |=
        ask_if_due(registry, call, &registry->export_endpoint, PURPOSE_EXPORT);
    TRY(needs_status(call));
    *catalog = &registry->live;
    if (registry->export_endpoint.loaded) return STATUS_OK;
    *catalog = &registry->bundled;
    return bundled_load_cases(*catalog);
}

Status refresh_tags(Registry *registry, Call *call, Json *tags) {
    ask_if_due(registry, call, &registry->tags_endpoint, PURPOSE_TAGS);
    TRY(needs_status(call));
    *tags = registry->tags;
    return registry->tags_endpoint.loaded ? STATUS_OK : bundled_tags(call->arena, tags);
}

Status refresh_for_another(Registry *registry, Call *call, Str purpose, Json ids) {
    if (str_is(purpose, PURPOSE_TAGS)) return refresh_tags(registry, call, &(Json){0});
    // Somebody is waiting for these cases, so nothing else goes before them.
    if (ids.members.len == 0) {
        TRY(refresh_cases(registry, call, &(Catalog *){0}));
        details_ask_many(registry, call);
    }
    for (size_t i = 0; i < ids.members.len; i++) {
        Case *known = catalog_find(&registry->live, json_text(json_at(ids, i)));
        if (known) details_ask(registry, call, known);
        if (!known) details_look_up(registry, call, json_text(json_at(ids, i)));
    }
    return needs_status(call);
}

bool refresh_is_settled(const Registry *registry, double now_ms) {
    return !is_due(registry, &registry->export_endpoint, now_ms) &&
           !details_any_wanted(registry, now_ms);
}

static size_t age_seconds(const Endpoint *endpoint, double now_ms) {
    return (size_t)MAX((now_ms - endpoint->loaded_ms) / 1000, 0);
}

Json refresh_health(Arena *arena, const Registry *registry, double now_ms) {
    const Endpoint *endpoint = &registry->export_endpoint;
    const char *state = registry->origin.len == 0 ? "off"
                        : endpoint->failing       ? "failing"
                        : endpoint->loaded        ? "ok"
                                                  : "not asked yet";
    Json age =
        endpoint->loaded ? json_count(arena, age_seconds(endpoint, now_ms)) : json_of(JSON_NULL);
    return JSON_OBJECT_OF(arena, {"source", json_word(endpoint->loaded ? "live" : "bundled")},
                          {"ageSeconds", age}, {"state", json_word(state)});
}

bool refresh_has_no_copy(const Registry *registry) {
    return registry->export_endpoint.failing && !registry->export_endpoint.loaded;
}

const char *refresh_unsearched(const Registry *registry) {
    return refresh_has_no_copy(registry) ? "the registry's cases, which could not be loaded" : NULL;
}

void refresh_describe(const Registry *registry, const Call *call, const Catalog *catalog,
                      bool details_missing, Json *reply) {
    Arena *arena = call->arena;
    const Endpoint *endpoint = &registry->export_endpoint;
    Buf notice = {.arena = arena};
    if (catalog == &registry->bundled) {
        json_set(arena, reply, "source", json_word("bundled"));
        if (refresh_has_no_copy(registry)) {
            buf_put(&notice,
                    STR("The registry could not be loaded, so only the bundled cases were used."));
        } else if (!endpoint->loaded && registry_asked(call)->loaded) {
            buf_put(&notice,
                    STR("The registry is still loading, so only the bundled cases were used."));
        }
    } else {
        bool just_loaded = registry_asked(call)->loaded && !endpoint->failing &&
                           is_fresh(endpoint, call->request->now_ms);
        json_set(arena, reply, "source", json_word(just_loaded ? "live" : "live (cached)"));
        if (endpoint->loaded && endpoint->failing) {
            size_t age = age_seconds(endpoint, call->request->now_ms);
            json_set(arena, reply, "stale", json_bool(true));
            json_set(arena, reply, "ageSeconds", json_count(arena, age));
            buf_put(&notice,
                    str_format(arena,
                               "The registry could not be loaded, so this is its last good "
                               "copy, %zu minutes old.",
                               age / 60));
        } else if (endpoint->loaded && !is_fresh(endpoint, call->request->now_ms)) {
            json_set(arena, reply, "ageSeconds",
                     json_count(arena, age_seconds(endpoint, call->request->now_ms)));
        }
    }
    if (details_missing) {
        buf_join(&notice, " ",
                 STR("Some lessons could not be loaded from the registry; try get_case later."));
    }
    if (notice.len) json_set(arena, reply, "notice", json_string(buf_str(&notice)));
}

// The export has no end mark. One that stops inside an unquoted cell, or between rows, shows only
// as the start of the last good one. Cases can be deleted too, so in time a short export is
// believed.
static bool is_cut_short(const Registry *registry, const Delivery *delivery, size_t case_count) {
    Str before = str_trim(registry->export_body);
    Str body = str_trim(delivery->body);
    if (body.len >= before.len || !str_starts_with(before, body)) return false;
    if (delivery->now_ms - registry->export_endpoint.loaded_ms > short_export_distrusted_ms)
        return false;
    size_t listed = registry->live.listed_count;
    return !ascii_is_space(before.ptr[body.len]) || before.ptr[body.len] == ' ' ||
           case_count + MAX(1, listed / 10) < listed;
}

// Details serve until they are fetched again, and an id once handed out can still be fetched.
static void carry_over(Arena *arena, const Catalog *old, CaseList *cases) {
    SCRATCH(scratch, arena);
    StrSet listed = {.arena = &scratch};
    for (size_t i = 0; i < cases->len; i++) strset_add(&listed, cases->items[i].number);
    size_t most = cases->len + RETIRED_CASES_KEPT;
    for (size_t i = 0; i < old->cases.len; i++) {
        const Case *known = &old->cases.items[i];
        uint32_t place = strset_find(&listed, known->number);
        if (place < cases->len) {
            cases->items[place].details = str_copy(arena, known->details);
        } else if (cases->len < most) {
            VEC_PUSH(arena, cases, case_copy(arena, known));
        }
    }
}

static bool take_export(Registry *registry, const Delivery *delivery) {
    Arena arena = {0};
    CaseList cases = {0};
    bool good = replies_read_export(&arena, delivery->body, &cases) == STATUS_OK &&
                !is_cut_short(registry, delivery, cases.len);
    size_t listed_count = cases.len;
    if (good) carry_over(&arena, &registry->live, &cases);
    Str body = good ? str_copy(&arena, delivery->body) : STR("");
    if (!good || arena.failed) {
        arena_free(&arena);
        return false;
    }
    Catalog *live = &registry->live;
    arena_free(&live->arena);
    live->arena = arena;
    live->cases = cases;
    live->listed_count = listed_count;
    memset(&live->fallbacks, 0, sizeof live->fallbacks);
    live->changed = true;
    if (live->borrows_index) live->indexed_hash = 0;
    registry->export_body = body;
    registry->details_bytes = 0;
    return true;
}

static bool take_tags(Registry *registry, const Delivery *delivery) {
    Arena arena = {0};
    Json tags = {0};
    bool good = replies_read_tags(&arena, delivery->body, &tags) == STATUS_OK;
    arena_free(good ? &registry->tags_arena : &arena);
    if (good) {
        registry->tags_arena = arena;
        registry->tags = tags;
    }
    return good;
}

bool registry_deliver(Registry *registry, const Delivery *delivery) {
    Endpoint *endpoint = &registry->search_endpoint;
    bool good = delivery->status == 200;
    if (str_is(delivery->purpose, PURPOSE_EXPORT)) {
        endpoint = &registry->export_endpoint;
        good = good && take_export(registry, delivery);
    } else if (str_is(delivery->purpose, PURPOSE_TAGS)) {
        endpoint = &registry->tags_endpoint;
        good = good && take_tags(registry, delivery);
    } else {
        good = details_deliver(registry, delivery);
    }
    registry->stamp = MAX(registry->stamp + 1, delivery->now_ms);
    endpoint->lease_ms = 0;
    endpoint->failing = !good;
    double retry_ms = delivery->now_ms + REGISTRY_RETRY_MS;
    if (good) {
        endpoint->loaded = true;
        endpoint->loaded_ms = delivery->now_ms;
    } else {
        endpoint->retry_ms = retry_ms;
    }
    // A host that hangs would cost each endpoint its own five seconds.
    if (delivery->timed_out && endpoint != &registry->search_endpoint) {
        registry->export_endpoint.retry_ms = retry_ms;
        registry->search_endpoint.retry_ms = retry_ms;
        registry->tags_endpoint.retry_ms = retry_ms;
        registry->export_endpoint.failing |=
            !is_fresh(&registry->export_endpoint, delivery->now_ms);
    }
    return good;
}

void registry_free(Registry *registry) {
    catalog_free(&registry->bundled);
    catalog_free(&registry->live);
    arena_free(&registry->tags_arena);
    arena_free(&registry->incoming.arena);
    *registry = (Registry){0};
}
