// Members and their tokens: who may manage them, what a token gives, and for how long.
#include <stdio.h>

#include "support/check.h"
#include "support/members_rig.h"

#define AT(value, path) members_at(rig, (value), (path))
#define RED(target, hash, body) members_post(rig, "red", (target), (hash), (body))
// A request of another admin, to a server with no token list.
#define AS(admin, action, hash)                                                                    \
    "'path':'/team/members/" action "','secret':{'sha256':'" hash                                  \
    "'},'caller':{'team':'red','rights':'admin','name':'" admin "'}"

static const double DAY_MS = 86400e3;

static void test_a_token_names_its_member(Rig *rig) {
    Json reply = RED("/add", "a1", "{'name':' Ána '}");
    CHECK_STR("the secret is shown once", AT(reply, "body.token"), "secret-a1");
    CHECK_STR("write is the default", members_who(rig, "a1"), "red Ána write");
    CHECK_STR("an unknown token", members_who(rig, "a2"), "nobody");
    CHECK_STR("no token", members_who(rig, ""), "nobody");
    Str list = AT(RED("", "", ""), "body");
    CHECK("no list has the secret",
          str_contains(list, STR("Ána")) && !str_contains(list, STR("secret")));
    CHECK_STR("a label is used once", AT(RED("/add", "a2", "{'name':'ána'}"), "status"), "409");
    RED("/add", "a2", "{'name':'áNA','label':'ci','rights':'read'}");
    CHECK_STR("a second token may give less", members_who(rig, "a2"), "red Ána read");
    CHECK_STR("but not more",
              AT(RED("/add", "a3", "{'name':'Ána','label':'x','rights':'admin'}"), "status"),
              "409");
}

static void test_rights_change_at_once(Rig *rig) {
    RED("/add", "a1", "{'name':'ana'}");
    RED("/set", "", "{'name':'ana','rights':'read'}");
    CHECK_STR("lowering lowers every token", members_who(rig, "a1"), "red ana read");
    RED("/set", "", "{'name':'ana','rights':'admin'}");
    CHECK_STR("raising leaves a token as it was made", members_who(rig, "a1"), "red ana write");
}

static void test_revoking(Rig *rig) {
    RED("/add", "a1", "{'name':'ana'}");
    RED("/add", "a2", "{'name':'ana','label':'ci'}");
    RED("/add", "a3456789abcdef", "{'name':'ana','label':'phone'}");
    members_operate(rig, "answer", AS("root", "add", "b1"), "{'name':'root'}");
    RED("/revoke", "", "{'name':'ana','credential':'ci'}");
    CHECK_STR("by label", members_who(rig, "a2"), "nobody");
    RED("/revoke", "", "{'name':'ana','credential':'a3456789abcd'}");
    CHECK_STR("by id", members_who(rig, "a3456789abcdef"), "nobody");
    CHECK_STR("another member's id is not found",
              AT(RED("/revoke", "", "{'name':'ana','credential':'b1'}"), "status"), "404");
    CHECK_STR("the rest work", members_who(rig, "a1"), "red ana write");
    CHECK_STR("removal", AT(RED("/revoke", "", "{'name':'ANA'}"), "body.revoked"), "1");
    CHECK_STR("a removed member", members_who(rig, "a1"), "nobody");
    RED("/add", "a4", "{'name':'ana','rights':'admin'}");
    CHECK_STR("they can be added again", members_who(rig, "a4"), "red ana admin");
    CHECK_STR("which brings no old token back", members_who(rig, "a1"), "nobody");
    CHECK("a token of the same name in the secret is pointed out",
          str_contains(AT(RED("/revoke", "", "{'name':'root'}"), "body.warning"), STR("still")));
    CHECK("and cannot be revoked here",
          str_contains(AT(RED("/revoke", "", "{'name':'root'}"), "body.error"), STR("upload")));
}

static void test_a_listed_name_is_taken(Rig *rig) {
    CHECK_STR("in any case", AT(RED("/add", "a1", "{'name':'ROOT'}"), "status"), "409");
    CHECK_STR("and no token is made", members_who(rig, "a1"), "nobody");
    CHECK_STR("but not by another team's", AT(RED("/add", "a1", "{'name':'boss'}"), "status"),
              "200");
}

static void test_what_an_admin_made_is_listed(Rig *rig) {
    members_operate(rig, "configure", "'variables':{'CASEBOOK_SIGN_IN':'invite'}", "");
    RED("/add", "e1", "{'name':'Eve','rights':'admin'}");
    RED("/add", "a1", "{'name':'ana'}");
    members_operate(rig, "answer", AS("Eve", "add", "a2"), "{'name':'ana','label':'spare'}");
    members_operate(rig, "answer", AS("Eve", "add", "x1"), "{'name':'gone','expires':'1h'}");
    members_operate(rig, "answer", AS("Eve", "invite", "link"), "{'name':'bot'}");
    members_operate(rig, "signIn", "'step':'join','sha256':'link','fresh':'b1'", "");
    rig->now_ms += DAY_MS;
    const Json replies[] = {RED("/set", "", "{'name':'eve','rights':'read'}"),
                            RED("/revoke", "", "{'name':'eve'}")};
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        CHECK("on lowering and on removing",
              str_contains(AT(replies[i], "body.warning"),
                           STR(": ana's token a2, bot's browser b1.")));
        CHECK_STR("as data too", AT(replies[i], "body.made_for_others.1.name"), "bot");
    }
    CHECK_STR("not for others", AT(RED("/revoke", "", "{'name':'ana'}"), "body.warning"), "absent");
}

static void test_teams_are_apart(Rig *rig) {
    RED("/add", "a1", "{'name':'ana'}");
    const char *const changes[][2] = {{"/revoke", "{'name':'ana'}"},
                                      {"/revoke", "{'name':'ana','credential':'a1'}"},
                                      {"/set", "{'name':'ana','rights':'read'}"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Json reply = members_post(rig, "blue", changes[i][0], "", changes[i][1]);
        CHECK_STR(changes[i][1], AT(reply, "status"), "404");
    }
    CHECK_STR("another team's list", AT(members_post(rig, "blue", "", "", ""), "body"),
              "{\"team\":\"blue\",\"sign_in\":\"off\",\"members\":[],\"next\":null,\"token_list\":{"
              "\"tokens\":[{\"id\":"
              "\"cd\",\"name\":\"boss\",\"rights\":\"admin\"}],\"other_teams\":1}}");
    members_post(rig, "blue", "/add", "b1", "{'name':'ana','rights':'read'}");
    CHECK_STR("a name is its team's own", members_who(rig, "b1"), "blue ana read");
    CHECK_STR("the first is untouched", members_who(rig, "a1"), "red ana write");
    rig->rights = "write";
    CHECK_STR("a writer may not list", AT(RED("", "", ""), "status"), "403");
    CHECK_STR("nor add", AT(RED("/add", "c1", "{'name':'cy'}"), "status"), "403");
    rig->rights = "";
    CHECK_STR("nor may nobody", AT(RED("/revoke", "", "{'name':'ana'}"), "status"), "401");
}

static void test_expiry(Rig *rig) {
    const char *const rows[][2] = {{"30min", "1800001800"},      {"1.5h", "1800005400"},
                                   {"2 d", "1800172800"},        {"1w", "1800604800"},
                                   {"2027-02-01", "1801440000"}, {"never", "null"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char body[80];
        (void)snprintf(body, sizeof body, "{'name':'m%zu','expires':'%s'}", i, rows[i][0]);
        Json reply = RED("/add", rows[i][0], body);
        CHECK_STR(rows[i][0], AT(reply, "body.member.credentials.0.expires_at"), rows[i][1]);
    }
    rig->now_ms += 2 * DAY_MS - 1000;
    CHECK_STR("in its last second", members_who(rig, "2 d"), "red m2 write");
    rig->now_ms += 1000;
    CHECK_STR("after it", members_who(rig, "2 d"), "nobody");
    CHECK_STR("listed as such", AT(RED("", "", ""), "body.members.2.credentials.0.expired"),
              "true");
    CHECK_STR("its label is free", AT(RED("/add", "new", "{'name':'m2'}"), "status"), "200");
}

static void test_bad_requests_change_nothing(Rig *rig) {
    const char *const rows[][3] = {
        {"/add", "{'name':'a','expire':'1d'}", "no argument \"expire\""},
        {"/add", "{'name':'a','team':'blue'}", "no argument \"team\""},
        {"/add", "{'name':'a','expires':'30'}", "expires must be"},
        {"/add", "{'name':'a','expires':'6m'}", "expires must be"},
        {"/add", "{'name':'a','expires':90}", "expires must be"},
        {"/add", "{'name':'a','expires':'-1d'}", "expires must be"},
        {"/add", "{'name':'a','expires':'1e300d'}", "expires must be"},
        {"/add", "{'name':'a','expires':'2020-01-01'}", "expires must be"},
        {"/add", "{'name':'a','expires':'2030-13-45'}", "expires must be"},
        {"/add", "{'name':'a','rights':'owner'}", "rights must be"},
        {"/add", "{'name':'a\\nb'}", "one line"},
        {"/add", "{'name':'a\\u202eb'}", "one line"},
        {"/add", "{'name':7}", "one line"},
        {"/add", "", "name is required"},
        {"/add", "[]", "one JSON object"},
        {"/add", "name=a", "one JSON object"},
        {"/set", "{'name':'ana'}", "rights is required"},
        {"/revoke", "{'name':'ana','credential':''}", "one line"},
    };
    RED("/add", "a1", "{'name':'ana'}");
    uint64_t before = sqlite_database_hash(&rig->sqlite);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json reply = RED(rows[i][0], "x", rows[i][1]);
        CHECK_STR(rows[i][1], AT(reply, "status"), "400");
        CHECK(rows[i][1], str_contains(AT(reply, "body.error"), str_from(rows[i][2])));
    }
    CHECK("nothing is stored", sqlite_database_hash(&rig->sqlite) == before);
}

static void test_last_use(Rig *rig) {
    const char *path = "body.members.0.credentials.0.last_used_at";
    RED("/add", "a1", "{'name':'ana'}");
    CHECK_STR("unused", AT(RED("", "", ""), path), "null");
    members_who(rig, "a1");
    rig->now_ms += 599e3;
    members_who(rig, "a1");
    CHECK_STR("a use soon after writes nothing", AT(RED("", "", ""), path), "1800000000");
    rig->now_ms += 1e3;
    members_who(rig, "a1");
    CHECK_STR("a later one does", AT(RED("", "", ""), path), "1800000600");
    rig->now_ms += DAY_MS;
    sqlite3_exec(rig->sqlite.sqlite, "PRAGMA query_only = 1", NULL, NULL, NULL);
    CHECK_STR("a token works when nothing can be written", members_who(rig, "a1"), "red ana write");
    CHECK_STR("a change does not", AT(RED("/add", "b1", "{'name':'bo'}"), "status"), "507");
}

static void test_a_failed_write_is_undone(Rig *rig) {
    RED("", "", "");
    uint64_t before = sqlite_database_hash(&rig->sqlite);
    size_t failing = 1;
    for (;; failing++) {
        rig->sqlite.failing_call = rig->sqlite.calls + failing;
        if (str_is(AT(RED("/add", "a1", "{'name':'ana'}"), "status"), "200")) break;
        CHECK("no half of it is left", sqlite_database_hash(&rig->sqlite) == before);
    }
    rig->sqlite.failing_call = 0;
    CHECK("the write met faults", failing > 1);
    sqlite3_exec(rig->sqlite.sqlite, "UPDATE directory SET version = 99", NULL, NULL, NULL);
    CHECK("a later release's tables are refused",
          str_contains(AT(members_operate(rig, "identify", "'sha256':'a1'", ""), "error"),
                       STR("upgrade")));
}

static int count_step(void *steps) {
    ++*(size_t *)steps;
    return 0;
}

static size_t steps_to_identify(Rig *rig, const char *hash) {
    size_t steps = 0;
    sqlite3_progress_handler(rig->sqlite.sqlite, 1, count_step, &steps);
    members_who(rig, hash);
    sqlite3_progress_handler(rig->sqlite.sqlite, 0, NULL, NULL);
    return steps;
}

static void test_ten_thousand_tokens(Rig *rig) {
    enum { TOKENS = 10000, EACH = 4 };
    size_t steps_among_few = 0;
    for (size_t i = 0; i < TOKENS; i++) {
        char hash[24], body[80];
        (void)snprintf(hash, sizeof hash, "h%zu", i);
        (void)snprintf(body, sizeof body, "{'name':'m+ %zu','label':'%zu'}", i / EACH, i);
        RED("/add", hash, body);
        if (i == 0) steps_among_few = steps_to_identify(rig, "h-wrong");
        arena_free(&rig->arena);
    }
    CHECK_STR("the last works", members_who(rig, "h9999"), "red m+ 2499 write");
    uint64_t before = sqlite_database_hash(&rig->sqlite);
    CHECK("a wrong one costs no more", steps_to_identify(rig, "h-wrong") <= steps_among_few);
    CHECK("and writes nothing", sqlite_database_hash(&rig->sqlite) == before);
    size_t listed = 0;
    for (Json next = json_word(""); next.type == JSON_STRING;) {
        char target[80];
        (void)snprintf(target, sizeof target, "?after=%.*s", STR_ARG(next.text));
        Json page = json_get(RED(target, "", ""), "body");
        listed += json_get(page, "members").members.len;
        next = json_get(page, "next");
    }
    CHECK("the pages hold each member once", listed == TOKENS / EACH);
}

static void test_only_reading_is_repeated(Rig *rig) {
    const char *const rows[][3] = {
        {"'path':'/mcp'", "{'method':'tools/list'}", "true"},
        {"'path':'/mcp'", "{'params':{'name':'search_similar'}}", "true"},
        {"'path':'/mcp'", "{'params':{'name':'store_analysis'}}", "false"},
        {"'path':'/mcp'", "[{'method':'ping'},{'params':{'name':'delete_analysis'}}]", "false"},
        {"'path':'/mcp'", "{", "false"},
        {"'path':'/export'", "", "true"},
        {"'path':'/import'", "", "false"},
        {"'path':'/team/members'", "", "true"},
        {"'path':'/team/members/add'", "", "false"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json head = members_operate(rig, "repeatable", rows[i][0], rows[i][1]);
        CHECK_STR(rows[i][*rows[i][1] ? 1 : 0], AT(head, "repeatable"), rows[i][2]);
    }
}

int main(void) {
    void (*const tests[])(Rig *rig) = {test_a_token_names_its_member,
                                       test_rights_change_at_once,
                                       test_revoking,
                                       test_a_listed_name_is_taken,
                                       test_what_an_admin_made_is_listed,
                                       test_teams_are_apart,
                                       test_expiry,
                                       test_bad_requests_change_nothing,
                                       test_last_use,
                                       test_a_failed_write_is_undone,
                                       test_ten_thousand_tokens,
                                       test_only_reading_is_repeated};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Rig *rig = rig_open("{}");
        tests[i](rig);
        rig_close(rig);
    }
    return check_report();
}
