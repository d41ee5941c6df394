#include "members/access.h"

#include "call/call.h"

// Rows written are the tight quota, so a last use is only this exact.
static const double USE_PRECISION_SECONDS = 600;

Rights access_rights(const Directory *directory, const Member *member,
                     const Credential *credential) {
    Rights rights = MIN(member->rights, credential->rights);
    if (credential->kind == CREDENTIAL_TOKEN) return rights;
    Rights allowed = policy_allows(directory->policy, member->team, credential->basis);
    return MIN(rights, allowed);
}

Status access_read(Directory *directory, CredentialKind kind, Str hash, Access *access) {
    *access = (Access){0};
    Credential credential = {0};
    TRY(directory_credential(directory, hash, &credential));
    if (!credential.hash.len || credential.kind != kind) return STATUS_OK;
    if (credential_expired(&credential, directory->now)) return STATUS_OK;
    Member member = {0};
    TRY(directory_member(directory, credential.member, &member));
    if (member.state == MEMBER_REMOVED) return STATUS_OK;
    *access = (Access){member, credential, access_rights(directory, &member, &credential)};
    return STATUS_OK;
}

typedef struct {
    Directory *directory;
    CredentialKind kind;
    Str hash;
    Access access;
} Check;

static Status look_up(void *context) {
    Check *check = context;
    return access_read(check->directory, check->kind, check->hash, &check->access);
}

// It reads again, since another process may have revoked the credential meanwhile.
static Status note_use(void *context) {
    Check *check = context;
    TRY(look_up(check));
    if (!check->access.rights) return STATUS_OK;
    check->access.credential.used_at = check->directory->now;
    return directory_put_credential(check->directory, &check->access.credential);
}

Status access_check(Directory *directory, CredentialKind kind, Str hash, Access *access) {
    Check check = {.directory = directory, .kind = kind, .hash = hash};
    *access = (Access){0};
    TRY(directory_transact(directory, false, look_up, &check));
    *access = check.access;
    if (access->rights && directory->now - access->credential.used_at >= USE_PRECISION_SECONDS) {
        // A full disk or a spent quota must not lock readers out.
        (void)directory_transact(directory, true, note_use, &check);
    }
    return STATUS_OK;
}

Json access_describe(Arena *arena, Str team, Str name, Rights rights) {
    return JSON_OBJECT_OF(arena, {"team", json_string(team)}, {"name", json_string(name)},
                          {"rights", json_word(rights_name(rights))});
}

Json access_caller(Arena *arena, const Access *access) {
    Json caller = access_describe(arena, access->member.team, access->member.name, access->rights);
    json_set(arena, &caller, "credential", json_string(access->credential.hash));
    return caller;
}

enum { MEMBER_MAX_SIGN_INS = 50 };

static double active_at(const Credential *credential) {
    return MAX(credential->created_at, credential->used_at);
}

Status issue_credential(Directory *directory, const Member *member, Credential *credential) {
    CredentialList held = {0};
    TRY(directory_credentials(directory, member->key, &held));
    const Credential *idlest = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < held.len; i++) {
        const Credential *old = &held.items[i];
        if (old->kind == CREDENTIAL_TOKEN) continue;
        bool replaced = old->kind == CREDENTIAL_INVITE && credential->kind == CREDENTIAL_INVITE &&
                        str_equal(old->label, credential->label);
        if (replaced || credential_expired(old, directory->now)) {
            TRY(directory_drop_credential(directory, old->hash));
            continue;
        }
        kept++;
        if (!idlest || active_at(old) < active_at(idlest)) idlest = old;
    }
    if (idlest && kept >= MEMBER_MAX_SIGN_INS)
        TRY(directory_drop_credential(directory, idlest->hash));
    credential->member = member->key;
    credential->created_at = directory->now;
    return directory_put_credential(directory, credential);
}
