#include "members/policy.h"

#include "base/json_parse.h"
#include "base/json_write.h"
#include "call/call.h"

static const char *const mode_names[] = {"off", "invite", "oidc"};

static Str text_of(Json object, const char *key) { return str_trim(json_text_at(object, key)); }

static Str variable(Arena *arena, Json variables, const char *name, const char *fallback) {
    Str text = text_of(variables, name);
    return text.len ? str_copy(arena, text) : str_from(fallback);
}

// What is wrong with the entry, or NULL.
static const char *read_rule(Arena *arena, Json entry, bool is_google, Rule *rule) {
    if (entry.type != JSON_OBJECT) return "is not an object";
    for (size_t i = 0; i < entry.members.len; i++) {
        JsonMember member = entry.members.items[i];
        if (!member.key.len || !equals_any(member.key, "email|domain|group|team|rights"))
            return "has a key other than email, domain, group, team and rights";
        if (!str_trim(json_text(member.value)).len) return "has a value that is blank or not text";
    }
    *rule = (Rule){.email = text_of(entry, "email"),
                   .domain = text_of(entry, "domain"),
                   .group = text_of(entry, "group"),
                   .team = text_of(entry, "team"),
                   .rights = rights_parse(text_of(entry, "rights"))};
    if (!rule->email.len && !rule->domain.len && !rule->group.len)
        return "needs an email, a domain or a group";
    if (str_contains(rule->domain, STR("@")) || str_contains(rule->domain, STR("*")))
        return "needs its domain written as example.com";
    if (!rule->team.len) return "needs a team";
    if (!rule->rights) return "needs rights: read, write or admin";
    Json conditions =
        JSON_OBJECT_OF(arena, {"email", json_string(rule->email)},
                       {"domain", json_string(rule->domain)}, {"group", json_string(rule->group)});
    // So a stored sign-in whose `hd` was never checked stands on no rule.
    if (is_google) json_set(arena, &conditions, "hd", json_bool(true));
    rule->basis = json_to_text(arena, conditions);
    return NULL;
}

// The problem, if there is one.
static Str read_provider(Arena *arena, Json variables, SignInPolicy *policy) {
    policy->issuer = variable(arena, variables, "CASEBOOK_OIDC_ISSUER", "");
    policy->client_id = variable(arena, variables, "CASEBOOK_OIDC_CLIENT_ID", "");
    policy->scopes = variable(arena, variables, "CASEBOOK_OIDC_SCOPES", "openid email profile");
    policy->groups_claim = variable(arena, variables, "CASEBOOK_OIDC_GROUPS_CLAIM", "groups");
    Str issuer = policy->issuer;
    if (str_ends_with(issuer, STR("/"))) issuer.len--;
    policy->is_google = str_equal_blind(issuer, STR("https://accounts.google.com"));
    if (!policy->issuer.len) return STR("CASEBOOK_OIDC_ISSUER is not set");
    if (!policy->client_id.len) return STR("CASEBOOK_OIDC_CLIENT_ID is not set");
    Json entries = {0};
    Status status = json_parse(arena, text_of(variables, "CASEBOOK_OIDC_RULES"), &entries, NULL);
    if (status != STATUS_OK || entries.type != JSON_ARRAY || entries.members.len == 0)
        return STR("CASEBOOK_OIDC_RULES must be a JSON array of one or more rules");
    for (size_t i = 0; i < entries.members.len; i++) {
        Rule rule = {0};
        const char *flaw = read_rule(arena, json_at(entries, i), policy->is_google, &rule);
        if (flaw) return str_format(arena, "rule %zu of CASEBOOK_OIDC_RULES %s", i + 1, flaw);
        VEC_PUSH(arena, &policy->rules, rule);
    }
    return STR("");
}

SignInPolicy policy_read(Arena *arena, Json variables, double days) {
    SignInPolicy policy = {.mode = SIGN_IN_OIDC, .lifetime_seconds = days * 86400};
    Str mode = variable(arena, variables, "CASEBOOK_SIGN_IN", "off");
    while (policy.mode && !str_equal_blind(mode, str_from(mode_names[policy.mode]))) policy.mode--;
    if (policy.mode == SIGN_IN_OFF && !str_equal_blind(mode, STR("off")))
        policy.problem = STR("CASEBOOK_SIGN_IN must be off, invite or oidc");
    if (policy.mode == SIGN_IN_OIDC) policy.problem = read_provider(arena, variables, &policy);
    if (policy.problem.len) policy.rules.len = 0;
    return policy;
}

Str policy_problem(Arena *arena, const SignInPolicy *policy) {
    if (policy->problem.len == 0) return STR("");
    return str_format(arena, "Sign-in is not set up: %.*s.", STR_ARG(policy->problem));
}

const char *policy_mode_name(const SignInPolicy *policy) { return mode_names[policy->mode]; }

static Str domain_of(Str email) {
    size_t start = email.len;
    while (start > 0 && email.ptr[start - 1] != '@') start--;
    return start ? str_skip(email, start) : STR("");
}

Str policy_verified_email(const SignInPolicy *policy, Json claims) {
    Json verified = json_get(claims, "email_verified");
    // Some providers send the flag as text.
    if (verified.type != JSON_TRUE && !str_is(json_text(verified), "true")) return STR("");
    Str email = json_text_at(claims, "email"), domain = domain_of(email);
    bool hosted = str_equal_blind(domain, text_of(claims, "hd")) ||
                  equals_any_blind(domain, "gmail.com|googlemail.com");
    return hosted || !policy->is_google ? email : STR("");
}

// A provider may send a single group as text.
static bool has_group(Json groups, Str group) {
    for (size_t i = 0; groups.type == JSON_ARRAY && i < groups.members.len; i++) {
        if (str_equal(json_text(json_at(groups, i)), group)) return true;
    }
    return str_equal(json_text(groups), group);
}

const Rule *policy_match(const SignInPolicy *policy, Json claims) {
    Str email = policy_verified_email(policy, claims);
    Json groups = json_find(claims, policy->groups_claim);
    for (size_t i = 0; i < policy->rules.len; i++) {
        const Rule *rule = &policy->rules.items[i];
        if (rule->email.len && !str_equal_blind(rule->email, email)) continue;
        if (rule->domain.len && !str_equal_blind(rule->domain, domain_of(email))) continue;
        if (!rule->group.len || has_group(groups, rule->group)) return rule;
    }
    return NULL;
}

Rights policy_allows(const SignInPolicy *policy, Str team, Str basis) {
    if (policy->mode == SIGN_IN_INVITE && str_starts_with(basis, INVITE_BASIS)) return RIGHTS_ADMIN;
    for (size_t i = 0; i < policy->rules.len; i++) {
        const Rule *rule = &policy->rules.items[i];
        if (str_equal(rule->basis, basis))
            return str_equal(rule->team, team) ? rule->rights : RIGHTS_NONE;
    }
    return RIGHTS_NONE;
}
