#include "members/sign_in.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "call/call.h"
#include "members/access.h"
#include "members/directory.h"

enum { MARK_BYTES = 15 };

// A verified address is a name. Any other may be of the person's own choosing, so it gets a mark
// that keeps it from being someone else's.
static Str name_of(Arena *arena, Json claims, Str email, Str subject) {
    Str name = email;
    // Beyond ASCII, two different addresses can have the same lower case.
    if (str_is_token(name, NAME_MAX_BYTES)) return name;
    static const char *const others[] = {"email", "preferred_username", "name", "sub"};
    for (size_t i = 0; i < COUNT_OF(others) && !name.len; i++)
        name = json_text_at(claims, others[i]);
    name = name_clean(arena, utf8_head(name, NAME_MAX_BYTES - MARK_BYTES));
    return str_format(arena, "%.*s (%012" PRIx64 ")", STR_ARG(name), hash_bytes(subject, 0) >> 16);
}

static Status end_sign_ins(Directory *directory, const Member *member) {
    CredentialList held = {0};
    TRY(directory_credentials(directory, member->key, &held));
    for (size_t i = 0; i < held.len; i++) {
        if (held.items[i].kind != CREDENTIAL_TOKEN)
            TRY(directory_drop_credential(directory, held.items[i].hash));
    }
    return STATUS_OK;
}

// Finds the person in the rule's team, if there is a rule, and signs them out of every other.
static Status find_known(Directory *directory, Str subject, const Rule *rule, Member *member) {
    MemberList known = {0};
    TRY(directory_members_of_subject(directory, subject, &known));
    for (size_t i = 0; i < known.len; i++) {
        if (rule && str_equal(known.items[i].team, rule->team)) {
            *member = known.items[i];
        } else {
            TRY(end_sign_ins(directory, &known.items[i]));
        }
    }
    return STATUS_OK;
}

// Makes or updates the member whom `claims` describe, and sets the access's member, rights and
// basis. A person who is refused gets no rights, a `*refusal`, and loses their earlier sign-ins.
static Status company_admit(Directory *directory, Json claims, Access *access, Str *refusal) {
    Arena *arena = directory->sql.arena;
    Str sub = json_text_at(claims, "sub");
    Str subject = str_format(arena, "%.*s %.*s", STR_ARG(directory->policy->issuer), STR_ARG(sub));
    Str email = policy_verified_email(directory->policy, claims);
    Str name = name_of(arena, claims, email, subject);
    const Rule *rule = sub.len ? policy_match(directory->policy, claims) : NULL;
    Member member = {0};
    TRY(find_known(directory, subject, rule, &member));
    if (!rule) {
        *refusal =
            str_format(arena, "No rule of this server lets %.*s into a team.%s", STR_ARG(name),
                       email.len ? "" : " The provider gave no verified e-mail address.");
        return STATUS_OK;
    }
    if (!member.key) TRY(directory_member_named(directory, rule->team, name, &member));
    if (member.state == MEMBER_REMOVED) {
        *refusal = str_format(arena, "An admin removed %.*s from the team.", STR_ARG(member.name));
        return STATUS_OK;
    }
    // The address has passed to another account, which inherits nothing.
    if (member.subject.len && !str_equal(member.subject, subject))
        TRY(directory_drop_credentials(directory, member.key));
    if (!member.key) {
        member = (Member){.team = rule->team,
                          .name = name,
                          .added_by = STR("oidc"),
                          .created_at = directory->now};
    }
    member.subject = subject;
    member.rights = rule->rights;
    member.state = MEMBER_ACTIVE;
    TRY(directory_put_member(directory, &member));
    *access = (Access){member, {.basis = rule->basis}, rule->rights};
    return STATUS_OK;
}

static const double BROWSER_SECONDS = 365 * 86400.0;
static const double CODE_SECONDS = 600;
// The OAuth library issues nothing shorter than a minute.
static const double LEAST_GRANT_SECONDS = 120;

typedef struct Step {
    Directory *directory;
    Status (*take)(struct Step *step);
    Json asked;
    Access access; // Whose step it proved to be.
    Json reply;
} Step;

static void give(Step *step, const char *key, Json value) {
    json_set(step->directory->sql.arena, &step->reply, key, value);
}

static void give_seconds(Step *step, double expires_at) {
    give(step, "seconds",
         json_number(step->directory->sql.arena, floor(expires_at - step->directory->now + 0.5)));
}

static Status present(Step *step, CredentialKind kind) {
    return access_read(step->directory, kind, json_text_at(step->asked, "sha256"), &step->access);
}

static Status use_up(Step *step) {
    return directory_drop_credential(step->directory, step->access.credential.hash);
}

// Under the hash `fresh`, and on the basis of what was presented.
static Status issue(Step *step, CredentialKind kind, Str label, Rights rights, double seconds) {
    Credential credential = {.hash = json_text_at(step->asked, "fresh"),
                             .kind = kind,
                             .label = name_clean(step->directory->sql.arena, label),
                             .rights = rights,
                             .basis = step->access.credential.basis,
                             .expires_at = step->directory->now + seconds};
    give_seconds(step, credential.expires_at);
    return issue_credential(step->directory, &step->access.member, &credential);
}

// OAuth's scopes are the names of rights. RIGHTS_NONE if the step's `scope` has none.
static Rights highest_scope(const Step *step) {
    Json scope = json_get(step->asked, "scope");
    Rights highest = RIGHTS_NONE;
    for (size_t i = 0; i < scope.members.len; i++)
        highest = MAX(highest, rights_parse(json_text(json_at(scope, i))));
    return highest;
}

static Json scopes_up_to(const Step *step, Rights most) {
    Json scopes = json_of(JSON_ARRAY);
    for (Rights rights = RIGHTS_READ; rights <= most; rights++)
        json_push(step->directory->sql.arena, &scopes, json_word(rights_name(rights)));
    return scopes;
}

// A browser has one session, so the one that it `replaces` ends.
static Status start_session(Step *step, Rights rights, double seconds) {
    Credential earlier = {0};
    TRY(directory_credential(step->directory, json_text_at(step->asked, "replaces"), &earlier));
    if (earlier.kind == CREDENTIAL_BROWSER)
        TRY(directory_drop_credential(step->directory, earlier.hash));
    return issue(step, CREDENTIAL_BROWSER, STR("browser"), rights, seconds);
}

static Status invitation(Step *step) { return present(step, CREDENTIAL_INVITE); }

static Status join(Step *step) {
    TRY(present(step, CREDENTIAL_INVITE));
    if (!step->access.rights) return STATUS_OK;
    TRY(use_up(step));
    step->access.member.state = MEMBER_ACTIVE;
    TRY(directory_put_member(step->directory, &step->access.member));
    return start_session(step, RIGHTS_ADMIN, BROWSER_SECONDS);
}

static Status admit(Step *step) {
    Str refusal = {0};
    TRY(company_admit(step->directory, json_get(step->asked, "claims"), &step->access, &refusal));
    if (!step->access.rights) give(step, "refusal", json_string(refusal));
    return STATUS_OK;
}

static Status session_by_provider(Step *step) {
    TRY(admit(step));
    if (!step->access.rights) return STATUS_OK;
    return start_session(step, step->access.rights, step->directory->policy->lifetime_seconds);
}

static Status browser(Step *step) { return present(step, CREDENTIAL_BROWSER); }

// What the consent page offers. With a provider, who is asking is known only afterwards.
static Status offer(Step *step) {
    TRY(browser(step));
    Rights most =
        step->directory->policy->mode == SIGN_IN_OIDC ? RIGHTS_ADMIN : step->access.rights;
    Rights asked = highest_scope(step);
    // Some clients ask for every scope there is.
    if (!asked || asked == RIGHTS_ADMIN) asked = RIGHTS_WRITE;
    give(step, "choices", scopes_up_to(step, most));
    give(step, "chosen", json_word(rights_name(MIN(asked, most))));
    return STATUS_OK;
}

static Status consent(Step *step) {
    TRY(step->directory->policy->mode == SIGN_IN_OIDC ? admit(step) : browser(step));
    if (!step->access.rights) return STATUS_OK;
    if (step->access.credential.hash.len) {
        step->access.credential.used_at = step->directory->now;
        TRY(directory_put_credential(step->directory, &step->access.credential));
    }
    Rights chosen = MAX(rights_parse(json_text_at(step->asked, "rights")), RIGHTS_READ);
    step->access.rights = MIN(step->access.rights, chosen);
    give(step, "scope", scopes_up_to(step, step->access.rights));
    return issue(step, CREDENTIAL_CONSENT, json_text_at(step->asked, "client"), step->access.rights,
                 CODE_SECONDS);
}

static Status extend(Step *step) {
    Credential *grant = &step->access.credential;
    grant->kind = CREDENTIAL_CLIENT;
    grant->expires_at = step->directory->now + step->directory->policy->lifetime_seconds;
    give_seconds(step, grant->expires_at);
    return directory_put_credential(step->directory, grant);
}

// This is one transaction, so of two requests with the same code only one passes.
static Status redeem(Step *step) {
    TRY(present(step, CREDENTIAL_CONSENT));
    return step->access.rights ? extend(step) : STATUS_OK;
}

// A provider is asked only at sign-in, so there a grant must end for someone who left to be
// noticed.
static Status refresh(Step *step) {
    TRY(present(step, CREDENTIAL_CLIENT));
    if (!step->access.rights) return STATUS_OK;
    if (step->directory->policy->mode == SIGN_IN_INVITE) return extend(step);
    double expires_at = step->access.credential.expires_at;
    if (expires_at - step->directory->now < LEAST_GRANT_SECONDS) step->access.rights = RIGHTS_NONE;
    give_seconds(step, expires_at);
    return STATUS_OK;
}

static Status disconnect(Step *step) {
    TRY(present(step, CREDENTIAL_CLIENT));
    return step->access.rights ? use_up(step) : STATUS_OK;
}

// A client may have asked for an access token with less than its grant.
static Status identify_client(Step *step) {
    TRY(access_check(step->directory, CREDENTIAL_CLIENT, json_text_at(step->asked, "sha256"),
                     &step->access));
    Rights scope = MAX(highest_scope(step), RIGHTS_READ);
    step->access.rights = MIN(step->access.rights, scope);
    return STATUS_OK;
}

static Status run(void *step) { return ((Step *)step)->take(step); }

static Status take(Step *step) {
    static const struct {
        const char *name;
        Status (*take)(Step *step);
        bool writes;
    } steps[] = {{"invitation", invitation, false}, {"join", join, true},
                 {"browser", browser, false},       {"session", session_by_provider, true},
                 {"offer", offer, false},           {"consent", consent, true},
                 {"redeem", redeem, true},          {"refresh", refresh, true},
                 {"disconnect", disconnect, true}};
    Str name = json_text_at(step->asked, "step");
    if (str_is(name, "client")) return identify_client(step);
    if (str_is(name, "cookie")) {
        return access_check(step->directory, CREDENTIAL_BROWSER,
                            json_text_at(step->asked, "sha256"), &step->access);
    }
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (!str_is(name, steps[i].name)) continue;
        step->take = steps[i].take;
        return directory_transact(step->directory, steps[i].writes, run, step);
    }
    return STATUS_INVALID;
}

Status sign_in_step(Directory *directory, Json asked, Json *reply) {
    Step step = {.directory = directory, .asked = asked, .reply = json_of(JSON_OBJECT)};
    TRY(take(&step));
    if (step.access.rights)
        give(&step, "caller", access_caller(directory->sql.arena, &step.access));
    *reply = step.reply;
    return arena_status(directory->sql.arena);
}
