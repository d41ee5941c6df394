#include "kb/tools/unanswered.h"

#include "kb/record/identity.h"
#include "kb/tools/fixes.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"
#include "search/groups/recurring.h"

enum { MOST_READ = 40, MOST_SHOWN = 10 };

static Status add_if_unanswered(Call *call, const Corpus *corpus, const Group *group,
                                Json *failures) {
    SCRATCH(scratch, call->arena);
    uint32_t key = corpus_key(corpus, group->shown);
    Record record;
    Fixes fixes;
    TRY(resolution_read(call->transaction, &scratch, key, &record));
    if (!record_tells_failure(&record)) return STATUS_OK;
    TRY(fixes_read(call, &scratch, group, key, &record, &fixes));
    TRY(fixes_focus(call, &scratch, fixes.holders[0].key, &fixes));
    if (fixes_are_usable(&fixes)) return STATUS_OK;
    Json shown = JSON_OBJECT_OF(&scratch, {"ticket_id", record.values[FIELD_TICKET_ID]},
                                {"summary", resolution_summary(&scratch, &record)});
    resolution_add_group(&scratch, group->count, group, &shown);
    json_push(call->arena, failures, json_copy(call->arena, shown));
    return arena_status(&scratch);
}

Status unanswered_failures(Call *call, const Corpus *corpus, Json *failures) {
    SCRATCH(scratch, call->arena);
    Filter filter = {0};
    const char *live = NULL;
    Places newest = {0};
    Recurrences found;
    TRY(corpus_select(&scratch, corpus, filter, &live));
    TRY(newest_documents(&scratch, corpus, live, NULL, RECENT_RECORDS, &newest, &(size_t){0}));
    if (newest.len == RECENT_RECORDS) filter.after = newest.items[newest.len - 1].time;
    TRY(recurring_find(&scratch, corpus, filter, &found));
    *failures = json_of(JSON_ARRAY);
    for (size_t i = 0; i < MIN(found.len, MOST_READ) && failures->members.len < MOST_SHOWN; i++)
        TRY(add_if_unanswered(call, corpus, &found.items[i].group, failures));
    return STATUS_OK;
}
