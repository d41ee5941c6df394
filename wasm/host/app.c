#include "host/app.h"

enum { CACHE_MAX_BYTES = 24 * 1024 * 1024 };

Status app_configure(App *app, Json variables) {
    app_free(app);
    app->settings = settings_read(&app->arena, variables);
    app->registry = (Registry){.origin = app->settings.registry_origin,
                               .fusion = app->settings.fusion,
                               .cache = &app->cache};
    return arena_status(&app->arena);
}

void app_rest(App *app) { cache_trim(&app->cache, CACHE_MAX_BYTES); }

void app_free(App *app) {
    registry_free(&app->registry);
    cache_trim(&app->cache, 0);
    arena_free(&app->arena);
}
