// Signing in: invites, the rules for a company's people, and how long a client's grant lasts.
#include <stdio.h>

#include "support/check.h"
#include "support/members_rig.h"

#define AT(value, path) members_at(rig, (value), (path))
#define RED(target, hash, body) members_post(rig, "red", (target), (hash), (body))
#define STEP(name, more) members_operate(rig, "signIn", "'step':'" name "'," more, "")
#define WHO(name, more) members_caller(rig, STEP(name, more))
#define CLIENT(hash) WHO("client", "'sha256':'" hash "','scope':['read','write','admin']")
#define VERIFIED(sub, email) "{'sub':'" sub "','email':'" email "','email_verified':true}"

#define BY_INVITE "{'CASEBOOK_SIGN_IN':'Invite'}"
#define LEADS "{'domain':'example.com','group':'leads','team':'red','rights':'admin'}"
#define STAFF "{'domain':'example.com','team':'red','rights':'write'}"
#define OTHERS                                                                                     \
    "{'email':'guest@other.example','team':'red','rights':'read'},"                                \
    "{'group':'blue','team':'blue','rights':'write'}"

static const double DAY_MS = 86400e3;

// Gives the warnings.
static Str configure(Rig *rig, const char *variables) {
    char more[1024];
    (void)snprintf(more, sizeof more, "'variables':%s", variables);
    return AT(members_operate(rig, "configure", more, ""), "warnings");
}

static Str use_provider(Rig *rig, const char *issuer, const char *rules) {
    Buf variables = {.arena = &rig->arena};
    buf_put(&variables, str_format(&rig->arena,
                                   "{'CASEBOOK_SIGN_IN':'oidc','CASEBOOK_OIDC_ISSUER':'%s',"
                                   "'CASEBOOK_OIDC_CLIENT_ID':'c','CASEBOOK_OIDC_RULES':'",
                                   issuer));
    for (const char *c = rules; *c; c++) {
        if (*c == '\'') buf_byte(&variables, '\\');
        buf_byte(&variables, *c);
    }
    buf_bytes(&variables, "'}", sizeof "'}");
    return configure(rig, variables.ptr);
}

static Str use_rules(Rig *rig, const char *rules) {
    return use_provider(rig, "https://id.example", rules);
}

// Consents and exchanges the code, for a grant with that hash.
static Json arrive(Rig *rig, const char *hash, const char *claims) {
    char more[512];
    (void)snprintf(more, sizeof more,
                   "'step':'consent','sha256':'cookie','fresh':'%s','rights':'admin','claims':%s",
                   hash, claims);
    Json reply = members_operate(rig, "signIn", more, "");
    (void)snprintf(more, sizeof more, "'step':'redeem','sha256':'%s'", hash);
    members_operate(rig, "signIn", more, "");
    return reply;
}

static void join(Rig *rig, const char *invite) {
    configure(rig, BY_INVITE);
    RED("/invite", "link", invite);
    STEP("join", "'sha256':'link','fresh':'cookie'");
}

static void test_an_invite_works_once(Rig *rig) {
    CHECK_STR("not with sign-in off", AT(RED("/invite", "x", "{'name':'ana'}"), "status"), "409");
    configure(rig, BY_INVITE);
    CHECK_STR("it must expire",
              AT(RED("/invite", "x", "{'name':'ana','expires':'never'}"), "status"), "400");
    RED("/invite", "old", "{'name':'ana','rights':'admin'}");
    Json reply = RED("/invite", "link", "{'name':'ana','rights':'read'}");
    CHECK_STR("its link", AT(reply, "body.url"), "/invite?code=secret-link");
    CHECK_STR("they are no member yet", AT(reply, "body.member.state"), "invited");
    CHECK_STR("it replaces an earlier one", WHO("invitation", "'sha256':'old'"), "nobody");
    CHECK_STR("looking", WHO("invitation", "'sha256':'link'"), "red ana read");
    CHECK_STR("it is no token", members_who(rig, "link"), "nobody");
    CHECK_STR("nor a cookie", WHO("browser", "'sha256':'link'"), "nobody");
    CHECK_STR("using", WHO("join", "'sha256':'link','fresh':'cookie'"), "red ana read");
    CHECK_STR("using again", WHO("join", "'sha256':'link','fresh':'other'"), "nobody");
    CHECK_STR("which made no cookie", WHO("browser", "'sha256':'other'"), "nobody");
    CHECK_STR("they are a member", AT(RED("", "", ""), "body.members.0.state"), "active");
    CHECK_STR("a later invite changes no rights",
              AT(RED("/invite", "x", "{'name':'ana','rights':'admin'}"), "status"), "409");
    RED("/invite", "late", "{'name':'bo'}");
    rig->now_ms += 7 * DAY_MS;
    CHECK_STR("after a week", WHO("join", "'sha256':'late','fresh':'other'"), "nobody");
}

// Posts to /team/account + `action`, as whoever holds the credential with that hash.
static Json own(Rig *rig, const char *hash, const char *action, const char *body) {
    char more[300];
    (void)snprintf(more, sizeof more,
                   "'path':'/team/account%s','secret':{'text':'secret','sha256':'own'},"
                   "'caller':{'team':'red','name':'ana','rights':'read','credential':'%s'}",
                   action, hash);
    return members_operate(rig, "answer", more, body);
}

static void test_browsers(Rig *rig) {
    join(rig, "{'name':'ana'}");
    CHECK_STR("a session", WHO("cookie", "'sha256':'cookie'"), "red ana write");
    CHECK_STR("is no token", members_who(rig, "cookie"), "nobody");
    CHECK_STR("it makes a link", AT(own(rig, "cookie", "/link", ""), "body.url"),
              "/invite?code=secret");
    CHECK_STR("for another browser", WHO("join", "'sha256':'own','fresh':'second'"),
              "red ana write");
    own(rig, "cookie", "/revoke", "{'credential':'cookie'}");
    CHECK_STR("signing out", WHO("cookie", "'sha256':'cookie'"), "nobody");
    CHECK_STR("leaves the other", WHO("cookie", "'sha256':'second'"), "red ana write");
    CHECK_STR("and ends consent", AT(arrive(rig, "g", "{}"), "scope"), "absent");
    CHECK_STR("and offers", AT(STEP("offer", "'sha256':'cookie'"), "choices"), "[]");
    RED("/invite", "link", "{'name':'bo'}");
    STEP("join", "'sha256':'link','fresh':'third','replaces':'second'");
    CHECK_STR("a browser has one session", WHO("cookie", "'sha256':'second'"), "nobody");
}

static void test_an_account_is_its_members_alone(Rig *rig) {
    join(rig, "{'name':'ana'}");
    arrive(rig, "client", "{}");
    RED("/add", "full", "{'name':'ana'}");
    RED("/add", "reader", "{'name':'ana','label':'ci','rights':'read'}");
    RED("/add", "others", "{'name':'bo'}");
    for (const char *const *hash = (const char *[]){"client", "reader", "", NULL}; *hash; hash++) {
        CHECK_STR(*hash, AT(own(rig, *hash, "", ""), "body.member"), "null");
        CHECK_STR(*hash, AT(own(rig, *hash, "/revoke", "{'credential':'full'}"), "status"), "403");
        CHECK_STR(*hash, AT(own(rig, *hash, "/link", ""), "status"), "403");
    }
    CHECK_STR("a token is no session", WHO("cookie", "'sha256':'full'"), "nobody");
    CHECK_STR("and makes none", AT(own(rig, "full", "/link", ""), "status"), "403");
    CHECK_STR("but sees the account", AT(own(rig, "full", "", ""), "body.current"), "full");
    CHECK_STR("one is named", AT(own(rig, "cookie", "/revoke", "{}"), "status"), "400");
    CHECK_STR("and not another's",
              AT(own(rig, "cookie", "/revoke", "{'credential':'others'}"), "status"), "404");
    own(rig, "cookie", "/revoke", "{'credential':'client'}");
    CHECK_STR("a member ends their client", CLIENT("client"), "nobody");
}

static void test_a_name_that_is_taken(Rig *rig) {
    join(rig, "{'name':'ana','rights':'admin'}");
    for (const char *const *path = (const char *[]){"/invite", "/add", NULL}; *path; path++) {
        CHECK_STR(*path, AT(RED(*path, "x", "{'name':'ANA','new':true}"), "body.error"),
                  "ana is in the team already, with admin rights.");
    }
    CHECK("without `new`, a warning",
          str_contains(AT(RED("/invite", "x", "{'name':'ana'}"), "body.warning"), STR("already")));
}

static void test_a_session_by_the_provider(Rig *rig) {
    use_rules(rig, "[" STAFF "]");
    CHECK_STR("a stranger",
              WHO("session", "'fresh':'s','claims':" VERIFIED("2", "e@other.example")), "nobody");
    STEP("session", "'fresh':'s','claims':" VERIFIED("1", "a@example.com"));
    CHECK_STR("a member", WHO("cookie", "'sha256':'s'"), "red a@example.com write");
    CHECK_STR("makes no invite", AT(own(rig, "s", "/link", ""), "status"), "409");
    use_rules(rig, "[" OTHERS "]");
    CHECK_STR("it ends with its rule", WHO("cookie", "'sha256':'s'"), "nobody");
    use_rules(rig, "[" STAFF "]");
    rig->now_ms += 30 * DAY_MS;
    CHECK_STR("and when a sign-in is due", WHO("cookie", "'sha256':'s'"), "nobody");
}

static void test_consent(Rig *rig) {
    join(rig, "{'name':'ana','rights':'admin'}");
    const char *const rows[][2] = {{"'scope':[]", "write"},
                                   {"'scope':['read','openid']", "read"},
                                   {"'scope':['read','admin']", "write"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char more[100];
        (void)snprintf(more, sizeof more, "'step':'offer','sha256':'cookie',%s", rows[i][0]);
        CHECK_STR(rows[i][0], AT(members_operate(rig, "signIn", more, ""), "chosen"), rows[i][1]);
    }
    Json reply = STEP("consent", "'sha256':'cookie','fresh':'g','rights':'write','client':'A\\nB'");
    CHECK_STR("the scope", AT(reply, "scope"), "[\"read\",\"write\"]");
    CHECK_STR("a client's name is one line",
              AT(RED("", "", ""), "body.members.0.credentials.0.label"), "A B");
    CHECK_STR("nothing works before the exchange", CLIENT("g"), "nobody");
    CHECK_STR("the exchange", WHO("redeem", "'sha256':'g'"), "red ana write");
    CHECK_STR("a second one", WHO("redeem", "'sha256':'g'"), "nobody");
    CHECK_STR("what was chosen", CLIENT("g"), "red ana write");
    CHECK_STR("a narrower token", WHO("client", "'sha256':'g','scope':['read']"), "red ana read");
    STEP("disconnect", "'sha256':'g'");
    CHECK_STR("a client that left", CLIENT("g"), "nobody");
}

static void test_a_grant_lasts_while_it_is_used(Rig *rig) {
    join(rig, "{'name':'ana'}");
    arrive(rig, "g", "{}");
    rig->now_ms += 29 * DAY_MS;
    CHECK_STR("refreshing extends it", AT(STEP("refresh", "'sha256':'g'"), "seconds"), "2592000");
    rig->now_ms += 29 * DAY_MS;
    CHECK_STR("so it still works", CLIENT("g"), "red ana write");
    use_rules(rig, "[" STAFF "]");
    CHECK_STR("but not once a provider decides", CLIENT("g"), "nobody");
    configure(rig, BY_INVITE);
    rig->now_ms += DAY_MS;
    CHECK_STR("nor when left idle", WHO("refresh", "'sha256':'g'"), "nobody");
}

static void test_sign_ins_are_bounded(Rig *rig) {
    join(rig, "{'name':'ana'}");
    RED("/add", "token", "{'name':'ana'}");
    for (int i = 0; i < 60; i++) {
        char hash[16];
        (void)snprintf(hash, sizeof hash, "g%d", i);
        rig->now_ms += 1000;
        arrive(rig, hash, "{}");
    }
    CHECK_STR("the idlest goes", CLIENT("g10"), "nobody");
    CHECK_STR("the rest stay", CLIENT("g11"), "red ana write");
    CHECK_STR("and so do tokens", members_who(rig, "token"), "red ana write");
    CHECK_STR("removal ends all", AT(RED("/revoke", "", "{'name':'ana'}"), "body.revoked"), "51");
}

static void test_rules(Rig *rig) {
    const char *const rows[][3] = {
        {"a domain", VERIFIED("1", "Ana@Example.COM"), "red Ana@Example.COM write"},
        {"one address", VERIFIED("2", "guest@other.example"), "red guest@other.example read"},
        {"the first rule wins",
         "{'sub':'3','email':'l@example.com','email_verified':'true','groups':['blue','leads']}",
         "red l@example.com admin"},
        {"a rule needs all its conditions",
         "{'sub':'4','email':'l@other.example','email_verified':true,'groups':['leads']}",
         "nobody"},
        {"an unverified address", "{'sub':'5','email':'b@example.com'}", "nobody"},
        {"one said not to be", "{'sub':'5','email':'b@example.com','email_verified':'false'}",
         "nobody"},
        {"a longer domain", VERIFIED("6", "e@notexample.com"), "nobody"},
        {"a subdomain", VERIFIED("6", "e@mail.example.com"), "nobody"},
        {"a domain before the last @", VERIFIED("6", "e@example.com@other.example"), "nobody"},
        {"no @", VERIFIED("6", "example.com"), "nobody"},
        {"a longer group", "{'sub':'7','groups':['blue-ish']}", "nobody"},
        {"no subject", VERIFIED("", "n@example.com"), "nobody"},
    };
    CHECK_STR("good rules", use_rules(rig, "[" LEADS "," STAFF "," OTHERS "]"), "[]");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        CHECK_STR(rows[i][0], members_caller(rig, arrive(rig, rows[i][0], rows[i][1])), rows[i][2]);
    Json reply = arrive(rig, "g", "{'sub':'8','email':'boss@example.com','groups':'blue'}");
    CHECK("a group lets in an unverified address, which is marked so as to be nobody else's",
          str_starts_with(members_caller(rig, reply), STR("blue boss@example.com (")));
}

static void test_google_vouches_for_what_it_hosts(Rig *rig) {
    const char *const rows[][3] = {
        {"a Workspace account",
         "{'sub':'1','email':'a@example.com','email_verified':true,'hd':'Example.com'}",
         "red a@example.com write"},
        {"a consumer account at the domain", VERIFIED("2", "b@example.com"), "nobody"},
        {"one with a listed address", VERIFIED("3", "guest@other.example"), "nobody"},
        {"another organisation's",
         "{'sub':'4','email':'c@example.com','email_verified':true,'hd':'other.example'}",
         "nobody"},
        {"Gmail, which has no hd", VERIFIED("5", "d@gmail.com"), "red d@gmail.com read"},
    };
    use_rules(rig, "[" STAFF "]");
    arrive(rig, "unchecked", VERIFIED("2", "b@example.com"));
    use_provider(rig, "https://accounts.google.com",
                 "[" STAFF "," OTHERS ",{'email':'d@gmail.com','team':'red','rights':'read'}]");
    CHECK_STR("a sign-in whose hd was never checked", CLIENT("unchecked"), "nobody");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        CHECK_STR(rows[i][0], members_caller(rig, arrive(rig, rows[i][0], rows[i][1])), rows[i][2]);
}

static void test_one_bad_rule_closes_sign_in(Rig *rig) {
    const char *const rows[][2] = {
        {"", "JSON array"},
        {"[]", "JSON array"},
        {"[7]", "not an object"},
        {"[{'team':'red','rights':'read'}]", "needs an email"},
        {"[{'domain':'@example.com','team':'red','rights':'read'}]", "as example.com"},
        {"[{'domain':'example.com','groups':'x','team':'red','rights':'admin'}]", "a key other"},
        {"[{'domain':'example.com','group':['x'],'team':'red','rights':'admin'}]", "not text"},
        {"[{'group':'x','rights':'read'}]", "needs a team"},
        {"[" STAFF ",{'group':'x','team':'red'}]", "rule 2 of"},
    };
    use_rules(rig, "[" STAFF "]");
    arrive(rig, "g", VERIFIED("1", "ana@example.com"));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK(rows[i][0], str_contains(use_rules(rig, rows[i][0]), str_from(rows[i][1])));
        CHECK(rows[i][0],
              str_contains(AT(STEP("refresh", "'sha256':'g'"), "error"), str_from(rows[i][1])));
    }
    CHECK("a mistyped mode",
          str_contains(configure(rig, "{'CASEBOOK_SIGN_IN':'on'}"), STR("must be")));
    CHECK("no provider",
          str_contains(configure(rig, "{'CASEBOOK_SIGN_IN':'oidc'}"), STR("ISSUER")));
    use_rules(rig, "[" STAFF "]");
    CHECK_STR("the grant is whole afterwards", CLIENT("g"), "red ana@example.com write");
}

static void test_changes_at_the_company(Rig *rig) {
    const char *lead =
        "{'sub':'1','email':'a@example.com','email_verified':true,'groups':['leads']}";
    use_rules(rig, "[" LEADS "," STAFF "]");
    arrive(rig, "first", lead);
    CHECK_STR("rules set the rights",
              AT(RED("/set", "", "{'name':'a@example.com','rights':'read'}"), "status"), "409");
    arrive(rig, "second", VERIFIED("1", "married@example.com"));
    CHECK_STR("leaving a group lowers earlier grants", CLIENT("first"), "red a@example.com write");
    use_rules(rig, "[{'domain':'example.com','team':'red','rights':'read'}]");
    CHECK_STR("deleting a rule ends its grants", CLIENT("first"), "nobody");
    CHECK_STR("lowering one lowers them", CLIENT("second"), "red a@example.com read");
    arrive(rig, "refused", VERIFIED("1", "a@other.example"));
    CHECK_STR("a refusal ends earlier grants", CLIENT("second"), "nobody");

    arrive(rig, "third", lead);
    arrive(rig, "heir", VERIFIED("2", "a@example.com"));
    CHECK_STR("an address that passes on takes no grant along", CLIENT("third"), "nobody");
    rig->now_ms += 29 * DAY_MS;
    CHECK_STR("refreshing does not extend", AT(STEP("refresh", "'sha256':'heir'"), "seconds"),
              "86400");
    rig->now_ms += DAY_MS - 60e3;
    CHECK_STR("its last minute", WHO("refresh", "'sha256':'heir'"), "nobody");
}

static void test_removal_outlasts_the_rules(Rig *rig) {
    use_rules(rig, "[" STAFF "]");
    arrive(rig, "g", VERIFIED("1", "a@example.com"));
    RED("/revoke", "", "{'name':'a@example.com'}");
    CHECK("under a new address",
          str_contains(AT(arrive(rig, "h", VERIFIED("1", "b@example.com")), "refusal"),
                       STR("removed")));
    CHECK("or a new account",
          str_contains(AT(arrive(rig, "h", VERIFIED("2", "A@example.com")), "refusal"),
                       STR("removed")));
    CHECK_STR("another team's admin cannot undo it",
              AT(members_post(rig, "blue", "/restore", "", "{'name':'a@example.com'}"), "status"),
              "404");
    RED("/restore", "", "{'name':'a@example.com'}");
    CHECK_STR("restored", members_caller(rig, arrive(rig, "h", VERIFIED("1", "a@example.com"))),
              "red a@example.com write");
    CHECK_STR("without what they held", CLIENT("g"), "nobody");
}

#define ROUTE(method, path) "'self':'https://c.example','method':'" method "','path':'" path "'"

static void test_routes(Rig *rig) {
    const char *const rows[][3] = {
        {ROUTE("POST", "/oauth/token"), "signIn", "protocol"},
        {ROUTE("GET", "/invite"), "headers.X-Frame-Options", "DENY"},
        {ROUTE("POST", "/invite") ",'origin':'https://c.example'", "status", "0"},
        {ROUTE("POST", "/invite") ",'origin':'http://localhost'", "status", "403"},
        {ROUTE("POST", "/invite"), "status", "403"},
        {ROUTE("PUT", "/invite"), "status", "405"},
        {ROUTE("GET", "/oauth/callback"), "status", "404"},
        {"'self':'http://c.example','method':'GET','path':'/invite'", "status", "400"},
        {ROUTE("GET", "/team/mcp"), "needsCaller", "true"},
        {ROUTE("OPTIONS", "/team/mcp") ",'origin':'https://c.example'", "needsCaller", "false"},
        {ROUTE("POST", "/team/mcp"), "metadata",
         "https://c.example/.well-known/oauth-protected-resource/team/mcp"},
        {ROUTE("POST", "/mcp"), "metadata", "absent"},
    };
    CHECK_STR("off", AT(members_operate(rig, "route", rows[0][0], ""), "status"), "404");
    use_rules(rig, "[]");
    CHECK_STR("not set up", AT(members_operate(rig, "route", rows[0][0], ""), "status"), "503");
    configure(rig, BY_INVITE);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        CHECK_STR(rows[i][0], AT(members_operate(rig, "route", rows[i][0], ""), rows[i][1]),
                  rows[i][2]);
    CHECK_STR("the challenge",
              AT(members_operate(rig, "refuse", "'reason':'anonymous','metadata':'URL'", ""),
                 "headers.WWW-Authenticate"),
              "Bearer realm=\"casebook\", resource_metadata=\"URL\", scope=\"read write\"");
}

int main(void) {
    void (*const tests[])(Rig *rig) = {test_an_invite_works_once,
                                       test_browsers,
                                       test_an_account_is_its_members_alone,
                                       test_a_name_that_is_taken,
                                       test_a_session_by_the_provider,
                                       test_consent,
                                       test_a_grant_lasts_while_it_is_used,
                                       test_sign_ins_are_bounded,
                                       test_rules,
                                       test_google_vouches_for_what_it_hosts,
                                       test_one_bad_rule_closes_sign_in,
                                       test_changes_at_the_company,
                                       test_removal_outlasts_the_rules,
                                       test_routes};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Rig *rig = rig_open("{}");
        tests[i](rig);
        rig_close(rig);
    }
    return check_report();
}
