// members/admin.h: what a team's admin may do to its members.
#pragma once
#include "members/admin_call.h"

typedef struct {
    const char *keys; // Of its arguments, as a word list.
    bool writes;
    Status (*run)(AdminCall *call);
} AdminAction;

extern const AdminAction admin_list, admin_add, admin_invite, admin_set, admin_revoke,
    admin_restore;

// Stores `link` as the member's, and sets the reply to its address.
Status admin_give_link(AdminCall *call, const Member *member, Credential *link);
// Ends the member's credentials whose id or label is `which`, or all if that is empty.
Status admin_revoke_some(AdminCall *call, const Member *member, Str which, size_t *count);

// Runs the action in one transaction, and sets the call's reply.
Status admin_perform(AdminCall *call, const AdminAction *action, Str body);

// Gives a page of {members, next}. Pass `next` as `after`.
extern const AdminAction admin_export;
// Takes `members`, and gives the names of those that were `restored`. One whom the team has, or has
// removed, is left as they are, so no token that was revoked since comes back.
extern const AdminAction admin_import;
