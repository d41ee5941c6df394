// members/account.h: what a member may do to their own browsers, clients and tokens.
#pragma once
#include "members/admin.h"

// Each takes a browser's session, or a token that has all its member's rights. A client is someone
// else's program, so it gets none of them.

// Gives the `member`, and the id of the `current` credential. Both are null for any other caller.
extern const AdminAction account_show;
// Takes a `credential`. Ending the current one is signing out.
extern const AdminAction account_revoke;
// Gives the `url` that signs in another browser. It needs a session.
extern const AdminAction account_link;
