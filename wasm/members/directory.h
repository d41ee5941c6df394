// members/directory.h: the tables of a server's members, and of the credentials that they hold.
#pragma once
#include "base/str.h"
#include "kb/store/database.h"
#include "members/policy.h"

// The numbers of both enums are stored.
typedef enum {
    MEMBER_ACTIVE,
    MEMBER_INVITED,
    MEMBER_REMOVED, // The row stays, so that the company's provider cannot let them in again.
} MemberState;

typedef enum {
    CREDENTIAL_TOKEN,   // A bearer token.
    CREDENTIAL_INVITE,  // A link that has not been used.
    CREDENTIAL_BROWSER, // A browser's session, which its cookie names.
    CREDENTIAL_CONSENT, // A client that was allowed in, and has yet to exchange its code.
    CREDENTIAL_CLIENT,  // A client's OAuth grant.
} CredentialKind;

typedef struct {
    uint32_t key; // 0 for one that is not stored.
    Str team, name;
    Rights rights;
    MemberState state;
    Str subject; // Who the company's provider says they are; empty if it has never said.
    Str added_by;
    double created_at;
} Member;

typedef struct {
    Str hash; // Of its secret, in hex. Empty for one that was not found.
    uint32_t member;
    CredentialKind kind;
    Str label;
    Rights rights; // The most that it gives. It never gives more than its member has.
    Str basis;     // Why its holder was let in: a rule, an invite, or the admin who made a token.
    double created_at, expires_at, used_at; // Epoch seconds; 0 for never.
} Credential;

typedef VEC(Member) MemberList;
typedef VEC(Credential) CredentialList;

typedef struct {
    Sql sql; // Whatever is read lives in its arena.
    const SignInPolicy *policy;
    double now;
} Directory;

// Makes the tables if need be, so `work` may be the second thing that is tried.
Status directory_transact(Directory *directory, bool writes, Work *work, void *context);

// Each of these zeroes what it does not find. Names are compared without regard to case.
Status directory_member(Directory *directory, uint32_t key, Member *member);
Status directory_member_named(Directory *directory, Str team, Str name, Member *member);
Status directory_credential(Directory *directory, Str hash, Credential *credential);

// At most `count` members whose names come after `after`, in order.
Status directory_members(Directory *directory, Str team, Str after, size_t count,
                         MemberList *members);
// In every team.
Status directory_members_of_subject(Directory *directory, Str subject, MemberList *members);
// Oldest first.
Status directory_credentials(Directory *directory, uint32_t member, CredentialList *credentials);

// Replaces the member of that team and name, and sets the key.
Status directory_put_member(Directory *directory, Member *member);
Status directory_put_credential(Directory *directory, const Credential *credential);
Status directory_drop_credential(Directory *directory, Str hash);
Status directory_drop_credentials(Directory *directory, uint32_t member);

static inline bool credential_expired(const Credential *credential, double now) {
    return credential->expires_at > 0 && credential->expires_at <= now;
}

enum { NAME_MAX_BYTES = 200 };

// `text` on one line of at most NAME_MAX_BYTES, without the characters that steer a terminal or
// reorder the text around them.
Str name_clean(Arena *arena, Str text);
