#include "members/admin.h"

#include "call/call.h"
#include "members/access.h"
#include "members/listing.h"

// Every request reads one credential, but adding one reads all of its member's.
enum { MEMBER_MAX_CREDENTIALS = 1000, MOST_NAMED = 20 };
static const double INVITE_SECONDS = 7 * 86400.0;

static bool is_present(const Member *member) {
    return member->key && member->state != MEMBER_REMOVED;
}

static Status give_member(AdminCall *call, const Member *member) {
    Json shown = {0};
    TRY(listing_member(call, member, &shown));
    call->reply =
        JSON_OBJECT_OF(admin_arena(call), {"team", json_string(call->team)}, {"member", shown});
    return STATUS_OK;
}

static void warn(AdminCall *call, Str sentence) {
    call->warning = str_trim(
        str_format(admin_arena(call), "%.*s %.*s", STR_ARG(call->warning), STR_ARG(sentence)));
}

// Whoever made a token has seen it, and may have kept it.
static Status tell_what_they_made(AdminCall *call, const Member *member) {
    Arena *arena = admin_arena(call);
    Json made = {0};
    TRY(listing_made_by(call, member, &made));
    if (made.members.len == 0) return STATUS_OK;
    Buf names = {.arena = arena};
    for (size_t i = 0; i < MIN(made.members.len, MOST_NAMED); i++) {
        Json one = json_at(made, i);
        buf_put(&names,
                str_format(arena, "%s%.*s's %.*s %.*s", i ? ", " : "",
                           STR_ARG(json_text_at(one, "name")), STR_ARG(json_text_at(one, "kind")),
                           STR_ARG(json_text_at(one, "id"))));
    }
    if (made.members.len > MOST_NAMED) buf_put(&names, STR(", and more"));
    json_set(arena, &call->reply, "made_for_others", made);
    warn(call, str_format(arena,
                          "%.*s made these under other names, and they still work: %.*s. End one "
                          "with `casebook member revoke NAME --token ID`.",
                          STR_ARG(member->name), STR_ARG(buf_str(&names))));
    return STATUS_OK;
}

static Status read_present_member(AdminCall *call, Member *member) {
    TRY(admin_read_member(call, member));
    if (is_present(member)) return STATUS_OK;
    if (listing_has_secret_token(call, member->name)) {
        return ADMIN_REFUSE(
            call, 404,
            "%.*s is no member, but a token in CASEBOOK_TOKENS. Change that list with "
            "`casebook token`, and upload it.",
            STR_ARG(member->name));
    }
    return ADMIN_REFUSE(call, 404, "Team %.*s has no member named %.*s.", STR_ARG(call->team),
                        STR_ARG(member->name));
}

static Status enrol(AdminCall *call, Member *member, Rights rights, MemberState state) {
    if (!is_present(member) && listing_has_secret_token(call, member->name)) {
        return ADMIN_REFUSE(
            call, 409,
            "A token in CASEBOOK_TOKENS is named %.*s, and revisions could not tell the "
            "two apart. Choose another name.",
            STR_ARG(member->name));
    }
    member->rights = rights ? rights : RIGHTS_WRITE;
    member->state = state;
    member->added_by = call->admin;
    member->created_at = call->directory.now;
    return directory_put_member(&call->directory, member);
}

static Status refuse_other_rights(AdminCall *call, const Member *member) {
    return ADMIN_REFUSE(
        call, 409,
        "%.*s is a member with %s rights. Change those first, with `casebook member set`.",
        STR_ARG(member->name), rights_name(member->rights));
}

// Whoever gets a token or a link acts as its member, so a name that is taken must not go unnoticed.
static Status read_recipient(AdminCall *call, Member *member) {
    TRY(admin_read_member(call, member));
    if (!is_present(member) || !json_flag_at(call->arguments, "new")) return STATUS_OK;
    return ADMIN_REFUSE(call, 409, "%.*s is in the team already, with %s rights.",
                        STR_ARG(member->name), rights_name(member->rights));
}

// A token that has expired gives up its label.
static Status make_room(AdminCall *call, const Member *member, Str label) {
    CredentialList held = {0};
    TRY(directory_credentials(&call->directory, member->key, &held));
    for (const Credential *old = held.items; old && old < held.items + held.len; old++) {
        if (old->kind != CREDENTIAL_TOKEN || !str_equal(old->label, label)) continue;
        if (credential_expired(old, call->directory.now))
            return directory_drop_credential(&call->directory, old->hash);
        return ADMIN_REFUSE(
            call, 409,
            "%.*s has a token labelled %.*s already. Revoke it first, or use another label.",
            STR_ARG(member->name), STR_ARG(label));
    }
    if (held.len < MEMBER_MAX_CREDENTIALS) return STATUS_OK;
    return ADMIN_REFUSE(call, 409, "%.*s has %d tokens, which is the most for one member.",
                        STR_ARG(member->name), MEMBER_MAX_CREDENTIALS);
}

static Status add(AdminCall *call) {
    Member member = {0};
    Credential token = {.hash = call->secret.hash,
                        .kind = CREDENTIAL_TOKEN,
                        .label = STR("default"),
                        .basis = call->admin,
                        .created_at = call->directory.now};
    TRY(read_recipient(call, &member));
    TRY(admin_read_rights(call, &token.rights));
    TRY(admin_read_text(call, "label", &token.label));
    TRY(admin_read_expiry(call, &token.expires_at));
    MemberList earlier = {0};
    TRY(directory_members(&call->directory, call->team, STR(""), 1, &earlier));
    if (!is_present(&member)) TRY(enrol(call, &member, token.rights, MEMBER_ACTIVE));
    if (token.rights > member.rights) return refuse_other_rights(call, &member);
    if (member.state == MEMBER_INVITED) TRY(enrol(call, &member, member.rights, MEMBER_ACTIVE));
    TRY(make_room(call, &member, token.label));
    token.member = member.key;
    if (!token.rights) token.rights = member.rights;
    TRY(directory_put_credential(&call->directory, &token));
    TRY(give_member(call, &member));
    json_set(admin_arena(call), &call->reply, "id", json_string(listing_credential_id(&token)));
    json_set(admin_arena(call), &call->reply, "token", json_string(call->secret.text));
    // Only the owner of a data folder gets this far with no token.
    if (earlier.len == 0 && call->listed.members.len == 0) {
        warn(call, STR("This is the data folder's first token, so its server needs one from you "
                       "too. `casebook member add NAME --rights admin --local` makes an admin's."));
    }
    return STATUS_OK;
}

// A member who has joined gets one too, for another browser or one that lost its cookie.
static Status invite(AdminCall *call) {
    Arena *arena = admin_arena(call);
    Member member = {0};
    Rights rights = RIGHTS_NONE;
    Credential link = {
        .hash = call->secret.hash,
        .kind = CREDENTIAL_INVITE,
        .label = STR("invite"),
        .rights = RIGHTS_ADMIN,
        .basis = str_format(arena, "%.*s %.*s", STR_ARG(INVITE_BASIS), STR_ARG(call->admin)),
        .expires_at = call->directory.now + INVITE_SECONDS};
    TRY(read_recipient(call, &member));
    TRY(admin_read_rights(call, &rights));
    TRY(admin_read_expiry(call, &link.expires_at));
    if (link.expires_at == 0) return admin_refuse(call, 400, STR("An invite must expire."));
    if (!is_present(&member) || (member.state == MEMBER_INVITED && rights))
        TRY(enrol(call, &member, rights, MEMBER_INVITED));
    if (rights && rights != member.rights) return refuse_other_rights(call, &member);
    if (member.state == MEMBER_ACTIVE) {
        warn(call,
             str_format(arena, "%.*s is a member already. Whoever opens this link acts as them.",
                        STR_ARG(member.name)));
    }
    return admin_give_link(call, &member, &link);
}

Status admin_give_link(AdminCall *call, const Member *member, Credential *link) {
    Arena *arena = admin_arena(call);
    if (call->directory.policy->mode != SIGN_IN_INVITE)
        return admin_refuse(call, 409, STR("Invites need a Worker with CASEBOOK_SIGN_IN=invite."));
    TRY(issue_credential(&call->directory, member, link));
    TRY(give_member(call, member));
    Str url =
        str_format(arena, "%.*s/invite?code=%.*s", STR_ARG(call->self), STR_ARG(call->secret.text));
    json_set(arena, &call->reply, "id", json_string(listing_credential_id(link)));
    json_set(arena, &call->reply, "url", json_string(url));
    return STATUS_OK;
}

static Status set(AdminCall *call) {
    Member member = {0};
    Rights rights = RIGHTS_NONE;
    TRY(read_present_member(call, &member));
    TRY(admin_read_rights(call, &rights));
    if (!rights) return admin_refuse(call, 400, STR("rights is required."));
    if (listing_by_provider(call, &member)) {
        return ADMIN_REFUSE(
            call, 409,
            "%.*s signs in through the provider, so CASEBOOK_OIDC_RULES sets their rights.",
            STR_ARG(member.name));
    }
    bool demoted = member.rights == RIGHTS_ADMIN && rights < RIGHTS_ADMIN;
    member.rights = rights;
    TRY(directory_put_member(&call->directory, &member));
    TRY(give_member(call, &member));
    return demoted ? tell_what_they_made(call, &member) : STATUS_OK;
}

Status admin_revoke_some(AdminCall *call, const Member *member, Str which, size_t *count) {
    CredentialList held = {0};
    TRY(directory_credentials(&call->directory, member->key, &held));
    for (const Credential *one = held.items; one && one < held.items + held.len; one++) {
        bool named = str_equal(one->label, which) || str_equal(listing_credential_id(one), which);
        if (which.len && !named) continue;
        TRY(directory_drop_credential(&call->directory, one->hash));
        ++*count;
    }
    if (*count || !which.len) return STATUS_OK;
    return ADMIN_REFUSE(call, 404, "%.*s has no token with the id or label %.*s.",
                        STR_ARG(member->name), STR_ARG(which));
}

static Status revoke_member(AdminCall *call) {
    Arena *arena = admin_arena(call);
    Member member = {0};
    Str which = {0};
    size_t count = 0;
    TRY(read_present_member(call, &member));
    TRY(admin_read_text(call, "credential", &which));
    TRY(admin_revoke_some(call, &member, which, &count));
    if (!which.len) {
        member.state = MEMBER_REMOVED;
        TRY(directory_put_member(&call->directory, &member));
    }
    TRY(give_member(call, &member));
    json_set(arena, &call->reply, "revoked", json_count(arena, count));
    if (which.len) return STATUS_OK;
    if (listing_has_secret_token(call, member.name)) {
        warn(call, STR("CASEBOOK_TOKENS also has a token of this name, which still works. "
                       "Revoke it with `casebook token revoke`, and upload the list."));
    }
    return tell_what_they_made(call, &member);
}

// It gives back nothing that they held, but lets the provider sign them in again.
static Status restore(AdminCall *call) {
    Member member = {0};
    TRY(admin_read_member(call, &member));
    if (member.state != MEMBER_REMOVED)
        return ADMIN_REFUSE(call, 404, "Team %.*s has removed nobody named %.*s.",
                            STR_ARG(call->team), STR_ARG(member.name));
    TRY(enrol(call, &member, member.rights, MEMBER_ACTIVE));
    return give_member(call, &member);
}

const AdminAction admin_list = {"", false, listing_page};
const AdminAction admin_add = {"name|rights|label|expires|new", true, add};
const AdminAction admin_invite = {"name|rights|expires|new", true, invite};
const AdminAction admin_restore = {"name", true, restore};
const AdminAction admin_set = {"name|rights", true, set};
const AdminAction admin_revoke = {"name|credential", true, revoke_member};

typedef struct {
    AdminCall *call;
    const AdminAction *action;
} Job;

static Status run(void *context) {
    Job *job = context;
    AdminCall *call = job->call;
    TRY(job->action->run(call));
    if (call->warning.len)
        json_set(admin_arena(call), &call->reply, "warning", json_string(call->warning));
    return STATUS_OK;
}

Status admin_perform(AdminCall *call, const AdminAction *action, Str body) {
    TRY(admin_read_body(call, body, action->keys));
    return directory_transact(&call->directory, action->writes, run, &(Job){call, action});
}
