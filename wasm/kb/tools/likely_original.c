// kb/tools/likely_original.c: the earlier record that a new one seems to repeat.
#include "base/utf8.h"
#include "kb/find.h"
#include "kb/record/identity.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"
#include "search/rank/feedback.h"
#include "search/text/likeness.h"

enum { READ_BYTES = 4000, ASKED_BYTES = 400 };

// Most new tickets repeat none, and a neighbour in the same code can lead a search by words.
static const float least_when_strong = 0.45F, least_when_weak = 0.6F;

static const FieldId reported[] = {FIELD_SUMMARY, FIELD_ERROR_MESSAGE, FIELD_DESCRIPTION};

static Str opening_of(Arena *arena, const Record *record, FieldId field) {
    Str text = utf8_head(record_text(record, field), READ_BYTES);
    return utf8_head(feedback_question(arena, text), ASKED_BYTES);
}

// By a few words alone, since a write must be quick, and waits for no encoder.
static Status find_precedent(Call *call, const Record *record, Ranked *ranked,
                             SearchResult *result) {
    Arena *arena = call->arena;
    Buf text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(reported); i++)
        buf_join(&text, "\n", opening_of(arena, record, reported[i]));
    Analysis analysis;
    TRY(analysis_of(arena, buf_str(&text), &analysis));
    // To name a ticket is not to repeat it.
    analysis.ids.len = 0;
    SearchRequest request = {
        .analysis = &analysis, .ranking = RANKING_BM25, .collapse = true, .limit = 1};
    VEC_PUSH(arena, &request.filter.excluded, record_text(record, FIELD_TICKET_ID));
    TRY(find_records(call->state, call, request, &(FoundRecords){0}, ranked));
    return search_decide(arena, ranked, 1, result);
}

// The most of their titles, errors and descriptions; or 0 if the titles swap a number.
static float likeness_of_reports(Arena *arena, const Record *a, const Record *b) {
    float most = 0;
    for (size_t i = 0; i < COUNT_OF(reported); i++) {
        WordSet one = word_set_of(arena, opening_of(arena, a, reported[i]));
        WordSet other = word_set_of(arena, opening_of(arena, b, reported[i]));
        float likeness = likeness_of(one, other);
        if (reported[i] == FIELD_SUMMARY && numbers_differ(one, other)) return 0;
        // Descriptions share their template.
        most = MAX(most, reported[i] == FIELD_DESCRIPTION ? likeness * likeness : likeness);
    }
    return most;
}

Status likely_original(Call *call, const Record *record, Json *reply) {
    Arena *arena = call->arena;
    Ranked ranked;
    SearchResult result;
    Record original;
    if (!record_tells_failure(record) || record_originals(arena, record).len) return STATUS_OK;
    TRY(find_precedent(call, record, &ranked, &result));
    if (result.hits.len == 0) return STATUS_OK;
    Hit hit = result.hits.items[0];
    TRY(revisions_read(call->transaction, arena, hit.matched_key, &original));
    float least = result.match == MATCH_STRONG ? least_when_strong : least_when_weak;
    bool is_likely = hit.features.same_signature || hit.features.feedback == FEEDBACK_SAME ||
                     (!ranked.assessment.pair.other_label &&
                      likeness_of_reports(arena, record, &original) >= least);
    if (!is_likely || hit.features.feedback == FEEDBACK_OTHER) return STATUS_OK;
    Corpus corpus;
    Groups groups;
    const Group *group = NULL;
    TRY(group_of_record(call->transaction, arena, record, &corpus, &groups, &group));
    if (group && group->size > 1) return STATUS_OK;
    TRY(resolution_read(call->transaction, arena, hit.key, &original));
    json_set(arena, reply, "likely_same_as",
             JSON_OBJECT_OF(arena, {"ticket_id", original.values[FIELD_TICKET_ID]},
                            {"summary", resolution_summary(arena, &original)}));
    json_set(arena, reply, "message",
             json_word("If likely_same_as is this failure, link them: " HOW_TO_LINK));
    return arena_status(arena);
}
