// mcp/service.h: what a body of knowledge offers over MCP. Adding a tool is one row of its table.
#pragma once
#include "base/cache.h"
#include "base/json.h"

typedef enum { RIGHTS_NONE, RIGHTS_READ, RIGHTS_WRITE, RIGHTS_ADMIN } Rights;

typedef enum { PARAM_STRING, PARAM_INTEGER, PARAM_BOOLEAN, PARAM_OBJECT } ParamType;

enum {
    PARAM_REQUIRED = 1,
    PARAM_MAY_OMIT = 2,  // Required in the schema, yet older callers leave it out and get "".
    PARAM_TEXT_ONLY = 4, // A number is refused; otherwise its digits are the string.
    PARAM_NOT_BLANK = 8,
    PARAM_HELD = 16, // An integer over `max` counts as `max`; otherwise it is refused.
};

typedef struct {
    const char *name;
    ParamType type;
    unsigned flags;
    const char *description;
    size_t min, max;                  // An integer's range, or a string's most bytes (0: any).
    const char *const *choices;       // A string's values, ending in NULL; or NULL for any.
    Json (*properties)(Arena *arena); // An object's schema.
} Param;

typedef enum {
    OUTCOME_TEXT,
    OUTCOME_ERROR,         // A result with `isError`.
    OUTCOME_BAD_ARGUMENTS, // Told as the caller's revision and the tool's history demand.
    OUTCOME_WAITING,       // Nothing was written; run it again once its needs are met.
} Outcome;

// Whether the host should give the team's base time for its upkeep.
typedef enum { CHORES_NONE, CHORES_LATER, CHORES_BEFORE_REPLY } Chores;

// What lasts from one round of a request to the next. The host carries it, unread.
typedef struct {
    size_t rounds;  // How often the request has waited.
    size_t fetches; // How many URLs it has asked for.
    bool loaded;    // It asked for the registry's cases itself.
    // What it has asked of the encoder, which may or may not have come.
    size_t queries_asked;
    uint64_t last_query;
    bool cases_asked, records_asked;
    Chores chores;
} Progress;

// The sentence model, as far as the host's deliveries have shown it.
typedef struct {
    Cache *cache;
    uint64_t id; // 0 before the first delivery.
    size_t dims;
} SentenceModel;

// One request, as tools see it.
typedef struct {
    Arena *arena; // Lasts for this round.
    double now_ms;
    Rights rights;
    Str caller;     // The name of the token.
    uint32_t space; // The caller's part of the cache.
    const SentenceModel *model;
    bool can_encode; // The host has an encoder that this caller may use.
    Progress progress;
    Json needs; // For the host; shim/common/abi.js gives their forms.
} Exchange;

typedef struct {
    Arena *arena; // Lasts for this call.
    Exchange *exchange;
    void *state;    // The service's.
    Json arguments; // Checked against the tool's params. A blank optional one is absent.
    Outcome outcome;
    Str text;
    Json listed; // From a Resources' `list`.
    bool more;   // Another page follows it.
} Call;

enum {
    TOOL_DESTRUCTIVE = 1,
    TOOL_IDEMPOTENT = 2,
    TOOL_OPEN_WORLD = 4,
    TOOL_ALWAYS_LOADED = 8, // Asks clients that defer tools to show this one from the start.
    TOOL_RPC_ERRORS = 16,   // Before revision 2025-11-25, bad arguments are a JSON-RPC error.
};

typedef struct {
    const char *name, *title, *description;
    const Param *params;
    size_t param_count;
    Rights rights; // The least that may call it. From RIGHTS_WRITE up it is not read-only.
    unsigned flags;
    // Sets the call's outcome and text. On failure, any text says more about the cause.
    Status (*run)(Call *call);
} Tool;

#define TOOL_PARAMS(array) .params = (array), .param_count = COUNT_OF(array)

// Documents that a client can read by URI: `uri_prefix` and then an id.
typedef struct {
    const char *uri_prefix, *name, *description;
    Rights rights;
    // Sets `listed` to the argument `page` (from 0) of objects with an `id` and a `title`.
    Status (*list)(Call *call);
    // Sets the text to the JSON of the argument `id`, or the outcome to OUTCOME_ERROR.
    Status (*read)(Call *call);
} Resources;

// A prompt with one optional argument.
typedef struct {
    const char *name, *title, *description;
    const char *argument, *argument_description;
    Str (*write)(Arena *arena, Rights rights, Str argument);
} Prompt;

typedef Status Work(void *context);

typedef struct {
    const Tool *tools;
    size_t tool_count;
    const char *instructions;   // Shown to callers who may use the first tool.
    const Resources *resources; // Optional, as is the prompt.
    const Prompt *prompt;
    void *state;
    // Optional. Runs `work`, which makes the whole reply, so that its writes last only if it does.
    Status (*transact)(Call *call, bool writes, Work *work, void *context);
} Service;

typedef struct {
    const Service *services;
    size_t service_count;
} Server;
