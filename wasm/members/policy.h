// members/policy.h: who may sign in, into which team, and with what rights.
#pragma once
#include "call/call.h"

typedef enum { SIGN_IN_OFF, SIGN_IN_INVITE, SIGN_IN_OIDC } SignInMode;

// It lets in whoever meets all the conditions that are not empty.
typedef struct {
    Str email, domain, group;
    Str basis; // The conditions as one text, which is stored with what the rule let in.
    Str team;
    Rights rights;
} Rule;

typedef struct {
    SignInMode mode;
    double lifetime_seconds; // Of a client's sign-in.
    Str issuer, client_id, scopes, groups_claim;
    bool is_google;
    VEC(Rule) rules;
    Str problem; // Why nobody can sign in; else empty.
} SignInPolicy;

// A space and the name of the admin who invited may follow.
#define INVITE_BASIS STR("invite")

#define POLICY_VARIABLES                                                                           \
    "CASEBOOK_SIGN_IN CASEBOOK_SIGN_IN_DAYS CASEBOOK_OIDC_ISSUER CASEBOOK_OIDC_CLIENT_ID "         \
    "CASEBOOK_OIDC_SCOPES CASEBOOK_OIDC_GROUPS_CLAIM CASEBOOK_OIDC_RULES"

// From all those variables but the days. One bad rule is a problem for all, since the next rule
// might give its people more.
SignInPolicy policy_read(Arena *arena, Json variables, double days);

// The policy's problem as a sentence; empty if it has none.
Str policy_problem(Arena *arena, const SignInPolicy *policy);

// "off", "invite" or "oidc".
const char *policy_mode_name(const SignInPolicy *policy);

// Empty unless the provider's `claims` say that they verified it. Google's count only for an
// address that it hosts, since anyone may keep an account there under an address that they once
// had.
Str policy_verified_email(const SignInPolicy *policy, Json claims);
// The first rule that the claims meet, or NULL.
const Rule *policy_match(const SignInPolicy *policy, Json claims);

// The most that a sign-in on this basis still gives. So deleting a rule ends what it let in.
Rights policy_allows(const SignInPolicy *policy, Str team, Str basis);
