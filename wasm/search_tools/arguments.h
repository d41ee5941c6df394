// search_tools/arguments.h: the arguments that every searching tool shares.
#pragma once
#include "mcp/service.h"
#include "search/search.h"

enum { BRIEF_HITS = 3 };

extern const char *const detail_names[]; // Ends in NULL.

#define RANKING_PARAM {.name = "ranking", .choices = ranking_names, .description = "Best left out."}
#define DETAIL_PARAM                                                                               \
    {.name = "detail", .choices = detail_names, .description = "brief: 3 hits, enough to act."}
#define EXCLUDE_PARAM                                                                              \
    {.name = "exclude", .flags = PARAM_JOINS_LIST, .max = 4000, .description = "Ids to omit."}
#define PERIOD_PARAMS                                                                              \
    {.name = "after", .description = "As 2026-03-01; so is before."}, {.name = "before"}
#define COLLAPSE_PARAM                                                                             \
    {.name = "collapse", .type = PARAM_BOOLEAN, .description = "false lists each duplicate."}

bool call_is_brief(const Call *call);

// Reads `exclude`, `after` and `before`.
Status call_filter(Call *call, Filter *filter);

// What a tool calls two of its arguments, and what it does without them.
typedef struct {
    const char *text_name, *limit_name;
    size_t limit;
    Ranking ranking;
} SearchDefaults;

// Reads the shared arguments, and analyses the query. The request lives in the call's arena.
Status call_search_request(Call *call, SearchDefaults defaults, SearchRequest *request);
