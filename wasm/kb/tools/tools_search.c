// kb/tools/tools_search.c: the tool search_similar.
#include "kb/answer/brief.h"
#include "kb/find.h"
#include "kb/index/rebuild.h"
#include "kb/tools/suspects.h"
#include "kb/tools/tools.h"
#include "mcp/arguments.h"
#include "search_tools/arguments.h"
#include "secrets/redact.h"

Status tool_search(Call *call) {
    Arena *arena = call->arena;
    const Kb *kb = call->state;
    SearchRequest request;
    TRY(call_search_request(
        call, (SearchDefaults){"query", "top_k", kb->default_top_k, RANKING_SEMANTIC}, &request));
    TRY(filters_apply(call, &request));
    Json suspects = {0};
    TRY(suspects_find(kb, call, &request, &suspects));
    FoundRecords found;
    Ranked ranked;
    SearchResult result;
    TRY(find_records(kb, call, request, &found, &ranked));
    TRY(search_decide(arena, &ranked, 1, &result));
    ListReply list = {.head = json_of(JSON_OBJECT),
                      .count_key = "count",
                      .list_key = "results",
                      .items = json_of(JSON_ARRAY),
                      .offset = request.offset,
                      .more = result.more};
    for (size_t i = 0; i < result.hits.len; i++) {
        Json shown = {0};
        TRY(hit_show(call, result.hits.items[i], &shown));
        json_push(arena, &list.items, shown);
    }
    if (call_is_brief(call)) brief_fit(arena, &list.items);
    SearchNote note = {.text = {.arena = arena}};
    if (rebuild_is_running(call->transaction)) note.unsearched = UNSEARCHED_IN_REBUILD;
    if (result.match == MATCH_NONE) TRY(filters_explain(call, &ranked.search.corpus, &note));
    if (!call_is_brief(call)) {
        Str query = redact_text(arena, request.analysis->text, &(SecretKinds){0});
        json_set(arena, &list.head, "query", reply_echo(call, query));
    }
    suspects_explain(suspects, &note);
    outcome_describe(call, &result, found.pending, note, &list.head);
    json_set(arena, &list.head, "suspects", suspects);
    rebuild_add_notice(call->transaction, &list.head);
    find_count(kb, call, &request, result.match);
    return reply_list(call, kb_paging, list);
}
