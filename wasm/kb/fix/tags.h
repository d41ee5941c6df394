// kb/fix/tags.h: which of its repository's tags contain a commit.
#pragma once
#include "kb/fix/version.h"
#include "kb/store/context.h"

typedef struct {
    Str name;
    Version version;
    bool has_fix;    // It contains the commit or a cherry-pick, and no revert that stands.
    bool is_first;   // No release before it does, and none after it has reverted the commit.
    uint32_t copies; // A bit for the commit, or each cherry-pick of it, that it contains.
} Tag;

typedef VEC(Tag) Tags;

// Ancestors come first. There are none for a commit of which no import has told.
Status tags_of_commit(Transaction *txn, Arena *arena, Str hash, Tags *tags);
