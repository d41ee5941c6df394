// ingest/git/commit_kind.h: whether a commit fixes something, by its message and its files.
#pragma once
#include "base/json.h"
#include "ingest/git/references.h"

typedef enum {
    COMMIT_NOISE,  // Such as a typo, a bump or a bare merge.
    COMMIT_CHANGE, // It may still be how a ticket that it names was resolved.
    COMMIT_FIX,
} CommitKind;

typedef struct {
    Str subject, body; // The body has no trailers.
    Str author;
    Json files;
    bool is_merge;
    References references;
} Commit;

CommitKind commit_kind(Arena *arena, const Commit *commit);

bool changelog_tells_fix(Arena *arena, Str entry);
