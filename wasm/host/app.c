#include "host/app.h"

#include "kb/tools/tools.h"

Status app_configure(App *app, Json variables) {
    app_free(app);
    app->settings = settings_read(&app->arena, variables);
    app->model = (SentenceModel){.cache = &app->cache};
    app->registry = (Registry){.origin = app->settings.registry_origin,
                               .fusion = app->settings.fusion,
                               .cache = &app->cache};
    app->usage = (Usage){.arena = &app->arena};
    app->kb = (Kb){.database = app->database,
                   .schema = &current_schema,
                   .cache = &app->cache,
                   .usage = &app->usage,
                   .fusion = app->settings.fusion,
                   .default_top_k = app->settings.default_top_k,
                   .secrets = app->settings.secrets};
    app->precedents = (Precedents){&app->registry, &app->kb};
    app->services[0] = registry_service(&app->registry);
    app->services[1] = precedents_service(&app->precedents);
    app->services[2] = kb_service(&app->kb);
    app->server = (Server){app->services, COUNT_OF(app->services)};
    return arena_status(&app->arena);
}

void app_rest(App *app) { cache_next_epoch(&app->cache); }

void app_free(App *app) {
    registry_free(&app->registry);
    converter_free(&app->converter);
    cache_free(&app->cache);
    arena_free(&app->arena);
}
