#include "ingest/git/commit.h"

#include "base/utf8.h"
#include "ingest/git/commit_kind.h"
#include "ingest/git/file_role.h"
#include "ingest/git/message.h"
#include "ingest/git/patch.h"
#include "ingest/markdown/findings.h"
#include "ingest/tracker/remote.h"
#include "kb/record/git_change.h"
#include "kb/record/value.h"

enum { BODY_BYTES = 50000, SUBJECT_BYTES = 300, MOST_FILES = 100, HASH_BYTES = 64 };

// A body may label its cause, or tell it in a sentence, as a postmortem does.
static Str cause_in(Arena *arena, Str body) {
    Json blocks = json_of(JSON_ARRAY);
    for (bool continues = false; body.len;) {
        Str line = str_trim(str_cut(&body, '\n'));
        while (str_starts_with(line, STR("#")) && !ascii_is_digit(line.ptr[line.len > 1]))
            line = str_trim(str_skip(line, 1));
        if (line.len) {
            json_push(arena, &blocks,
                      JSON_OBJECT_OF(arena, {"text", json_string(line)},
                                     {"continues", json_bool(continues)}));
        }
        continues = line.len > 0;
    }
    Outline outline = outline_read(arena, json_of(JSON_ABSENT), blocks);
    return findings_cause(arena, &outline);
}

static void set(Arena *arena, Record *record, FieldId field, Json given) {
    Json value = {0};
    if (given.type) value_read(arena, field, given, &value);
    if (!json_is_nothing(value)) record->values[field] = value;
}

typedef struct {
    Arena *arena;
    Json item;
    Remote remote;
    ReferenceRules rules;
    Json lead; // The commit that gives the record its id.
    CommitKind lead_kind;
    Message message; // Of the whole change.
    bool is_fix;
    StrSet addressed, mentioned;
    Json git; // The record's CHANGE_KEY.
} GitChange;

static void add_all(StrSet *set, StrList keys) {
    for (size_t i = 0; i < keys.len; i++) strset_add(set, keys.items[i]);
}

// Also notes the tickets that the message names.
static Commit read_commit(GitChange *change, Json written, Message message) {
    ReferenceRules rules = change->rules;
    rules.subject_is_quoted = message_is_revert(message.subject);
    Commit commit = {message.subject,
                     message.body,
                     json_text_at(written, "author"),
                     json_get(change->item, "files"),
                     .is_merge = json_get(written, "parents").members.len > 1,
                     .references =
                         references_find(change->arena, message.subject, message.body, rules)};
    add_all(&change->addressed, commit.references.addressed.keys);
    add_all(&change->mentioned, commit.references.mentioned.keys);
    return commit;
}

static void read_single(GitChange *change) {
    change->lead = change->item;
    change->message = message_read(change->arena, change->item);
    Commit commit = read_commit(change, change->item, change->message);
    change->lead_kind = commit_kind(change->arena, &commit);
    change->is_fix = change->lead_kind == COMMIT_FIX;
}

static void add_paragraph(Buf *body, Str subject, Str text) {
    if (body->len < BODY_BYTES && !str_equal(text, subject) && !str_contains(buf_str(body), text))
        buf_join(body, "\n\n", text);
}

// The later commits of a feature often mend its first, so those alone do not make it a fix.
static void read_merged(GitChange *change, Json merged) {
    Arena *arena = change->arena;
    MergeMessage merge = message_read_merge(arena, change->item);
    Commit request = read_commit(change, json_of(JSON_OBJECT), merge.own);
    change->is_fix = merge.own.subject.len && commit_kind(arena, &request) == COMMIT_FIX;
    for (size_t i = 0; i < merged.members.len; i++) {
        Message message = message_read(arena, json_at(merged, i));
        Commit commit = read_commit(change, json_at(merged, i), message);
        CommitKind kind = commit_kind(arena, &commit);
        change->is_fix |= kind == COMMIT_FIX && commit.references.fixes;
        if (i > 0 && (change->lead_kind != COMMIT_NOISE || kind == COMMIT_NOISE)) continue;
        change->lead = json_at(merged, i);
        change->lead_kind = kind;
        change->message = message;
    }
    change->is_fix |= change->lead_kind == COMMIT_FIX;
    if (merged.members.len > 1 && merge.own.subject.len)
        change->message.subject = merge.own.subject;
    Buf body = {.arena = arena};
    for (size_t i = 0; i <= merged.members.len; i++) {
        Message part = i < merged.members.len ? message_read(arena, json_at(merged, i)) : merge.own;
        add_paragraph(&body, change->message.subject, part.subject);
        add_paragraph(&body, change->message.subject, part.body);
    }
    change->message.body = buf_str(&body);
    json_set(arena, &change->git, "pull_request", json_filled(json_string(merge.number)));
}

static Json all_commits(Arena *arena, Json item) {
    Json commits = json_of(JSON_ARRAY);
    json_extend(arena, &commits, json_get(item, "merged"));
    json_push(arena, &commits, item);
    json_extend(arena, &commits, json_get(item, "copies"));
    return commits;
}

static Str hash_of(Json commit) {
    return utf8_head(json_text_at(commit, "git_commit"), HASH_BYTES);
}

static Json repository_of(const GitChange *change) {
    return change->remote.repository.len ? json_string(change->remote.repository)
                                         : json_get(change->item, "repository");
}

// Where the diff could not be read, only the message can tell.
static bool is_worth_a_record(const GitChange *change) {
    Json files = json_get(change->item, "files");
    if (change->is_fix || json_get(change->git, "changelog").type ||
        json_get(change->git, "tests").type)
        return true;
    for (size_t i = 0; i < files.members.len; i++) {
        if (file_role(json_text(json_at(files, i))) <= FILE_SETTINGS) return true;
    }
    return !files.type && change->lead_kind != COMMIT_NOISE;
}

static Record record_of(const GitChange *change, Json updated_at) {
    Arena *arena = change->arena;
    Message message = change->message;
    Json lead = change->lead;
    Buf fix = {.arena = arena};
    Str changelog = json_text_at(change->git, "changelog");
    if (!str_contains(message.subject, changelog)) buf_put(&fix, changelog);
    if (!str_contains(buf_str(&fix), message.subject)) buf_join(&fix, "\n\n", message.subject);
    buf_join(&fix, "\n\n", message.body);
    Json files = json_get(change->item, "files");
    files.members.len = MIN(files.members.len, MOST_FILES);
    const struct {
        FieldId field;
        Json value;
    } fields[] = {
        {FIELD_TICKET_ID, json_string(message_commit_id(arena, lead))},
        {FIELD_SUMMARY, json_string(utf8_shorten(arena, message.subject, SUBJECT_BYTES))},
        {FIELD_DESCRIPTION, json_string(message.body)},
        {FIELD_PRODUCT, repository_of(change)},
        {FIELD_ROOT_CAUSE, json_string(cause_in(arena, message.body))},
        {FIELD_VERDICT, json_word(change->is_fix ? "code_fix" : "")},
        {FIELD_FIX_DESCRIPTION, json_string(buf_str(&fix))},
        {FIELD_FIX_TYPE, json_word(message_is_revert(message.subject) ? "revert" : "code_change")},
        {FIELD_PR_LINK, json_string(remote_commit_url(arena, change->remote, hash_of(lead)))},
        {FIELD_COMMIT_HASH, json_string(hash_of(lead))},
        {FIELD_FILES_CHANGED, files},
        {FIELD_RELATED_TICKETS, json_strings(arena, change->mentioned.keys)},
        {FIELD_CREATED_AT, json_get(lead, "authored_at")},
        {FIELD_RESOLVED_AT, json_get(lead, "authored_at")},
        {FIELD_UPDATED_AT, updated_at},
        {FIELD_ANALYST, json_string(utf8_head(json_text_at(lead, "author"), SUBJECT_BYTES))},
    };
    Record record = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        set(arena, &record, fields[i].field, fields[i].value);
    record_set_custom(arena, &record, CHANGE_KEY, change->git);
    ticket_add_trace(arena, &record);
    return record;
}

static ReferenceRules rules_of(const Batch *batch, Remote remote) {
    Str named = str_trim(batch->options->repository);
    // Elsewhere, "#12" is often a ticket of Redmine, Bugzilla or Azure DevOps.
    return (ReferenceRules){.repository = named.len ? named : remote.repository,
                            .bare_numbers =
                                !named.len && !contains_any(remote.origin, "github|gitlab")};
}

void commit_convert(Batch *batch, Arena *arena, size_t row, Json item) {
    Remote remote = remote_read(arena, json_text_at(item, "remote"));
    GitChange change = {arena,
                        item,
                        remote,
                        rules_of(batch, remote),
                        .addressed = {.arena = arena},
                        .mentioned = {.arena = arena}};
    Json commits = all_commits(arena, item);
    Json hashes = json_of(JSON_ARRAY);
    StrSet ids = {.arena = arena};
    Json updated_at = {0};
    for (size_t i = 0; i < commits.members.len; i++) {
        Json commit = json_at(commits, i);
        json_push(arena, &hashes, json_string(hash_of(commit)));
        strset_add(&ids, message_commit_id(arena, commit));
        Json time = json_get(commit, "committed_at");
        if (time.text.len != updated_at.text.len ? time.text.len > updated_at.text.len
                                                 : str_compare(time.text, updated_at.text) > 0)
            updated_at = time;
    }
    change.git = JSON_OBJECT_OF(arena, {"repository", repository_of(&change)}, {"commits", hashes});
    size_t copies = json_get(item, "copies").members.len;
    if (copies) json_set(arena, &change.git, "copies", json_count(arena, copies));
    Json merged = json_get(item, "merged");
    if (merged.members.len) {
        read_merged(&change, merged);
    } else {
        read_single(&change);
    }
    json_extend(arena, &change.git, patch_read(arena, json_text_at(item, "patch")));
    change.is_fix |= changelog_tells_fix(arena, json_text_at(change.git, "changelog"));
    bool is_kept = is_worth_a_record(&change);
    if (!is_kept && (change.lead_kind == COMMIT_NOISE || change.addressed.keys.len == 0)) return;
    Record record = record_of(&change, updated_at);
    Json note = JSON_OBJECT_OF(
        arena, {"source", json_word("tracker")},
        {"empty", change.is_fix ? (Json){0} : json_list_of(arena, json_word("verdict"))},
        {"fixes", json_strings(arena, change.addressed.keys)}, {"only_names", json_mark(!is_kept)},
        {"parts", ids.keys.len > 1 ? json_strings(arena, ids.keys) : (Json){0}},
        {"unread", json_mark(json_flag_at(item, "unread"))},
        {"reverts", json_filled(message_reverts(arena, change.message))},
        {"reverts_subject",
         json_filled(json_string(message_reverted_subject(change.message.subject)))});
    batch_add_record(batch, arena, row, &record, JSON_OBJECT_OF(arena, {IMPORT_KEY, note}));
}
