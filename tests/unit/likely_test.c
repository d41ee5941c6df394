// Records that seem to tell of one failure, though nobody has linked them.
#include "support/check.h"
#include "support/rig.h"

static void store(Rig *rig, const char *id, const char *summary, const char *more) {
    rig->now_ms += 1000;
    rig_ask(rig, "store_analysis",
            "{'data':{'ticket_id':'%s','summary':'%s','description':'Noted by %.*s'%s}}", id,
            summary, (int)(id[0] - 'A' + 3), "annabellemarie", more);
}

static Json likely(Rig *rig) {
    return json_get(rig_ask(rig, "recurring_failures", "{}"), "likely_groups");
}

static void test_pairs(void) {
    const struct {
        const char *name, *first, *second, *more, *want;
    } rows[] = {
        {"one title", "All services return 503", "All services returning 503", "", "A"},
        {"a word more", "Logs not shipped to the archive bucket",
         "Audit logs not shipped to the archive bucket", "", "A"},
        {"another status", "All services behind the gateway return 503",
         "All services behind the gateway return 404", "", ""},
        {"another platform", "Android: the picker crashes on launch",
         "Windows: the picker crashes on launch", "", ""},
        {"a title that says little", "App crashes", "App crashes", "", ""},
        {"planned work", "Update the release notes", "Update the release notes",
         ",'labels':['enhancement']", ""},
        {"a pair that is linked", "All services return 503", "All services return 503",
         ",'verdict':'duplicate','related_tickets':['A']", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_open("{}");
        store(rig, "A", rows[i].first, "");
        store(rig, "B", rows[i].second, rows[i].more);
        CHECK_STR(rows[i].name, rig_ids(rig, likely(rig)), rows[i].want);
        rig_close(rig);
    }
}

static void test_deciding(void) {
    Rig *rig = rig_open("{}");
    store(rig, "A", "All services return 503", "");
    rig->now_ms += 200 * 86400e3;
    store(rig, "B", "All services return 503", "");
    store(rig, "C", "All services return 503", "");
    Json reply = rig_ask(rig, "recurring_failures", "{}");
    Json group = json_at(json_get(reply, "likely_groups"), 0);
    CHECK("three make one group, which is marked",
          json_value_at(group, "count") == 3 && json_flag_at(group, "likely"));
    CHECK_STR("with its others", rig_ids(rig, json_get(group, "others")), "C B");
    CHECK("it counts as no recurrence", json_value_at(reply, "total") == 0);
    rig_ask(rig, "report_outcome", "{'ticket_id':'A','outcome':'not_the_same','description':'C'}");
    CHECK_STR("a person can turn one down", rig_ids(rig, likely(rig)), "B");
    rig_close(rig);
}

static void test_writes(void) {
    Rig *rig = rig_open("{}");
    rig_post(rig, STR("/import"), rig_records(rig, 0, 40));
    store(rig, "A", "Checkout hangs after the database failed over", "");
    store(rig, "B", "[iOS] the date picker crashes on launch", "");
    store(rig, "C", "iOS: the list view flickers on rotation", "");
    const struct {
        const char *name, *arguments, *want;
    } rows[] = {
        {"a repeat is offered its original",
         "{'summary':'Checkout hangs since the database failed over again'}", "A"},
        {"another failure is not", "{'summary':'Invoices lack their VAT number, unlike A'}", ""},
        {"nor one that is linked", "{'same_as':'A'}", ""},
        {"nor one under another label", "{'summary':'[Android] the date picker crashes on launch'}",
         ""},
        {"a label may be written either way",
         "{'summary':'[iOS] the list view flickers on rotation'}", "C"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json reply = rig_ask(rig, "record_incident", "%s", rows[i].arguments);
        CHECK_STR(rows[i].name, json_text_at(json_get(reply, "likely_same_as"), "ticket_id"),
                  rows[i].want);
    }
    Json stats = rig_ask(rig, "get_kb_stats", "{}");
    CHECK("that is no search", json_get(stats, "usage_by_week").members.len == 0);
    rig_close(rig);
}

int main(void) {
    test_pairs();
    test_deciding();
    test_writes();
    return check_report();
}
