// host/app.h: everything that one instance of the module keeps between requests.
#pragma once
#include "host/settings.h"
#include "ingest/table/converter.h"
#include "kb/usage.h"
#include "mcp/cancellations.h"
#include "precedents/precedents.h"

// A zeroed one must be configured before use, and must then not move.
typedef struct {
    const Database *database; // The caller's team's, during a call that has one.
    Arena arena;              // Holds the settings.
    Settings settings;
    Cache cache;
    SentenceModel model;
    Registry registry;
    Usage usage;
    Kb kb;
    Precedents precedents;
    Service services[3];
    Server server;
    Cancellations cancellations; // Of the client on standard input.
    Converter converter;
} App;

// Forgets everything, and starts again with these variables.
Status app_configure(App *app, Json variables);
// Call it between requests, when nothing points into the cache.
void app_rest(App *app);
void app_free(App *app);
