// kb/routes/evaluate.c: replaying a team's duplicate links and reports against its own records.
#include "base/json_write.h"
#include "base/number.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "kb/find.h"
#include "kb/index/reader.h"
#include "kb/index/rebuild.h"
#include "kb/record/identity.h"
#include "kb/routes/labels.h"
#include "kb/routes/routes.h"
#include "kb/store/revisions.h"
#include "kb/vectors/embedding_queue.h"
#include "search/groups/replay.h"

enum { USUAL_LIMIT = 2000, MOST_LIMIT = 100000, HITS = 10, MOST_HIDDEN_IDS = 32 };

typedef struct {
    const Kb *kb;
    Call *call;
    uint32_t key, report, limit;
} Posted;

static Status plan_replay(const Posted *posted, const Corpus *corpus, Json *reply) {
    Arena *arena = posted->call->arena;
    Transaction *txn = posted->call->transaction;
    ReplayPlan plan;
    size_t pending = 0;
    TRY(replay_plan(arena, corpus, &plan));
    TRY(embedding_queue_count(txn, &pending));
    Json keys = json_of(JSON_ARRAY);
    for (size_t i = MIN(plan.askable.len, posted->limit); i-- > 0;)
        json_push(arena, &keys, json_count(arena, plan.askable.items[i].key));
    Json left_out =
        JSON_OBJECT_OF(arena, {"original_missing", json_count(arena, plan.original_missing)},
                       {"unlinked", json_count(arena, plan.unlinked)});
    *reply = JSON_OBJECT_OF(arena, {"records", json_count(arena, corpus->live_count)},
                            {"pending", json_count(arena, pending)},
                            {"askable", json_count(arena, plan.askable.len)},
                            {"left_out", left_out}, {"keys", keys});
    Json reports = {0};
    TRY(labels_list(txn, corpus, posted->limit, &reports));
    json_set(arena, reply, "reports", reports);
    rebuild_add_notice(txn, reply);
    return STATUS_OK;
}

static Str without_word(Arena *arena, Str text, Str word) {
    Buf kept = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0; at + word.len <= text.len; at++) {
        size_t end = at + word.len;
        bool stands_alone = (at == 0 || !ascii_is_alnum(text.ptr[at - 1])) &&
                            (end == text.len || !ascii_is_alnum(text.ptr[end]));
        if (!stands_alone || !str_equal_blind((Str){text.ptr + at, word.len}, word)) continue;
        buf_bytes(&kept, text.ptr + copied, at - copied);
        copied = end;
        at = end - 1;
    }
    buf_put(&kept, str_skip(text, copied));
    return buf_str(&kept);
}

// What was reported, and nothing that was found out since. A triager may have written the
// original's id into it, which would give the answer away.
static Status report_of(Transaction *txn, const Record *record, const Past *past, Str *report) {
    Arena *arena = txn->arena;
    Str description = str_trim(record_text(record, FIELD_DESCRIPTION));
    Buf whole = {.arena = arena};
    buf_put(&whole, str_trim(record_text(record, FIELD_SUMMARY)));
    buf_join(&whole, "\n",
             description.len ? description : record_text(record, FIELD_ERROR_MESSAGE));
    *report = utf8_head(buf_str(&whole), QUERY_MAX_BYTES);
    for (size_t i = 0; i < MIN(past->relative_keys.len, MOST_HIDDEN_IDS); i++) {
        Str id = {0};
        TRY(revisions_name(txn, arena, past->relative_keys.items[i], &id));
        if (id.len) *report = str_trim(without_word(arena, *report, id));
    }
    return arena_status(arena);
}

// A record that is imported without a date gets the time of its import.
static Status is_undated(Transaction *txn, const Record *record, bool *undated) {
    Revision first;
    TRY(revisions_find(txn, txn->arena, record_text(record, FIELD_TICKET_ID), &first));
    if (first.number > 1) TRY(revisions_next_earlier(txn, txn->arena, first.key, 0, &first));
    double gap = first.changed_at - record_number(record, FIELD_CREATED_AT);
    *undated = first.key && str_is(first.action, ACTION_IMPORTED) && gap > -0.001 && gap < 0.001;
    return STATUS_OK;
}

static bool holds_relative(const Search *search, const Past *past, Hit hit) {
    for (size_t i = 0; i < hit.group.count; i++) {
        if (bitset_has(past->relatives, group_member(&search->groups, &hit.group, i))) return true;
    }
    // A hit that the query names by its id may stand apart from its group.
    for (size_t i = 0; i < past->relative_keys.len; i++) {
        if (past->relative_keys.items[i] == hit.key) return true;
    }
    return false;
}

static Status search_among(const Posted *posted, const Analysis *analysis, const char *existing,
                           Ranked *ranked, SearchResult *result) {
    SearchRequest request = {.analysis = analysis,
                             .ranking = RANKING_SEMANTIC,
                             .existing = existing,
                             .collapse = true,
                             .limit = HITS};
    TRY(find_records(posted->kb, posted->call, request, &(FoundRecords){0}, ranked));
    return search_decide(posted->call->arena, ranked, 1, result);
}

// Without its family, a duplicate stands for a failure that has no precedent.
static Status search_withheld(const Posted *posted, const Analysis *analysis, const Past *past,
                              size_t documents, Json *reply) {
    Arena *arena = posted->call->arena;
    char *others = arena_alloc(arena, bitset_bytes(documents), 1);
    if (!others) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < bitset_bytes(documents); i++)
        others[i] = (char)(past->earlier[i] & ~past->relatives[i]);
    Ranked ranked;
    SearchResult result;
    TRY(search_among(posted, analysis, others, &ranked, &result));
    json_set(arena, reply, "match_withheld", json_word(match_names[result.match]));
    return STATUS_OK;
}

static Status search_past(const Posted *posted, const Past *past, Str report, Json *reply) {
    Call *call = posted->call;
    Arena *arena = call->arena;
    Analysis analysis;
    Ranked ranked;
    SearchResult result;
    TRY(analysis_of(arena, report, &analysis));
    TRY(search_among(posted, &analysis, past->earlier, &ranked, &result));
    if (!posted->report)
        TRY(search_withheld(posted, &analysis, past, ranked.search.corpus.count, reply));
    size_t place = 0;
    while (place < result.hits.len &&
           !holds_relative(&ranked.search, past, result.hits.items[place]))
        place++;
    json_set(arena, reply, "rank", json_count(arena, place < result.hits.len ? place + 1 : 0));
    json_set(arena, reply, "match", json_word(match_names[result.match]));
    json_set(arena, reply, "ranking", json_word(ranking_names[result.ranking]));
    if (result.hits.len == 0) return STATUS_OK;
    Record first;
    TRY(revisions_read(call->transaction, arena, result.hits.items[0].key, &first));
    json_set(arena, reply, "first_hit", first.values[FIELD_TICKET_ID]);
    return STATUS_OK;
}

// The reply has no `rank` if the record has no text, or has changed since the plan was made.
static Status replay_one(const Posted *posted, const Corpus *corpus, Json *reply) {
    Arena *arena = posted->call->arena;
    Transaction *txn = posted->call->transaction;
    Past past;
    Record record;
    bool undated = false;
    TRY(replay_past(arena, corpus, posted->key, &past));
    if (past.relative_keys.len == 0) return STATUS_OK;
    TRY(revisions_read(txn, arena, posted->key, &record));
    TRY(is_undated(txn, &record, &undated));
    json_set(arena, reply, "ticket_id", record.values[FIELD_TICKET_ID]);
    StrList originals = record_originals(arena, &record);
    if (originals.len) json_set(arena, reply, "duplicate_of", json_string(originals.items[0]));
    if (undated) json_set(arena, reply, "undated", json_bool(true));
    Str report = {0};
    TRY(report_of(txn, &record, &past, &report));
    return report.len ? search_past(posted, &past, report, reply) : STATUS_OK;
}

static Status replay_report(const Posted *posted, const Corpus *corpus, Json *reply) {
    Arena *arena = posted->call->arena;
    ReportLabel label;
    TRY(labels_read(posted->call->transaction, corpus, posted->key, posted->report, &label));
    if (label.past.relative_keys.len == 0) return STATUS_OK;
    json_set(arena, reply, "ticket_id", json_string(label.ticket_id));
    json_set(arena, reply, "outcome", json_word(report_names[label.report.kind]));
    Str question = str_trim(without_word(arena, label.report.description, label.ticket_id));
    return question.len ? search_past(posted, &label.past, question, reply) : STATUS_OK;
}

static Status run(void *context) {
    const Posted *posted = context;
    Call *call = posted->call;
    Corpus corpus;
    Json reply = json_of(JSON_OBJECT);
    TRY(reader_open(call->transaction, &corpus));
    TRY((!posted->key     ? plan_replay
         : posted->report ? replay_report
                          : replay_one)(posted, &corpus, &reply));
    call->text = json_to_text(call->arena, reply);
    return arena_status(call->arena);
}

static Status read_parameter(Call *call, Str query, const char *name, uint32_t most,
                             uint32_t *value) {
    Str text = uri_parameter(query, name);
    double number = 0;
    if (text.len == 0) return STATUS_OK;
    if (!str_is_digits(text) || !number_parse(text, &number) || number < 1 || number > most) {
        return CALL_REFUSE(call, "%s must be a whole number from 1 to %u", name, most);
    }
    *value = (uint32_t)number;
    return STATUS_OK;
}

Status evaluate_answer(const Kb *kb, Call *call, Str query, Str body) {
    (void)body;
    Posted posted = {.kb = kb, .call = call, .limit = USUAL_LIMIT};
    TRY(read_parameter(call, query, "key", UINT32_MAX, &posted.key));
    TRY(read_parameter(call, query, "report", UINT32_MAX, &posted.report));
    TRY(read_parameter(call, query, "limit", MOST_LIMIT, &posted.limit));
    return kb_transact(kb, call, (Task){.run = run, .context = &posted});
}
