// kb/fix/reverts.h: whether a change still stands.
#pragma once
#include "kb/fix/lookup.h"

// Leaves `*revert` zeroed if it does: it was never reverted, or its revert was, or it was picked
// again.
Status reverts_find_standing(Lookup lookup, const Record *change, Record *revert);

// "Reverted: " and what its author wrote, without the words that git and the forges put in. It is
// empty if those are all.
Str reverts_reason(Arena *arena, const Record *revert);
