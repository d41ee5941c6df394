// One failure, one hit: duplicates and copies through the tools.
#include "support/check.h"
#include "support/rig.h"

#define DAY 86400.0
#define NOW 1.8e9

static Rig *open_with(const char *lines) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig_import(rig, lines);
    return rig;
}

static Json hits(Rig *rig, const char *query, const char *more) {
    return json_get(rig_ask(rig, "search_similar", "{'query':'%s'%s}", query, more), "results");
}

// Each hit's id, with its group's count after a star.
static Str listed(Rig *rig, Json results) {
    Buf text = {.arena = &rig->arena};
    for (size_t i = 0; i < results.members.len; i++) {
        Json hit = json_at(results, i);
        buf_join(&text, " ", json_get(hit, "ticket_id").text);
        buf_join(
            &text, "*",
            json_get(json_get(hit, "group").type ? json_get(hit, "group") : hit, "count").text);
    }
    return buf_str(&text);
}

#define FIXED(id)                                                                                  \
    "{'ticket_id':'" id "','summary':'Gearbox " id                                                 \
    " seized','fix_description':'Oil it','created_at':1e9}\n"
#define DUPLICATE(id, summary, related)                                                            \
    "{'ticket_id':'" id "','summary':'" summary                                                    \
    "','verdict':'duplicate','related_tickets':[" related "],'created_at':1.1e9}\n"
#define WOBBLE(related) DUPLICATE("D", "Flywheel wobbles", related)
#define LINK(type, id) "'custom_fields':{'links':[{'type':'" type "','ticket_id':'" id "'}]}"
#define ALERT(id, more) "{'ticket_id':'" id "','summary':'Flywheel 7 is too hot'" more "}\n"

#define WITHDRAWN(id, title)                                                                       \
    "{'ticket_id':'" id "','summary':'" title "','description':'Describe the flywheel here'}\n"

static void test_links(void) {
    const struct {
        const char *name, *lines, *more, *want;
    } rows[] = {
        {"a duplicate folds into its original", FIXED("A") WOBBLE("'a'"), "", "A*2"},
        {"whichever came first", WOBBLE("'A'") FIXED("A"), "", "A*2"},
        {"a chain", FIXED("A") DUPLICATE("B", "Belt slips", "'A'") WOBBLE("'B'"), "", "A*3"},
        {"a cycle", DUPLICATE("B", "Belt slips", "'D'") WOBBLE("'B'"), "", "B*2"},
        {"a link to itself", WOBBLE("'D'"), "", "D"},
        {"a missing original still joins its duplicates",
         DUPLICATE("B", "Belt slips", "'X'") WOBBLE("'X'"), "", "B*2"},
        {"the first original that is there counts", FIXED("A") WOBBLE("'X','A'"), "", "A*2"},
        {"two originals are not merged", FIXED("A") FIXED("B") WOBBLE("'B','A'"), "", "B*2"},
        {"a merely related ticket is no original",
         FIXED("A") "{'ticket_id':'D','summary':'Flywheel','related_tickets':['A']}", "", "D"},
        {"a tracker's link needs no verdict",
         FIXED("A") "{'ticket_id':'D','summary':'Flywheel'," LINK("duplicates", "A") "}", "",
         "A*2"},
        {"another type of link folds nothing",
         FIXED("A") "{'ticket_id':'D','summary':'Flywheel'," LINK("blocks", "A") "}", "", "D"},
        {"a link that points the wrong way",
         "{'ticket_id':'A','summary':'Gearbox'," LINK("duplicates", "D") "}\n" WOBBLE("'A'"), "",
         "A*2"},
        {"the record with the fix is shown",
         "{'ticket_id':'A','summary':'Flywheel'}\n{'ticket_id':'D','verdict':'duplicate','related_"
         "tickets':['A'],'fix_description':'Oil it'}",
         "", "D*2"},
        {"collapse: false", FIXED("A") WOBBLE("'A'"), ",'collapse':false", "D"},
        {"a filter on the verdict", FIXED("A") WOBBLE("'A'"), ",'verdict':'duplicate'", "D"},
        {"an excluded member does not match", FIXED("A") WOBBLE("'A'"), ",'exclude':'d'", ""},
        {"an excluded original is not shown", FIXED("A") WOBBLE("'A'"), ",'exclude':['X','A']",
         "D"},
        {"a period holds for the record shown", FIXED("A") WOBBLE("'A'"), ",'after':'2003-01-01'",
         "D"},
        {"and hides what came later", FIXED("A") WOBBLE("'A'"), ",'before':1.1e9", ""},
        {"copies fold",
         ALERT("A", "") ALERT("B", "") ALERT("C", ",'root_cause':'No oil','component':'drive'"), "",
         "C*3"},
        {"but not with another cause",
         ALERT("A", ",'root_cause':'No oil'") ALERT("B", ",'root_cause':'Bad sensor'"), "", "A B"},
        {"nor in another component",
         ALERT("A", ",'component':'mill'") ALERT("B", ",'component':'pump'"), "", "A B"},
        {"nor with another error code",
         ALERT("A", ",'error_code':'17'") ALERT("B", ",'error_code':'18'"), "", "A B"},
        {"nor reports that were withdrawn, and keep only their template",
         WITHDRAWN("A", ".") WITHDRAWN("B", "."), "", "A B"},
        {"whatever marks their title is of", WITHDRAWN("A", "…") WITHDRAWN("B", "…"), "", "A B"},
        {"copies need no title", WITHDRAWN("A", "") WITHDRAWN("B", ""), "", "A*2"},
        {"copies do not join two originals",
         FIXED("A") FIXED("B") DUPLICATE("C", "Flywheel 1 is hot", "'A'")
             DUPLICATE("D", "Flywheel 2 is hot", "'B'"),
         "", "A*2 B*2"},
        {"copies follow one that is linked",
         FIXED("A") DUPLICATE("C", "Flywheel 1 is too hot", "'A'") ALERT("D", ""), "", "A*3"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = open_with(rows[i].lines);
        CHECK_STR(rows[i].name, listed(rig, hits(rig, "flywheel", rows[i].more)), rows[i].want);
        rig_close(rig);
    }
}

static void test_hit(void) {
    Rig *rig = open_with(FIXED("A-1") DUPLICATE("D-1", "Flywheel wobbles", "'A-1'"));
    Json hit = json_at(hits(rig, "flywheel", ""), 0);
    Json group = json_get(hit, "group");
    CHECK_STR("the original's fix is quoted",
              json_get(json_at(json_get(hit, "answer"), 0), "text").text, "Oil it");
    CHECK_STR("the first date", json_get(group, "first_seen").text, "2001-09-09");
    CHECK_STR("the last date", json_get(group, "last_seen").text, "2004-11-09");
    CHECK_STR("the member that matched", json_get(group, "matched").text, "D-1");
    Json named = json_at(hits(rig, "D-1", ""), 0);
    CHECK_STR("a named duplicate comes itself", json_get(named, "ticket_id").text, "D-1");
    CHECK_STR("with its original's id", json_get(named, "duplicate_of").text, "A-1");
    CHECK_STR("a named original comes once", listed(rig, hits(rig, "A-1", "")), "A-1*2");
    rig_ask(rig, "delete_analysis", "{'ticket_id':'A-1'}");
    CHECK_STR("a deleted original leaves its duplicate", listed(rig, hits(rig, "flywheel", "")),
              "D-1");
    rig_ask(rig, "restore_analysis", "{'ticket_id':'A-1'}");
    CHECK_STR("and a restored one takes it back", listed(rig, hits(rig, "flywheel", "")), "A-1*2");
    rig_close(rig);
}

static void test_fixed_in(void) {
    const struct {
        const char *name, *verdict, *custom, *want;
    } rows[] = {
        {"Jira's versions", "code_fix", "'fixVersions':['2.0','1.8.1']", "2.0, 1.8.1"},
        {"a sheet's column", "code_fix", "'Fix Version/s':'2.0'", "2.0"},
        {"no milestone", "code_fix", "'Target Milestone':'---'", ""},
        {"a ticket that was not fixed", "wontfix", "'milestone':'2.0'", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = open_with("");
        rig_ask(rig, "store_analysis",
                "{'data':{'ticket_id':'A-1','verdict':'%s','custom_fields':{%s}}}", rows[i].verdict,
                rows[i].custom);
        CHECK_STR(rows[i].name, json_get(json_at(hits(rig, "A-1", ""), 0), "fixed_in").text,
                  rows[i].want);
        rig_close(rig);
    }
}

static void test_many_copies(void) {
    Rig *rig = open_with(
        "{'ticket_id':'OTHER','summary':'Flywheel guard rattles when it is hot, mostly in the "
        "afternoon'}\n" ALERT(
            "ANALYSED", ",'fix_description':'Replace the bearing, and then oil it every week'"));
    rig->can_encode = true;
    for (size_t batch = 0; batch < 5; batch++) {
        Buf lines = {.arena = &rig->arena};
        for (size_t n = 60 * batch; n < 60 * batch + 60; n++) {
            buf_put(
                &lines,
                str_format(&rig->arena,
                           "{\"ticket_id\":\"C-%zu\",\"summary\":\"Flywheel %zu is too hot\"}\n", n,
                           n));
        }
        rig_post(rig, STR("/import"), buf_str(&lines));
    }
    rig_settle(rig);
    CHECK_STR("copies crowd out nothing", listed(rig, hits(rig, "flywheel hot", "")),
              "ANALYSED*301 OTHER");
    rig_close(rig);
}

static Json recurring(Rig *rig, const char *arguments) {
    return json_get(rig_ask(rig, "recurring_failures", "%s", arguments), "groups");
}

static void store_at(Rig *rig, const char *id, const char *summary, double days_ago,
                     const char *more) {
    rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'%s','summary':'%s','created_at':%.0f%s}}",
            id, summary, NOW - days_ago * DAY, more);
}

static void test_recurring(void) {
    Rig *rig = open_with("");
    store_at(rig, "OLD", "Belt slips at night", 200,
             ",'fix_description':'Tighten it','resolved_at':1783000000,'component':'belt'");
    store_at(rig, "OLD-2", "Belt slips at night", 150, "");
    store_at(rig, "ONCE", "Lamp flickers at dawn", 3, "");
    store_at(rig, "HOT-1", "Flywheel 1 is too hot", 30,
             ",'fix_description':'Oil it','resolved_at':1799990000");
    store_at(rig, "HOT-2", "Flywheel 2 is too hot", 20, "");
    store_at(rig, "HOT-3", "Flywheel 3 is too hot", 10, "");
    CHECK_STR("only what recurred in the period", listed(rig, recurring(rig, "{}")), "HOT-1*3");
    Json latest = json_get(json_at(recurring(rig, "{}"), 0), "latest");
    CHECK("its members are named, the newest first", latest.members.len == 3 &&
                                                         str_is(json_at(latest, 0).text, "HOT-3") &&
                                                         str_is(json_at(latest, 2).text, "HOT-1"));
    CHECK("what preceded the fix did not come back",
          json_get(json_at(recurring(rig, "{}"), 0), "came_back").type == JSON_FALSE);

    Json again = rig_ask(rig, "record_incident", "{'summary':'Conveyor squeals','same_as':'old'}");
    CHECK_STR("same_as names the original", json_get(again, "same_as").text, "OLD");
    CHECK_STR("the new wording finds it", listed(rig, hits(rig, "conveyor squeals", "")), "OLD*3");
    Json groups = recurring(rig, "{}");
    CHECK_STR("an older original counts, the most frequent first", listed(rig, groups),
              "HOT-1*3 OLD*2");
    CHECK("it came back after its fix",
          json_get(json_at(groups, 1), "came_back").type == JSON_TRUE);
    CHECK_STR("with its answer",
              json_get(json_at(json_get(json_at(groups, 1), "answer"), 0), "text").text,
              "Tighten it");
    Json timeline = json_get(json_at(groups, 1), "timeline");
    double members = 0;
    for (size_t i = 0; i < timeline.members.len; i++) members += json_value(json_at(timeline, i));
    CHECK("its timeline runs from its first record to its last, and holds them all",
          members == 3 && json_value(json_at(timeline, 0)) > 0 &&
              json_value(json_at(timeline, 23)) == 1);
    Str fixed = json_get(json_at(groups, 1), "fixed_date").text;
    CHECK("the return is dated, and follows the fix",
          fixed.len && str_compare(fixed, json_get(json_at(groups, 1), "came_back_date").text) < 0);
    CHECK("what did not come back has no such date",
          json_get(json_at(groups, 0), "came_back_date").type == JSON_ABSENT);
    CHECK_STR("a longer period; the latest wins a tie", listed(rig, recurring(rig, "{'days':365}")),
              "OLD*3 HOT-1*3");
    CHECK_STR("an earlier one", listed(rig, recurring(rig, "{'before':1790000000}")), "OLD*2");
    CHECK_STR("a filter keeps whole groups", listed(rig, recurring(rig, "{'component':'Belt'}")),
              "OLD*2");
    CHECK_STR("pages", listed(rig, recurring(rig, "{'offset':1,'limit':1}")), "OLD*2");
    rig->now_ms += 400 * DAY * 1000;
    CHECK("an old history says where it ends",
          str_contains(json_get(rig_ask(rig, "recurring_failures", "{}"), "message").text,
                       STR("2027-01-15")));
    rig_close(rig);
}

static void test_record_incident(void) {
    Rig *rig = open_with("");
    const char *incident = "{'summary':'Kiln cracked','root_cause':'Frost','fix_description':'Heat "
                           "it slowly','tags':['winter']}";
    Str first = json_get(rig_ask(rig, "record_incident", "%s", incident), "ticket_id").text;
    Str second = json_get(rig_ask(rig, "record_incident", "%s", incident), "ticket_id").text;
    CHECK("each gets an id of its own", str_starts_with(first, STR("incident-20270115-")) &&
                                            second.len == first.len && !str_equal(first, second));
    Json stored = rig_ask(rig, "get_analysis", "{'ticket_id':'%.*s'}", STR_ARG(first));
    CHECK_STR("it keeps any field", json_at(json_get(stored, "tags"), 0).text, "winter");
    const char *const refusals[][2] = {
        {"{}", "summary must"},
        {"{'summary':'x','same_as':'NOPE'}", "there is no NOPE"},
        {"{'summary':'x','ticket_id':'A-1'}", "store_analysis"},
        {"{'summary':'x','fix':'y'}", "fix_description"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        CHECK(refusals[i][0],
              str_contains(rig_ask(rig, "record_incident", "%s", refusals[i][0]).text,
                           str_from(refusals[i][1])));
    }
    CHECK_STR("a refusal stores nothing",
              json_get(rig_ask(rig, "get_kb_stats", "{}"), "total_records").text, "2");
    rig_close(rig);
}

static void test_before(void) {
    Rig *rig = open_with(FIXED("A") DUPLICATE("B", "Flywheel belt slips", "'A'"));
    rig_import(rig, "{'ticket_id':'L','summary':'Flywheel wobbles','verdict':'duplicate',"
                    "'related_tickets':['A'],'fix_description':'Balance it','created_at':1.3e9}");
    Json now = json_at(hits(rig, "flywheel wobbles", ""), 0);
    Json then = json_at(hits(rig, "flywheel wobbles", ",'before':1200000000"), 0);
    Json group = json_get(then, "group");
    CHECK_STR("a later member is not shown", json_get(then, "ticket_id").text, "A");
    CHECK_STR("or counted", json_get(group, "count").text, "2");
    CHECK_STR("or matched", json_get(group, "matched").text, "B");
    CHECK_STR("or dated", json_get(group, "last_seen").text, "2004-11-09");
    CHECK("or scored", json_value_at(then, "score") < json_value_at(now, "score"));
    rig_close(rig);
}

int main(void) {
    test_links();
    test_before();
    test_hit();
    test_fixed_in();
    test_many_copies();
    test_recurring();
    test_record_incident();
    return check_report();
}
