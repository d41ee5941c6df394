// ingest/git/message.h: what a commit's message says of the commit itself.
#pragma once
#include "base/json.h"

// A commit is an object with `git_commit`, which is its hash, `parents`, `message`, `author`,
// `email`, `authored_at` and `committed_at`.

typedef struct {
    Str subject, body; // The body has no trailers.
} Message;

Message message_read(Arena *arena, Json commit);

// As git-4516d53f6f96. A rebase or a cherry-pick changes the hash, but not this.
Str message_commit_id(Arena *arena, Json commit);

// The same without what a backport or a forge adds to a subject, as in "[1.4.x] Fix it (#12)".
Str message_change_id(Arena *arena, Json commit);

// The hashes that `git cherry-pick -x` noted, or a line such as "Backport of 9d1c07e5b2a4".
StrList message_picked_from(Arena *arena, Json commit);

bool message_is_revert(Str subject);
// An array of what it says that it undoes: each hash, and each pull request as owner/name#12.
Json message_reverts(Arena *arena, Message message);
// The subject that a revert's own quotes, or nothing.
Str message_reverted_subject(Str subject);

typedef struct {
    Str number;  // Of its pull request, if it merges one.
    Str branch;  // The one that is merged, without its owner.
    Message own; // What a person wrote, such as a pull request's title.
} MergeMessage;

// As GitHub, GitLab, Bitbucket, Gitea, Azure DevOps and git itself word a merge.
MergeMessage message_read_merge(Arena *arena, Json commit);
