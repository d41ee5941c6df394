// members/access.h: giving a member a credential, and what that lets them do at this moment.
#pragma once
#include "members/directory.h"

typedef struct {
    Member member;
    Credential credential;
    Rights rights; // RIGHTS_NONE if it is unknown, of another kind, expired or revoked.
} Access;

// The most that the credential gives while it lasts.
Rights access_rights(const Directory *directory, const Member *member,
                     const Credential *credential);

// Within a transaction.
Status access_read(Directory *directory, CredentialKind kind, Str hash, Access *access);

// The same in a transaction of its own, noting the use. A wrong hash writes nothing.
Status access_check(Directory *directory, CredentialKind kind, Str hash, Access *access);

// The team, name and rights.
Json access_describe(Arena *arena, Str team, Str name, Rights rights);

// The same, with the hash of the `credential` that gives them.
Json access_caller(Arena *arena, const Access *access);

// Stores `credential`, made now. It takes the place of the member's expired ones, of an unused link
// with its label, and if they hold too many, of the one that has been idle longest. Tokens stay.
Status issue_credential(Directory *directory, const Member *member, Credential *credential);
