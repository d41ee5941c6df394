#include "members/listing.h"

#include <math.h>

#include "base/unicode.h"
#include "base/uri.h"
#include "call/call.h"
#include "members/access.h"

enum { ID_DIGITS = 12, PAGE_MEMBERS = 200, PAGE_CREDENTIALS = 2000 };

Str listing_credential_id(const Credential *credential) {
    return str_head(credential->hash, ID_DIGITS);
}

static Json time_of(Arena *arena, double seconds) {
    return seconds > 0 ? json_number(arena, floor(seconds)) : json_of(JSON_NULL);
}

// The admin whose token or invite it comes from. One that names none is put down to whoever added
// its member.
static Str maker_of(const Member *member, const Credential *credential) {
    Str basis = credential->basis;
    if (credential->kind != CREDENTIAL_TOKEN && !str_equal(str_cut(&basis, ' '), INVITE_BASIS))
        return STR("");
    return basis.len ? basis : member->added_by;
}

static Json show_credential(AdminCall *call, const Member *member, const Credential *credential) {
    static const char *const kinds[] = {"token", "invite", "browser", "client", "client"};
    Rights rights = access_rights(&call->directory, member, credential);
    Arena *arena = admin_arena(call);
    return JSON_OBJECT_OF(
        arena, {"id", json_string(listing_credential_id(credential))},
        {"kind", json_word(kinds[credential->kind])}, {"label", json_string(credential->label)},
        {"rights", json_word(rights ? rights_name(rights) : "none")},
        {"made_by", json_string(maker_of(member, credential))},
        {"created_at", time_of(arena, credential->created_at)},
        {"expires_at", time_of(arena, credential->expires_at)},
        {"expired", json_bool(credential_expired(credential, call->directory.now))},
        {"last_used_at", time_of(arena, credential->used_at)});
}

bool listing_by_provider(const AdminCall *call, const Member *member) {
    return member->subject.len && call->directory.policy->mode == SIGN_IN_OIDC;
}

Status listing_member(AdminCall *call, const Member *member, Json *shown) {
    static const char *const states[] = {"active", "invited", "removed"};
    Arena *arena = admin_arena(call);
    CredentialList held = {0};
    TRY(directory_credentials(&call->directory, member->key, &held));
    Json credentials = json_of(JSON_ARRAY);
    for (size_t i = 0; i < held.len; i++)
        json_push(arena, &credentials, show_credential(call, member, &held.items[i]));
    *shown = JSON_OBJECT_OF(
        arena, {"name", json_string(member->name)},
        {"rights", json_word(rights_name(member->rights))},
        {"state", json_word(states[member->state])}, {"added_by", json_string(member->added_by)},
        {"created_at", time_of(arena, member->created_at)}, {"credentials", credentials},
        {"by_provider", json_mark(listing_by_provider(call, member))});
    return STATUS_OK;
}

static bool same_name(Arena *arena, Str a, Str b) {
    return str_equal(unicode_lower(arena, str_trim(a)), unicode_lower(arena, str_trim(b)));
}

Status listing_made_by(AdminCall *call, const Member *maker, Json *made) {
    Arena *arena = admin_arena(call);
    MemberList members = {0};
    TRY(directory_members(&call->directory, call->team, STR(""), INT32_MAX, &members));
    *made = json_of(JSON_ARRAY);
    for (size_t i = 0; i < members.len; i++) {
        const Member *member = &members.items[i];
        CredentialList held = {0};
        if (member->key != maker->key)
            TRY(directory_credentials(&call->directory, member->key, &held));
        for (const Credential *one = held.items; one && one < held.items + held.len; one++) {
            if (credential_expired(one, call->directory.now) ||
                !same_name(arena, maker_of(member, one), maker->name))
                continue;
            Json shown = show_credential(call, member, one);
            json_set(arena, &shown, "name", json_string(member->name));
            json_push(arena, made, shown);
        }
    }
    return STATUS_OK;
}

static bool is_own(const AdminCall *call, Json entry) {
    return str_equal(json_text_at(entry, "team"), call->team);
}

bool listing_has_secret_token(const AdminCall *call, Str name) {
    Arena *arena = admin_arena(call);
    for (size_t i = 0; i < call->listed.members.len; i++) {
        Json entry = json_at(call->listed, i);
        if (is_own(call, entry) && same_name(arena, json_text_at(entry, "name"), name)) return true;
    }
    return false;
}

// Other teams' are only counted, which is enough to tell that an upload would drop them.
static Json show_secret_tokens(const AdminCall *call) {
    Arena *arena = admin_arena(call);
    Json own = json_of(JSON_ARRAY);
    for (size_t i = 0; i < call->listed.members.len; i++) {
        Json entry = json_at(call->listed, i);
        if (!is_own(call, entry)) continue;
        Str id = unicode_lower(arena, str_head(json_text_at(entry, "sha256"), ID_DIGITS));
        json_push(arena, &own,
                  JSON_OBJECT_OF(arena, {"id", json_string(id)}, {"name", json_get(entry, "name")},
                                 {"rights", json_get(entry, "rights")}));
    }
    size_t others = call->listed.members.len - own.members.len;
    return JSON_OBJECT_OF(arena, {"tokens", own}, {"other_teams", json_count(arena, others)});
}

Status listing_page(AdminCall *call) {
    Arena *arena = admin_arena(call);
    Str after = uri_decode(arena, uri_parameter(call->query, "after"));
    MemberList members = {0};
    TRY(directory_members(&call->directory, call->team, after, PAGE_MEMBERS + 1, &members));
    Json page = json_of(JSON_ARRAY);
    size_t count = 0, credentials = 0;
    for (; count < MIN(members.len, PAGE_MEMBERS) && credentials < PAGE_CREDENTIALS; count++) {
        Json shown = {0};
        TRY(listing_member(call, &members.items[count], &shown));
        credentials += json_get(shown, "credentials").members.len;
        json_push(arena, &page, shown);
    }
    Json next = count < members.len ? json_string(uri_encode(arena, members.items[count - 1].name))
                                    : json_of(JSON_NULL);
    call->reply =
        JSON_OBJECT_OF(arena, {"team", json_string(call->team)},
                       {"sign_in", json_word(policy_mode_name(call->directory.policy))},
                       {"members", page}, {"next", next}, {"token_list", show_secret_tokens(call)});
    return STATUS_OK;
}
