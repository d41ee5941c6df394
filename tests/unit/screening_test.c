// What each way of writing does with a secret.
#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

#define LEAK                                                                                       \
    "pwd="                                                                                         \
    "qzx7vkwj"
#define WARN "{\"CASEBOOK_SECRETS\":\"warn\"}"
#define LINE "{\"ticket_id\":\"A-1\",\"summary\":\"Pump " LEAK "\"}"

static bool holds_leak(Rig *rig) {
    return str_contains(rig_post(rig, STR("/export?history=1"), STR("")), STR(LEAK));
}

static void test_defaults(void) {
    const struct {
        const char *setting;
        bool stored;
    } rows[] = {
        {"{}", false},
        {WARN, true},
        {"{\"CASEBOOK_SECRETS\":\"Redact\"}", false},
        {"{\"CASEBOOK_SECRETS\":\"yes\"}", false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_open(rows[i].setting);
        Str report = rig_post(rig, STR("/import"), STR(LINE));
        CHECK(rows[i].setting, holds_leak(rig) == rows[i].stored);
        CHECK("the report names the kind", str_contains(report, STR("(password)")));
        report = rig_post(rig, STR("/import"), STR(LINE));
        CHECK("the same line again changes nothing", str_contains(report, STR("\"unchanged\":1")));
        rig_close(rig);
    }
}

static void test_restore(void) {
    Rig *rig = rig_open(WARN);
    rig_import(rig, LINE);
    rig_ask(rig, "update_analysis", "{'ticket_id':'A-1','updates':{'summary':'Pump'}}");
    rig->app.kb.secrets = SECRETS_REDACT;
    Json reply = rig_ask(rig, "restore_analysis", "{'ticket_id':'A-1'}");
    CHECK_STR("an old revision is redacted as it comes back",
              json_at(json_get(reply, "redacted"), 0).text, "password");
    rig_close(rig);
}

static void test_import_over_a_stored_secret(void) {
#define TICKET(status, description)                                                                \
    "{\"ticket_id\":\"A-1\",\"summary\":\"Pump " LEAK "\",\"description\":\"" description          \
    "\",\"custom_fields\":{\"log\":\"" LEAK "\",\"status\":\"" status "\"}}"
    Rig *rig = rig_open(WARN);
    rig_post(rig, STR("/import"), STR(TICKET("Open", "Stalls")));
    rig->app.kb.secrets = SECRETS_REDACT;
    Str report = rig_post(rig, STR("/import"), STR(TICKET("Open", "Stalls")));
    CHECK("the same ticket is unchanged", str_contains(report, STR("\"unchanged\":1")));
    rig_post(rig, STR("/import"), STR(TICKET("Done", "Try " LEAK)));
    Json record = rig_ask(rig, "get_analysis", "{'ticket_id':'A-1'}");
    Str shown = json_to_text(&rig->arena, record);
    CHECK("what is new is redacted", str_contains(shown, STR("Try pwd=[REDACTED:password]")));
    CHECK("a field that was stored stays", str_contains(shown, STR("Pump " LEAK)));
    CHECK("and so does a custom one", str_contains(shown, STR("\"log\":\"" LEAK)));
    rig_close(rig);
}

static void test_masking(void) {
    Rig *rig = rig_open(WARN);
    rig_import(rig, "{'ticket_id':'A-1','summary':'Pump stalls " LEAK "','created_at':100,"
                    "'root_cause':'It had:\\n- name: DB_PASSWORD\\n  value: qzx7vkwj',"
                    "'custom_fields':{'comments':[{'body':'Fixed by setting " LEAK "'}]}}\n"
                    "{'ticket_id':'A-2','summary':'Gasket leaks " LEAK "','created_at':200,"
                    "'custom_fields':{'links':[{'type':'duplicates','ticket_id':'A-1'}]}}");
    const struct {
        const char *tool, *arguments;
    } rows[] = {
        {"search_similar", "{'query':'pump stalls'}"},
        {"search_similar", "{'query':'gasket leaks " LEAK "'}"},
        {"search_similar", "{'query':'pump stalls','detail':'brief'}"},
        {"find_precedents", "{'description':'pump stalls'}"},
        {"recurring_failures", "{'before':'1970-01-02'}"},
        {"list_analyses", "{}"},
        {"get_analysis", "{'ticket_id':'A-1','masked':true}"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Str shown = json_to_text(&rig->arena, rig_ask(rig, rows[i].tool, "%s", rows[i].arguments));
        CHECK(rows[i].arguments, str_contains(shown, STR("Pump stalls pwd=" REDACTED_MARK)));
        CHECK(rows[i].arguments, !str_contains(shown, STR("qzx7vkwj")));
    }
    Str listed = rig_post(rig, STR("/mcp"),
                          STR("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"resources/list\"}"));
    CHECK("titles", str_contains(listed, STR("Pump")) && !str_contains(listed, STR(LEAK)));
    Json whole = rig_ask(rig, "get_analysis", "{'ticket_id':'A-1','outcome':true}");
    Str outcome = json_to_text(&rig->arena, json_get(whole, "outcome"));
    CHECK("an outcome",
          str_contains(outcome, STR(REDACTED_MARK)) && !str_contains(outcome, STR("qzx7")));
    CHECK_STR("the record stays whole", json_get(whole, "summary").text, "Pump stalls " LEAK);
    rig_close(rig);
}

static void test_slices(void) {
    Rig *rig = rig_open(WARN);
    rig_import(rig, LINE);
    rig_ask(rig, "update_analysis", "{'ticket_id':'A-1','updates':{'summary':'Pump'}}");
    for (size_t i = 0; i < 210; i++)
        rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'B-%zu','summary':'Valve " LEAK "'}}",
                i);
    CHECK("a bad cursor is refused",
          str_contains(rig_post(rig, STR("/redact?after=x"), STR("")), STR("must be")));
    CHECK("a slice ends",
          str_contains(rig_post(rig, STR("/redact"), STR("")), STR("\"next\":200,")));
    CHECK("before the last ticket", holds_leak(rig));
    CHECK("a second run finds the rest",
          str_contains(rig_post(rig, STR("/redact"), STR("")), STR("\"next\":null")));
    rig_settle(rig);
    CHECK("no revision has it", !holds_leak(rig));
    CHECK_STR("nor the index",
              json_get(rig_ask(rig, "search_similar", "{'query':'qzx7vkwj'}"), "match").text,
              "none");
    CHECK("every record stays",
          json_value(json_get(rig_ask(rig, "get_kb_stats", "{}"), "total_records")) == 211);
    rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'A-1','component':'pump'}}");
    rig_import(rig, "{'ticket_id':'A-1','description':'" LEAK "'}");
    CHECK("a mark in an earlier revision keeps it out", !holds_leak(rig));
    rig_close(rig);
}

static void test_facets(void) {
    Rig *rig = rig_open(WARN);
    rig_import(rig, "{'ticket_id':'A-1','summary':'Pump','component':'db " LEAK "'}");
    Str replies[] = {rig_call(rig, "get_kb_stats", "{}"),
                     rig_call(rig, "list_analyses", "{\"component\":\"db\"}")};
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        CHECK("a counted or suggested value is masked",
              str_contains(replies[i], STR("db pwd=")) && !str_contains(replies[i], STR(LEAK)));
    }
    rig_close(rig);
}

int main(void) {
    test_facets();
    test_defaults();
    test_restore();
    test_import_over_a_stored_secret();
    test_masking();
    test_slices();
    return check_report();
}
