// members/admin_call.h: one request about a team's members, and the reading of its arguments.
#pragma once
#include "members/directory.h"

// The core has no randomness, so the host brings one of these in case it is needed.
typedef struct {
    Str text, hash;
} Secret;

typedef struct {
    Directory directory;
    Str team, admin; // Who is asking. No other team's rows are read or written.
    Str credential;  // The hash of the member's that they presented, if they did.
    Str self;        // The scheme and host that the request was sent to.
    Str query;       // The URL's.
    Json arguments;  // The body.
    Json listed;     // The entries of CASEBOOK_TOKENS, of all teams.
    Secret secret;
    int http_status; // With STATUS_REFUSED. The complaint is the directory's `sql.problem`.
    Json reply;
    Str warning; // Sentences that the reply gains.
} AdminCall;

static inline Arena *admin_arena(const AdminCall *call) { return call->directory.sql.arena; }

static inline Status admin_refuse(AdminCall *call, int http_status, Str complaint) {
    call->http_status = http_status;
    call->directory.sql.problem = complaint;
    return STATUS_REFUSED;
}
#define ADMIN_REFUSE(call, status, ...)                                                            \
    admin_refuse((call), (status), str_format(admin_arena(call), __VA_ARGS__))

// Reads the body into `arguments`. It may have the listed `keys` and no others, since a
// misspelt `expires` would make a token that lasts for ever.
Status admin_read_body(AdminCall *call, Str body, const char *keys);

// Each of these leaves its result alone when the argument is absent or null.
Status admin_read_text(AdminCall *call, const char *key, Str *text);
Status admin_read_rights(AdminCall *call, Rights *rights);
// From a span such as "90d", a date, or "never", which gives 0.
Status admin_read_expiry(AdminCall *call, double *expires_at);

// Reads the argument `name`. If no such member is stored, only the team and name are set.
Status admin_read_member(AdminCall *call, Member *member);
