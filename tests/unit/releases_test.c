// Which releases have a fix, and whether a later report is its return.
#include "support/check.h"
#include "support/rig.h"

static Rig *open_with(const char *lines) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig_import(rig, lines);
    return rig;
}

static Str inclusion(Rig *rig, const char *version) {
    Json reply = rig_ask(rig, "find_precedents", "{'description':'A-1','version':'%s'}", version);
    Json hit = json_at(json_get(reply, "results"), 0);
    if (!hit.type) return STR("no hit");
    JsonType type = json_get(hit, "in_your_version").type;
    return str_from(type == JSON_TRUE ? "yes" : type == JSON_FALSE ? "no" : "?");
}

static void test_fix_versions(void) {
    const struct {
        const char *name, *fixed_in, *version, *want;
    } rows[] = {
        {"the release itself", "'2.4.0'", "v2.4", "yes"},
        {"numbers are not text", "'1.9.0'", "1.10.0", "yes"},
        {"an earlier one", "'1.10.0'", "1.9.7", "no"},
        {"a tracker's words", "'Release 7.5.0'", "7.5.1.GA", "yes"},
        {"after a backport", "'2.0.0','1.4.3'", "1.4.9", "yes"},
        {"before a backport", "'2.0.0','1.4.3'", "1.4.2", "no"},
        {"before the fix on a later line", "'2.0.2','1.4.3'", "2.0.1", "no"},
        {"a line between two that have it", "'2.0.0','1.4.3'", "1.5.0", "?"},
        {"a line that follows the one it opened", "'2.0.1, 1.4.0'", "1.5.0", "yes"},
        {"after all of them", "'2.0.2','1.4.3'", "2.1.0", "yes"},
        {"a pre-release of the fix's release", "'2.0.0'", "2.0.0-rc.1", "?"},
        {"a pre-release of a later one", "'2.0.0'", "2.1.0b1", "yes"},
        {"an earlier pre-release", "'2.0.0-rc.10'", "2.0.0rc9", "no"},
        {"a beta precedes a candidate", "'2.0.0-RC1'", "2.0.0-beta.4", "no"},
        {"the release follows its candidate", "'2.0.0-rc1'", "2.0.0+build.5", "yes"},
        {"a major version alone", "'2.3.0'", "2", "?"},
        {"a range", "'2.3.0'", "2.x", "?"},
        {"a word", "'2.3.0'", "latest", "?"},
        {"a sprint", "'Sprint 12'", "13.0", "?"},
        {"a name that is the same", "'Sprint 12'", "sprint 12", "yes"},
        {"a year", "'2024.03'", "3.1", "?"},
        {"another product", "'7.5.0'", "iOS 12.1", "?"},
        {"the only product", "'log4j-2.17.0'", "2.16.0", "no"},
        {"one of two products", "'cli 5.0','sdk 7.1'", "6.0", "?"},
        {"a product that is named", "'cli 5.0','sdk 7.1'", "SDK 6.0", "no"},
        {"no fix version", "", "1.0", "?"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = open_with("");
        rig_ask(rig, "store_analysis",
                "{'data':{'ticket_id':'A-1','verdict':'code_fix','custom_fields':"
                "{'fixVersions':[%s]}}}",
                rows[i].fixed_in);
        CHECK_STR(rows[i].name, inclusion(rig, rows[i].version), rows[i].want);
        rig_close(rig);
    }
}

static Json first_group(Rig *rig) {
    return json_at(json_get(rig_ask(rig, "recurring_failures", "{'days':36500}"), "groups"), 0);
}

static Str history_of(Rig *rig) {
    Json group = first_group(rig);
    if (!group.type) return STR("no group");
    if (json_flag_at(group, "came_back")) return json_text_at(group, "came_back_date");
    return str_from(json_get(group, "fixed_date").type ? "held" : "unfixed");
}

#define FIRST(more)                                                                                \
    "{'ticket_id':'A-1','summary':'Belt slips at "                                                 \
    "night','created_at':1e9,'resolved_at':1.01e9," more "}\n"
#define FIXED_IN_2 FIRST("'verdict':'code_fix','custom_fields':{'fixVersions':['2.0.0']}")
#define AGAIN(id, at, more)                                                                        \
    "{'ticket_id':'" id "','summary':'Belt slips at night','created_at':" at "," more "}\n"
#define OUTSIDER "'custom_fields':{'reporter_standing':'outsider'}"

static void test_coming_back(void) {
    const struct {
        const char *name, *lines, *want;
    } rows[] = {
        {"a report from an older version", FIXED_IN_2 AGAIN("B", "1.1e9", "'version':'1.9'"),
         "held"},
        {"one from a version with the fix", FIXED_IN_2 AGAIN("B", "1.1e9", "'version':'1.9, 2.1'"),
         "2004-11-09"},
        {"the first such dates it",
         FIXED_IN_2 AGAIN("B", "1.1e9", "'version':'1.9'") AGAIN("C", "1.2e9", "'version':''"),
         "2008-01-10"},
        {"one older than the version that failed",
         FIRST("'verdict':'code_fix','version':'3.1'") AGAIN("B", "1.1e9", "'version':'3.0'"),
         "held"},
        {"an outsider's copy", FIXED_IN_2 AGAIN("B", "1.1e9", OUTSIDER), "held"},
        {"one that was closed as completed",
         FIXED_IN_2 AGAIN("B", "1.1e9", "'verdict':'code_fix'," OUTSIDER), "held"},
        {"one that the team fixed again",
         FIXED_IN_2 AGAIN("B", "1.1e9", "'fix_description':'Tighten the belt'," OUTSIDER),
         "2004-11-09"},
        {"a ticket that lacked information",
         FIRST("'verdict':'needs_info','root_cause':'Perhaps wear'")
             AGAIN("B", "1.1e9", "'version':''"),
         "unfixed"},
        {"one that will not be fixed",
         FIRST("'verdict':'wontfix','fix_description':'Live with it'")
             AGAIN("B", "1.1e9", "'version':''"),
         "unfixed"},
        {"a later fix counts instead",
         FIRST("'verdict':'wontfix','root_cause':'Wear'")
             AGAIN("B", "1.1e9", "'verdict':'code_fix','resolved_at':1.15e9")
                 AGAIN("C", "1.2e9", "'version':''"),
         "2008-01-10"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = open_with(rows[i].lines);
        CHECK_STR(rows[i].name, history_of(rig), rows[i].want);
        rig_close(rig);
    }
}

static void test_edits_keep_the_date(void) {
    const double day_ms = 86400e3;
    Rig *rig = open_with("");
    rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'A-1','summary':'Belt slips at night'}}");
    rig->now_ms += day_ms;
    rig_ask(rig, "update_analysis", "{'ticket_id':'A-1','updates':{'fix_description':'Oil it'}}");
    rig->now_ms += day_ms;
    rig_ask(rig, "record_incident", "{'same_as':'A-1'}");
    Str fixed = json_text_at(first_group(rig), "fixed_date");
    Str returned = history_of(rig);
    CHECK("it came back the day after", str_compare(fixed, returned) < 0 && returned.len == 10);
    for (size_t i = 0; i < 25; i++) {
        rig->now_ms += day_ms;
        rig_ask(rig, "update_analysis", "{'ticket_id':'A-1','updates':{'component':'c%zu'}}",
                i / 2);
    }
    rig_import(rig, "{'ticket_id':'A-1','priority':'High'}\n");
    rig_ask(rig, "delete_analysis", "{'ticket_id':'A-1'}");
    rig_ask(rig, "restore_analysis", "{'ticket_id':'A-1'}");
    CHECK("more edits than there are revisions leave the return",
          str_equal(history_of(rig), returned));
    CHECK("and the fix's date", str_equal(json_text_at(first_group(rig), "fixed_date"), fixed));
    rig_close(rig);
}

int main(void) {
    test_fix_versions();
    test_coming_back();
    test_edits_keep_the_date();
    return check_report();
}
