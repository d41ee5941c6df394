// kb/record/git_change.h: the record of a change, which is one commit, or a pull request's commits
// with their merge, and the cherry-picks of either.
//
// Its id is "git-" and a hash, and its `verdict` is code_fix if it is a fix. `commit_hash` names
// its leading commit, and `files_changed` its files. The custom field `git` holds the rest, each
// key only if it has something to tell:
//
// - `repository`: as owner/name, or the folder's name where there is no remote.
// - `commits`: every hash: its own from the oldest on, then the merge, then the cherry-picks.
// - `copies`: how many of those are cherry-picks.
// - `reverts`: the changes that it undoes, each with its `id`, and the `commit` if that was named.
// - `pull_request`: the number that its merge names.
// - `changelog`: the lines that it adds to a changelog.
// - `tests`: the names of the tests that it adds.
// - `diff`: the start of its diff of source files.
// - `patch_id`: a hash of that whole diff, which its backports share.
// - `words`: distinct words, for the index: of `test_strings`, of other `test_code`, of the
//   `functions` that it changes, and of changed `source` lines.
// - `comments_only`: as far as its diff was read, it changes no code but comments.
#pragma once
#include "kb/record/record.h"

#define CHANGE_KEY "git"

// An import of 0.3.0 made such records too, without that field.
static inline bool record_is_change(const Record *record) {
    return str_starts_with(record_text(record, FIELD_TICKET_ID), STR("git-")) &&
           record_text(record, FIELD_COMMIT_HASH).len;
}

static inline bool record_change_is_fix(const Record *change) {
    return record_text(change, FIELD_VERDICT).len > 0;
}

static inline bool record_change_is_revert(const Record *change) {
    return str_is(record_text(change, FIELD_FIX_TYPE), "revert");
}

static inline Json record_change_part(const Record *record, const char *key) {
    return json_get(record_custom(record, CHANGE_KEY), key);
}

static inline Str record_change_repository(const Record *change) {
    Str named = json_text(record_change_part(change, "repository"));
    return named.len ? named : record_text(change, FIELD_PRODUCT);
}

// How many of its `commits` are no cherry-picks. The last of those is its merge, if it has one.
static inline size_t record_change_own_count(const Record *change) {
    size_t count = record_change_part(change, "commits").members.len;
    double copies = json_value(record_change_part(change, "copies"));
    return copies > 0 && copies < (double)count ? count - (size_t)copies : count;
}

// When its last commit was made, which may be long after it was written. No edit moves that.
static inline double record_change_landed_at(const Record *change) {
    double imported = json_value_at(change->origin, "tracker_at");
    return imported > 0 ? imported : record_number(change, FIELD_CREATED_AT);
}
