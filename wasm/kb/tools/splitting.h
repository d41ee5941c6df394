// kb/tools/splitting.h: which records leave a group, once one of them is said to be another
// failure.
#pragma once
#include "kb/store/aliases.h"
#include "search/groups/groups.h"

enum { MOST_LEAVERS = 8 };

typedef struct {
    uint32_t keys[MOST_LEAVERS];
    size_t count;
    Str apart_from; // The id of a record that stays.
} Leavers;

// `reported` is a member of `group`, and not the failure that `question` tells of. The group is
// false if another member is that failure: the question names it, or is nearer to it than the
// reported record is to either. Otherwise nobody leaves.
Status splitting_find(Transaction *txn, const Groups *groups, const Group *group, uint32_t reported,
                      Str question, Leavers *leavers);
