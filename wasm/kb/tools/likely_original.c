// kb/tools/likely_original.c: the earlier record that a new one seems to repeat.
#include "base/utf8.h"
#include "kb/find.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"

enum { ASKED_BYTES = 4000 };

// By words alone, since no write waits for the encoder.
static Status find_precedent(Call *call, const Record *record, SearchResult *result) {
    Arena *arena = call->arena;
    Buf text = {.arena = arena};
    buf_put(&text, utf8_head(record_text(record, FIELD_SUMMARY), ASKED_BYTES));
    buf_join(&text, "\n", utf8_head(record_text(record, FIELD_ERROR_MESSAGE), ASKED_BYTES));
    buf_join(&text, "\n", utf8_head(record_text(record, FIELD_DESCRIPTION), ASKED_BYTES));
    Analysis analysis;
    Ranked ranked;
    TRY(analysis_of(arena, buf_str(&text), &analysis));
    // To name a ticket is not to repeat it.
    analysis.ids.len = 0;
    SearchRequest request = {
        .analysis = &analysis, .ranking = RANKING_HYBRID, .collapse = true, .limit = 1};
    VEC_PUSH(arena, &request.filter.excluded, record_text(record, FIELD_TICKET_ID));
    TRY(find_records(call->state, call, request, &(FoundRecords){0}, &ranked));
    return search_decide(arena, &ranked, 1, result);
}

Status likely_original(Call *call, const Record *record, Json *reply) {
    Arena *arena = call->arena;
    Corpus corpus;
    Groups groups;
    const Group *group = NULL;
    SearchResult result;
    Record original;
    TRY(group_of_record(call->transaction, arena, record, &corpus, &groups, &group));
    if (!group || group->size > 1) return STATUS_OK;
    TRY(find_precedent(call, record, &result));
    if (result.match != MATCH_STRONG || result.hits.len == 0) return STATUS_OK;
    TRY(resolution_read(call->transaction, arena, result.hits.items[0].key, &original));
    json_set(arena, reply, "likely_same_as",
             JSON_OBJECT_OF(arena, {"ticket_id", original.values[FIELD_TICKET_ID]},
                            {"summary", resolution_summary(arena, &original)}));
    json_set(arena, reply, "message",
             json_word("If likely_same_as is this failure, link them: " HOW_TO_LINK));
    return arena_status(arena);
}
