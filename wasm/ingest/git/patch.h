// ingest/git/patch.h: what a record keeps of a change's diff.
#pragma once
#include "base/json.h"

// Reads git's unified diff, which may be cut short after any line. Gives the members of
// kb/record/git_change.h from `changelog` on, without the credentials that the diff holds.
Json patch_read(Arena *arena, Str patch);
