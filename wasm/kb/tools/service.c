// kb/tools/service.c: what a team's knowledge base offers over MCP.
#include "kb/record/reports.h"
#include "kb/tools/tools.h"
#include "search_tools/arguments.h"

#define TICKET_PARAM {.name = "ticket_id", .flags = PARAM_REQUIRED}
#define REVISION_PARAM(what)                                                                       \
    {.name = "revision", .type = PARAM_INTEGER, .min = 1, .max = INT32_MAX, .description = (what)}
#define IF_REVISION_PARAM(what)                                                                    \
    {.name = "if_revision", .type = PARAM_INTEGER, .max = INT32_MAX, .description = (what)}
#define LIMIT_PARAM(key, most, what)                                                               \
    {.name = (key),                                                                                \
     .type = PARAM_INTEGER,                                                                        \
     .flags = PARAM_HELD,                                                                          \
     .min = 1,                                                                                     \
     .max = (most),                                                                                \
     .description = (what)}
#define SKIP_PARAM OFFSET_PARAM(NULL)

static const Param store_params[] = {
    {.name = "data",
     .type = PARAM_OBJECT,
     .flags = PARAM_REQUIRED,
     .properties = fields_schema,
     .description = "Needs ticket_id. Give summary, root_cause, verdict and fix_description."},
    IF_REVISION_PARAM(NULL),
};

static const Param record_params[] = {
    {.name = "summary", .description = "The symptom, in one line."},
    {.name = "description", .description = "The error, trace or log."},
    {.name = "root_cause"},
    {.name = "fix_description"},
    {.name = "component"},
    {.name = "same_as", .description = "The ticket_id of the failure that has happened again."},
    {.name = "idempotency_key"},
};

static const Param report_params[] = {
    TICKET_PARAM,
    {.name = "outcome", .flags = PARAM_REQUIRED, .choices = report_names},
    {.name = "note", .max = 1000, .description = "What you saw."},
    {.name = "description",
     .max = QUERY_MAX_BYTES,
     .description = "What you searched for. not_the_same needs it."},
    {.name = "undo", .type = PARAM_BOOLEAN},
};

static const Param get_params[] = {
    TICKET_PARAM,
    {.name = "revisions", .type = PARAM_BOOLEAN, .description = "Also list who changed it."},
    REVISION_PARAM("Read this earlier one."),
    {.name = "outcome", .type = PARAM_BOOLEAN, .description = "Add its answer and duplicates."},
    {.name = "masked", .type = PARAM_BOOLEAN, .description = "Hide secrets."},
    PIECE_PARAMS,
};

static const Param search_params[] = {
    {.name = "query",
     .flags = PARAM_REQUIRED,
     .max = QUERY_MAX_BYTES,
     .description = "A summary, trace, log, name or ticket id."},
    DETAIL_PARAM,
    LIMIT_PARAM("top_k", TOP_K_MAX, "Default 10."),
    FILTER_PARAMS,
    FILTER_PARAM("error_type"),
    FILTER_PARAM("file"),
    {.name = "version"},
    EXCLUDE_PARAM,
    PERIOD_PARAMS,
    COLLAPSE_PARAM,
    SKIP_PARAM,
    RANKING_PARAM,
};

static const Param recurring_params[] = {
    {.name = "days", .type = PARAM_INTEGER, .min = 1, .max = 36500, .description = "Default 90."},
    PERIOD_PARAMS,
    FILTER_PARAMS,
    FILTER_PARAM("error_type"),
    LIMIT_PARAM("limit", RECURRING_LIMIT_MAX, "Default 10."),
    SKIP_PARAM,
};

static const Param update_params[] = {
    TICKET_PARAM,
    {.name = "updates",
     .type = PARAM_OBJECT,
     .flags = PARAM_REQUIRED,
     .description = "Fields of store_analysis. An empty value clears one. In custom_fields, null "
                    "removes a key."},
    IF_REVISION_PARAM("Refuse unless this is the latest."),
};

static const Param list_params[] = {
    FILTER_PARAMS,
    FILTER_PARAM("file"),
    PERIOD_PARAMS,
    LIMIT_PARAM("limit", LIST_LIMIT_MAX, "Default 50."),
    {.name = "cursor", .description = "A reply's next_cursor."},
    SKIP_PARAM,
};

static const Param delete_params[] = {
    TICKET_PARAM,
    {.name = "purge",
     .type = PARAM_BOOLEAN,
     .description = "For a leaked secret: destroy its revisions too. Admins only."},
    IF_REVISION_PARAM(NULL),
};

static const Param restore_params[] = {
    TICKET_PARAM,
    REVISION_PARAM("Default: the one before the last change."),
    IF_REVISION_PARAM(NULL),
};

static const Param stats_params[] = {PIECE_PARAMS};

static const Tool tools[] = {
    {.name = "search_similar",
     .title = "Search team records",
     .description = "Like find_precedents, over the team's tickets alone.",
     TOOL_PARAMS(search_params),
     .rights = RIGHTS_READ,
     .run = tool_search},
    {.name = "get_analysis",
     .title = "Read a record",
     .description = "Read one ticket whole, with its comments.",
     TOOL_PARAMS(get_params),
     .rights = RIGHTS_READ,
     .run = tool_get},
    {.name = "list_analyses",
     .title = "List records",
     .description = "List the team's tickets, newest first.",
     TOOL_PARAMS(list_params),
     .rights = RIGHTS_READ,
     .run = tool_list},
    {.name = "get_kb_stats",
     .title = "Count records",
     .description = "Count tickets by verdict, defect type, component and product: the "
                    "values that filters take.",
     TOOL_PARAMS(stats_params),
     .rights = RIGHTS_READ,
     .run = tool_stats},
    {.name = "recurring_failures",
     .title = "Recurring failures",
     .description = "What keeps failing in a period, the most frequent first, each with its answer "
                    "and whether it came back after its fix; and likely groups, to confirm.",
     TOOL_PARAMS(recurring_params),
     .rights = RIGHTS_READ,
     .run = tool_recurring},
    {.name = "store_analysis",
     .title = "Store an analysis",
     .description = "Store a ticket's cause and fix. For a known ticket it merges, and keeps what "
                    "is left out. Leave secrets out.",
     TOOL_PARAMS(store_params),
     .rights = RIGHTS_WRITE,
     .flags = TOOL_IDEMPOTENT,
     .run = tool_store},
    {.name = "record_incident",
     .title = "Record an incident",
     .description =
         "Store an incident that has no ticket, with its cause and fix if known; or with same_as, "
         "that a known one happened again. It takes store_analysis's fields.",
     TOOL_PARAMS(record_params),
     .rights = RIGHTS_WRITE,
     .flags = TOOL_MORE_ARGUMENTS,
     .run = tool_record},
    {.name = "report_outcome",
     .title = "Report an outcome",
     .description = "After trying a hit's fix, say whether it worked; or that the hit was another "
                    "failure. Later searches heed it.",
     TOOL_PARAMS(report_params),
     .rights = RIGHTS_WRITE,
     .flags = TOOL_IDEMPOTENT,
     .run = tool_report},
    {.name = "update_analysis",
     .title = "Change a record",
     .description = "Change or clear fields of a stored ticket.",
     TOOL_PARAMS(update_params),
     .rights = RIGHTS_WRITE,
     .flags = TOOL_IDEMPOTENT,
     .run = tool_update},
    {.name = "delete_analysis",
     .title = "Delete a record",
     .description = "Delete a ticket. restore_analysis undoes that, unless it is purged.",
     TOOL_PARAMS(delete_params),
     .rights = RIGHTS_WRITE,
     .flags = TOOL_DESTRUCTIVE | TOOL_IDEMPOTENT,
     .run = tool_delete},
    {.name = "restore_analysis",
     .title = "Restore a record",
     .description = "Undo a change or deletion, from the 20 revisions kept.",
     TOOL_PARAMS(restore_params),
     .rights = RIGHTS_WRITE,
     .run = tool_restore},
};

static const Resources resources = {
    .uri_prefix = "casebook://records/",
    .name = "record",
    .description = "One of the team's analyses, by its percent-encoded ticket id.",
    .rights = RIGHTS_READ,
    .list = resource_list,
    .read = resource_read};

static Status transact(Call *call, Task task) { return kb_transact(call->state, call, task); }

Service kb_service(Kb *kb) {
    return (Service){.tools = tools,
                     .tool_count = COUNT_OF(tools),
                     .resources = &resources,
                     .state = kb,
                     .transact = transact,
                     .instructions =
                         "This team keeps its own tickets here. get_analysis reads one whole. When "
                         "a failure is solved, store its cause and fix: "
                         "with store_analysis for a ticket, else with record_incident. When a "
                         "precedent happens again, call record_incident with same_as. After trying "
                         "a hit's fix, call report_outcome."};
}
