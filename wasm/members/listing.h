// members/listing.h: a team's members, as its admin is shown them.
#pragma once
#include "members/admin_call.h"

// The start of its hash, by which it can be revoked.
Str listing_credential_id(const Credential *credential);

// Whether the sign-in rules set their rights, and no admin does.
bool listing_by_provider(const AdminCall *call, const Member *member);

// With the member's credentials.
Status listing_member(AdminCall *call, const Member *member, Json *shown);

// Whether CASEBOOK_TOKENS has a token of this name for the caller's team.
bool listing_has_secret_token(const AdminCall *call, Str name);

// Sets the reply to the page that follows the query's `after`.
Status listing_page(AdminCall *call);

// The credentials in force that `maker` made for others, each with its member's `name`.
Status listing_made_by(AdminCall *call, const Member *maker, Json *made);
