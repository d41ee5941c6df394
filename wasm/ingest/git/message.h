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

// The hash that `git cherry-pick -x` noted, or nothing.
Str message_picked_from(Json commit);

typedef struct {
    bool is_pull_request;
    Str number;  // Of that.
    Str branch;  // The one that is merged, without its owner.
    Message own; // What a person wrote, such as a pull request's title.
} MergeMessage;

// As GitHub, GitLab, Bitbucket, Gitea, Azure DevOps and git itself word a merge.
MergeMessage message_read_merge(Arena *arena, Json commit);
