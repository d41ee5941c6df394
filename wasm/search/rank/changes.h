// search/rank/changes.h: ranking a repository's changes, and placing them among its tickets.
//
// A report resembles its duplicate in meaning, title and time, and the tickets' score is fitted to
// that. Its fix shares little but names and strings with it, and may be of any age. So changes have
// a pool and a score of their own, and tickets keep their order whatever history lies beside them.
#pragma once
#include "search/rank/retrieval.h"

// Leaves only the other documents `available`, and gives the bitset of the changes that were.
Status changes_set_aside(Search *search, char **changes);

// Ranks those, and merges them into the scored `*pool`. `*continues` is as in rankers.h.
Status changes_merge(Search *search, const char *changes, Candidates *pool, bool *continues);
