// kb/tools/tools.h: the handlers of the team's tools. The call's state is the Kb.
#pragma once
#include "call/call.h"
#include "kb/store/revisions.h"
#include "kb/transaction.h"
#include "mcp/reply.h"
#include "mcp/service.h"
#include "search/search.h"
#include "search_tools/outcome.h"

enum { TOP_K_MAX = 100, LIST_LIMIT_MAX = 200, RECURRING_LIMIT_MAX = 50 };

static const Paging kb_paging = {.next_key = "next_offset", .whole_tool = "get_analysis"};

// tools_write.c
Status tool_store(Call *call);
Status tool_record(Call *call);
Status tool_update(Call *call);
Status tool_delete(Call *call);
Status tool_restore(Call *call);

// tools_report.c
Status tool_report(Call *call);

// tools_read.c
Status tool_get(Call *call);
Status tool_list(Call *call);
Status resource_list(Call *call);
Status resource_read(Call *call);
// Not an error to the protocol: older callers look for the key.
Status reply_not_found(Call *call);

// tools_stats.c
Status tool_stats(Call *call);

// tools_search.c
Status tool_search(Call *call);

// tools_recurring.c
Status tool_recurring(Call *call);

// Its tools, and records as resources.
Service kb_service(Kb *kb);

// In brief, if the call asks for that. Call it within the call's transaction.
Status hit_show(Call *call, Hit hit, Json *shown);

#define FILTER_PARAM(field) {.name = (field)}
#define FILTER_PARAMS FILTER_PARAM("component"), FILTER_PARAM("verdict"), FILTER_PARAM("product")
#define VERSION_PARAM {.name = "version", .description = "Yours. Hits then have in_your_version."}
#define EMPTY_KB_ADVICE                                                                            \
    "The team's knowledge base is empty. Fill it with `casebook import FILE` or `casebook init`, " \
    "or with record_incident."

// Those among the call's arguments.
Status filters_read(Call *call, FacetList *filters);
// The same for a search.
Status filters_apply(Call *call, SearchRequest *request);

// For a call that found nothing: tells of an empty knowledge base, or of a value that no record
// has.
Status filters_explain(Call *call, const Corpus *corpus, SearchNote *note);
