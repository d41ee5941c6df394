#include "precedents/undone.h"

#include "base/json_parse.h"
#include "base/json_write.h"
#include "ingest/git/message.h"
#include "ingest/git/references.h"
#include "ingest/git/reversal.h"
#include "kb/fix/lookup.h"
#include "kb/index/reader.h"
#include "kb/record/git_change.h"
#include "kb/record/identity.h"
#include "kb/tools/resolution.h"

enum { MOST_EARLIER = 100, MOST_RESULTS = 10, MOST_REVERTS = 8 };

typedef struct {
    Call *call;
    Json posted;
    Edits change;
    Corpus corpus;
    StrSet own, told; // Hashes, and the ids of records.
    Json results;
} Check;

static bool exists(const Record *record) { return record_text(record, FIELD_TICKET_ID).len > 0; }

// It leaves `*record` alone if there is none.
static Status read_by_id(Check *check, Str id, Record *record) {
    Arena *arena = check->call->arena;
    DocumentList documents = {0};
    if (id.len) TRY(corpus_find_facet(arena, &check->corpus, (Facet){FACET_ID, id}, &documents));
    if (documents.len == 0) return STATUS_OK;
    uint32_t key = corpus_key(&check->corpus, documents.items[0]);
    return resolution_read(check->call->transaction, arena, key, record);
}

// Moves `*record` from a revert to the change that it began with. A second revert restores that.
static Status follow_reverts(Check *check, Record *record, bool *is_reverted) {
    for (size_t i = 0; i < MOST_REVERTS; i++) {
        if (!record_change_is_revert(record)) break;
        *is_reverted = !*is_reverted;
        Record undone = {0};
        TRY(read_by_id(check, json_text_at(json_at(record_change_part(record, "reverts"), 0), "id"),
                       &undone));
        if (!exists(&undone)) break;
        *record = undone;
    }
    return STATUS_OK;
}

// The later commits of a pull request often take back its earlier ones.
static bool is_own(const Check *check, const Record *record) {
    Json commits = record_change_part(record, "commits");
    for (size_t i = 0; i < commits.members.len; i++) {
        if (strset_find(&check->own, json_text(json_at(commits, i))) != STRSET_ABSENT) return true;
    }
    return false;
}

static bool is_fix(const Record *record) {
    return equals_any(record_text(record, FIELD_VERDICT), FIXED_VERDICTS);
}

// Many a fix does not sound like one. It only closes an issue, or brings a test under a key such as
// OPS-7, and the knowledge base lacks the ticket that would tell.
static bool resolves_ticket(Arena *arena, const Record *record) {
    Str subject = record_text(record, FIELD_SUMMARY);
    References named = references_find(arena, subject, record_text(record, FIELD_FIX_DESCRIPTION),
                                       (ReferenceRules){0});
    bool has_key = false;
    for (size_t i = 0; i < named.addressed.keys.len; i++)
        has_key |= references_is_key(named.addressed.keys.items[i]);
    return (named.closes || named.fixes || (has_key && record_change_part(record, "tests").type)) &&
           !str_starts_with(subject, STR("feat"));
}

static Status add_result(Check *check, const Record *record, const char *undoes, Json commit,
                         Reversal reversal) {
    Arena *arena = check->call->arena;
    if (!strset_add_new(&check->told, record_text(record, FIELD_TICKET_ID))) return STATUS_OK;
    const Edit *edit = reversal.source ? reversal.source : reversal.tests;
    Json hit = json_of(JSON_OBJECT);
    TRY(resolution_add_brief(check->call, arena, record, &hit));
    json_push(arena, &check->results,
              JSON_OBJECT_OF(
                  arena, {"undoes", json_word(undoes)}, {"commit", json_get(commit, "git_commit")},
                  {"path", json_string(edit->path)}, {"line", json_count(arena, edit->line)},
                  {"test", json_filled(json_string(reversal.test))}, {"hit", hit}));
    return STATUS_OK;
}

static Status check_against(Check *check, Json commit) {
    Arena *arena = check->call->arena;
    Reversal reversal;
    {
        SCRATCH(scratch, arena);
        Edits earlier = edits_read(&scratch, json_text_at(commit, "patch"));
        TRY(arena_status(&scratch));
        reversal = reversal_find(&check->change, &earlier);
    }
    if (!reversal.source && !reversal.tests) return STATUS_OK;
    Record record;
    Lookup lookup = {check->call->transaction, arena, &check->corpus};
    TRY(lookup_named(lookup, change_name_read(arena, json_text_at(commit, "git_commit")), &record));
    // A rebase may have changed its hash.
    if (!exists(&record)) TRY(read_by_id(check, message_commit_id(arena, commit), &record));
    if (!exists(&record) || is_own(check, &record)) return STATUS_OK;
    bool is_reverted = false;
    TRY(follow_reverts(check, &record, &is_reverted));
    if (is_reverted)
        return reversal.source ? add_result(check, &record, "revert", commit, reversal) : STATUS_OK;
    // A ticket tells of the failure, where a commit tells of the remedy.
    Record ticket = {0};
    StrList originals = record_originals(arena, &record);
    if (originals.len) TRY(read_by_id(check, originals.items[0], &ticket));
    bool counts = is_fix(&record) || is_fix(&ticket) ||
                  (!exists(&ticket) && reversal.source && resolves_ticket(arena, &record));
    if (!counts) return STATUS_OK;
    return add_result(check, exists(&ticket) ? &ticket : &record, reversal.source ? "fix" : "test",
                      commit, reversal);
}

static Status check_change(void *context) {
    const Check *posted = context;
    Call *call = posted->call;
    Arena *arena = call->arena;
    Check check = {call,
                   posted->posted,
                   edits_read(arena, json_text_at(posted->posted, "patch")),
                   .own = {.arena = arena},
                   .told = {.arena = arena},
                   .results = json_of(JSON_ARRAY)};
    Json own = json_get(check.posted, "own");
    Json earlier = json_get(check.posted, "earlier");
    for (size_t i = 0; i < own.members.len; i++) strset_add(&check.own, json_text(json_at(own, i)));
    TRY(reader_open(call->transaction, &check.corpus));
    for (size_t i = 0; i < MIN(earlier.members.len, MOST_EARLIER); i++) {
        if (check.results.members.len < MOST_RESULTS)
            TRY(check_against(&check, json_at(earlier, i)));
    }
    call->text = json_to_text(arena, JSON_OBJECT_OF(arena, {"results", check.results}));
    return arena_status(arena);
}

Status undone_answer(const Kb *kb, Call *call, Str query, Str body) {
    (void)query;
    Arena *arena = call->arena;
    Check check = {.call = call};
    Status status = json_parse(arena, body, &check.posted, NULL);
    if (status == STATUS_NO_MEMORY) return status;
    Json files = json_get(check.posted, "files");
    if (json_get(check.posted, "patch").type == JSON_STRING)
        return kb_transact(kb, call, (Task){.run = check_change, .context = &check});
    if (files.type != JSON_ARRAY)
        return call_refuse(call, STR("the body must be a JSON object with files or patch"));
    Json code = json_of(JSON_ARRAY);
    for (size_t i = 0; i < files.members.len; i++) {
        if (file_role(json_text(json_at(files, i))) <= FILE_TEST)
            json_push(arena, &code, json_at(files, i));
    }
    call->text = json_to_text(arena, JSON_OBJECT_OF(arena, {"files", code}));
    return STATUS_OK;
}
