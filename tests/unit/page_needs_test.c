// What the web page relies on: safe repeats, a record's markup, and a list of the public cases.
#include "support/check.h"
#include "support/rig.h"

static Str listed(Rig *rig, const char *component) {
    return rig_ids(
        rig, json_get(rig_ask(rig, "list_analyses", "{'component':'%s'}", component), "records"));
}

static Str record_again(Rig *rig, const char *key) {
    return json_text_at(
        rig_ask(rig, "record_incident", "{'same_as':'A','idempotency_key':'%s'}", key),
        "ticket_id");
}

static void test_an_incident_is_recorded_once(Rig *rig) {
    rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'A','summary':'x','component':'db'}}");
    Str first = record_again(rig, "one");
    rig->now_ms += 86400e3;
    CHECK("a repeat, after midnight too", first.len && str_equal(record_again(rig, "one"), first));
    CHECK("it has its original's component",
          str_equal(listed(rig, "db"), str_format(&rig->arena, "%.*s A", STR_ARG(first))));
    CHECK("another key", !str_equal(record_again(rig, "two"), first));
}

static void test_a_corrected_component_moves(Rig *rig) {
    rig_import(rig,
               "{'ticket_id':'A','component':'db','custom_fields':{'components':['db','ui']}}");
    rig_ask(rig, "update_analysis", "{'ticket_id':'A','updates':{'component':'api'}}");
    CHECK_STR("from the old one", listed(rig, "db"), "");
    CHECK_STR("to the new one", listed(rig, "api"), "A");
    CHECK_STR("and keeps its other", listed(rig, "ui"), "A");
}

static void test_markup_is_the_sources(Rig *rig) {
    const char *const rows[][3] = {
        {"J-1", "{\"key\":\"J-1\",\"fields\":{\"summary\":\"s\",\"description\":\"d\"}}", "jira"},
        {"J-2",
         "{\"key\":\"J-2\",\"fields\":{\"summary\":\"s\",\"description\":{\"type\":\"doc\","
         "\"content\":[{\"type\":\"text\",\"text\":\"d\"}]}}}",
         ""},
        {"a/b#3", "{\"number\":3,\"title\":\"s\",\"html_url\":\"https://github.com/a/b/issues/3\"}",
         "markdown"},
        {"T-4", "{\"ticket_id\":\"T-4\",\"summary\":\"s\",\"description\":\"h1. d\"}", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rig_post(rig, STR("/import"), rig_convert(rig, str_from(rows[i][1]), 1000));
        Json record = rig_ask(rig, "get_analysis", "{'ticket_id':'%s','outcome':true}", rows[i][0]);
        CHECK_STR(rows[i][0], json_text_at(record, "summary"), "s");
        CHECK_STR(rows[i][0], json_text_at(json_get(record, "outcome"), "markup"), rows[i][2]);
    }
}

static void test_every_case_is_listed(Rig *rig) {
    rig->registry.export = STR("case_number,title,tags,created_at\n"
                               "APM-1,Old,loops,2090-01-01\nAPM-2,Untagged,,2091-01-01\n");
    Json all = rig_ask(rig, "search_cases", "{'query':'*','limit':50}");
    Json results = json_get(all, "results"), tags = json_get(all, "byTag");
    CHECK_STR("newest first", json_text_at(json_at(results, 0), "createdAt"), "2091-01-01");
    CHECK("with the bundled ones that the registry lacks",
          results.members.len > 2 && json_value_at(all, "total") == (double)results.members.len);
    CHECK("and their tags", tags.members.len > 1);
    for (size_t i = 0; i < tags.members.len; i++) {
        Json tagged = rig_ask(rig, "search_cases", "{'query':'*','tag':'%.*s'}",
                              STR_ARG(tags.members.items[i].key));
        CHECK("each tag's count", json_equal(json_get(tagged, "total"), json_at(tags, i)));
    }
}

int main(void) {
    void (*const tests[])(Rig *rig) = {test_an_incident_is_recorded_once,
                                       test_a_corrected_component_moves, test_markup_is_the_sources,
                                       test_every_case_is_listed};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Rig *rig = rig_open("{}");
        tests[i](rig);
        rig_close(rig);
    }
    return check_report();
}
