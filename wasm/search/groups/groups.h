// search/groups/groups.h: the documents that tell of one failure.
//
// A group is all that can be reached through links to originals and through copies. It is worked
// out from the index when it is asked for, so no write has to keep it right, and the order in which
// documents arrive plays no part. Duplicates of an original that is missing still form a group.
#pragma once
#include "search/groups/copies.h"

enum { GROUP_OTHER_FIXES = 3 };

// Only visible documents are members, though a group also holds together through the others.
typedef struct {
    uint32_t first_member, size; // Its stretch of Groups' `members`.
    uint32_t count; // So many of those, the first ones, are times that the failure happened.
    uint32_t shown; // The member that tells the fix, or else the original.
    // The keys of a few more members that state a fix or have reports on one; and then 0.
    uint32_t other_fixes[GROUP_OTHER_FIXES];
    double first_time, last_time;
} Group;

// Start from groups_start.
typedef struct {
    Arena *arena;
    const Corpus *corpus;
    const char *visible; // A bitset.
    bool links_only;     // Copies are not joined. Set it before the first groups_find.
    Sparse numbers;      // By document: its group's place + 1; 0 while that is unknown.
    VEC(Group) all;
    DocumentList members;
    Copies copies;
    DocumentList queue, found, changes; // Room to work in.
} Groups;

// `corpus` and `visible` must last as long as `*groups`.
Status groups_start(Arena *arena, const Corpus *corpus, const char *visible, Groups *groups);

// The place in `all` of the group of a visible document. A document may be a group by itself.
Status groups_find(Groups *groups, uint32_t document, uint32_t *place);

// Forgets the group that was found last, so that a walk over many needs little memory.
void groups_drop_last(Groups *groups);

static inline uint32_t group_member(const Groups *groups, const Group *group, size_t index) {
    return groups->members.items[group->first_member + index];
}
