#include "members/account.h"

#include "members/access.h"
#include "members/listing.h"

static const double LINK_SECONDS = 600;

// Leaves `own` without rights unless the caller speaks for a member.
static Status read_own(AdminCall *call, Access *own) {
    TRY(access_read(&call->directory, CREDENTIAL_BROWSER, call->credential, own));
    if (own->rights) return STATUS_OK;
    TRY(access_read(&call->directory, CREDENTIAL_TOKEN, call->credential, own));
    if (own->rights < own->member.rights) own->rights = RIGHTS_NONE;
    return STATUS_OK;
}

static Status show(AdminCall *call) {
    Access own;
    Json member = json_of(JSON_NULL), current = json_of(JSON_NULL);
    TRY(read_own(call, &own));
    if (own.rights) {
        TRY(listing_member(call, &own.member, &member));
        current = json_string(listing_credential_id(&own.credential));
    }
    call->reply = JSON_OBJECT_OF(admin_arena(call), {"member", member}, {"current", current});
    return STATUS_OK;
}

static Status revoke_own(AdminCall *call) {
    Access own;
    Str which = {0};
    size_t count = 0;
    TRY(read_own(call, &own));
    if (!own.rights) {
        return admin_refuse(
            call, 403, STR("This needs a member's browser, or a token with all their rights."));
    }
    TRY(admin_read_text(call, "credential", &which));
    if (which.len == 0) return admin_refuse(call, 400, STR("credential is required."));
    TRY(admin_revoke_some(call, &own.member, which, &count));
    call->reply =
        JSON_OBJECT_OF(admin_arena(call), {"revoked", json_count(admin_arena(call), count)});
    return STATUS_OK;
}

static Status link_browser(AdminCall *call) {
    Access own;
    TRY(access_read(&call->directory, CREDENTIAL_BROWSER, call->credential, &own));
    if (!own.rights) return admin_refuse(call, 403, STR("This needs a browser that is signed in."));
    Credential link = {.hash = call->secret.hash,
                       .kind = CREDENTIAL_INVITE,
                       .label = STR("another browser"),
                       .rights = RIGHTS_ADMIN,
                       .basis = own.credential.basis,
                       .expires_at = call->directory.now + LINK_SECONDS};
    return admin_give_link(call, &own.member, &link);
}

const AdminAction account_show = {"", false, show};
const AdminAction account_revoke = {"credential", true, revoke_own};
const AdminAction account_link = {"", true, link_browser};
