// host/app.h: everything that one instance of the module keeps between requests.
#pragma once
#include "host/settings.h"
#include "registry/registry.h"

// A zeroed one must be configured before use.
typedef struct {
    Arena arena; // Holds the settings.
    Settings settings;
    Cache cache;
    Registry registry;
} App;

// Forgets everything, and starts again with these variables.
Status app_configure(App *app, Json variables);
// Call it between requests, when nothing points into the cache.
void app_rest(App *app);
void app_free(App *app);
