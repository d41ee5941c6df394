// kb/tools/likely_original.c: the earlier record that a new one seems to repeat.
#include "base/utf8.h"
#include "kb/find.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"
#include "search/rank/feedback.h"
#include "search/text/likeness.h"

enum { ASKED_BYTES = 4000 };

// Most new tickets repeat none, and a neighbour in the same code can lead a search by words.
static const float least_when_strong = 0.5F, least_when_weak = 0.8F;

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

// Of their titles, their errors or their descriptions.
static float likeness_of_reports(Arena *arena, const Record *a, const Record *b) {
    static const FieldId fields[] = {FIELD_SUMMARY, FIELD_ERROR_MESSAGE, FIELD_DESCRIPTION};
    float most = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        WordSet one = word_set_of(
            arena, feedback_question(arena, utf8_head(record_text(a, fields[i]), ASKED_BYTES)));
        WordSet other = word_set_of(
            arena, feedback_question(arena, utf8_head(record_text(b, fields[i]), ASKED_BYTES)));
        float likeness = likeness_of(one, other);
        // Descriptions share their template.
        most = MAX(most, fields[i] == FIELD_DESCRIPTION ? likeness * likeness : likeness);
    }
    return most;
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
    if (result.hits.len == 0) return STATUS_OK;
    Hit hit = result.hits.items[0];
    TRY(revisions_read(call->transaction, arena, hit.matched_key, &original));
    bool is_likely = result.match == MATCH_STRONG
                         ? hit.features.same_signature || hit.features.feedback == FEEDBACK_SAME ||
                               likeness_of_reports(arena, record, &original) >= least_when_strong
                         : likeness_of_reports(arena, record, &original) >= least_when_weak;
    if (!is_likely || hit.features.feedback == FEEDBACK_OTHER) return STATUS_OK;
    TRY(resolution_read(call->transaction, arena, hit.key, &original));
    json_set(arena, reply, "likely_same_as",
             JSON_OBJECT_OF(arena, {"ticket_id", original.values[FIELD_TICKET_ID]},
                            {"summary", resolution_summary(arena, &original)}));
    json_set(arena, reply, "message",
             json_word("If likely_same_as is this failure, link them: " HOW_TO_LINK));
    return arena_status(arena);
}
