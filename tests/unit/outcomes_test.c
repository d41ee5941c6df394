// Reported outcomes: what they change in later hits, and how they are kept.
#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

#define FAILOVER "Checkout hangs after the database failed over"
#define OTHER_WORDS "Basket spinner never stops since we promoted the standby"

static Rig *rig;

static Str text(Json value) { return json_to_text(&rig->arena, value); }

static void open_base(void) {
    if (rig) rig_close(rig);
    rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig_post(rig, STR("/import"), rig_records(rig, 0, 40));
    rig_ask(rig, "store_analysis",
            "{'data':{'ticket_id':'A','summary':'" FAILOVER "','root_cause':'Stale sockets',"
            "'fix_description':'Restart the pods'}}");
}

static Json search(const char *query) {
    return rig_ask(rig, "find_precedents", "{'description':'%s','detail':'brief'}", query);
}

static Json first_hit(const char *query) { return json_at(json_get(search(query), "results"), 0); }

static Str first_text(Json hit, const char *list) {
    return json_text_at(json_at(json_get(hit, list), 0), "text");
}

static bool is_strong_for(const char *query, const char *id) {
    Json reply = search(query);
    return str_is(json_text_at(reply, "match"), "strong") &&
           str_is(json_text_at(json_at(json_get(reply, "results"), 0), "ticket_id"), id);
}

static Json report(const char *id, const char *outcome, const char *more) {
    rig->now_ms += 1000;
    return rig_ask(rig, "report_outcome", "{'ticket_id':'%s','outcome':'%s'%s}", id, outcome, more);
}

static void work_daily(const char *id, int days) {
    for (; days > 0; days--, rig->now_ms += 86400e3) report(id, "worked", "");
}

static const char *recur(const char *more) {
    rig->now_ms += 1000;
    Json reply = rig_ask(rig, "record_incident", "{'same_as':'A'%s}", more);
    return str_format(&rig->arena, "%.*s", STR_ARG(json_text_at(reply, "ticket_id"))).ptr;
}

static void test_failed_fix(void) {
    open_base();
    Json reply = report("a", "did_not_work", ",'note':'It hung again'");
    CHECK_STR("the reply names the fix", json_text_at(reply, "fix"), "Restart the pods");
    Json hit = first_hit(FAILOVER);
    CHECK_STR(
        "it is tried", text(json_get(hit, "tried")),
        "[{\"text\":\"Restart the pods\",\"date\":\"2027-01-15\",\"why\":\"It hung again\"}]");
    CHECK_STR("and no answer", first_text(hit, "answer"), "Stale sockets");
    CHECK_STR("a retry changes nothing",
              json_text_at(report("A", "did_not_work", ",'note':'It hung again'"), "action"),
              "unchanged");
    rig_ask(rig, "update_analysis",
            "{'ticket_id':'A','updates':{'fix_description':'Lower the TTL'}}");
    report("A", "worked", "");
    hit = first_hit(FAILOVER);
    CHECK_STR("a rewritten fix starts afresh", text(json_get(hit, "outcomes")),
              "{\"worked\":1,\"did_not_work\":0}");
    CHECK_STR("beside the one that failed", first_text(hit, "tried"), "Restart the pods");
    report("A", "did_not_work", ",'note':'It hung again','undo':true");
    CHECK("it can be undone after later changes", !json_get(first_hit(FAILOVER), "tried").type);
}

static void test_proven_fix(void) {
    open_base();
    work_daily("A", 103);
    report("A", "did_not_work", ",'note':'one'");
    Json hit = first_hit(FAILOVER);
    CHECK_STR("one failure buries no proven fix", first_text(hit, "answer"), "Restart the pods");
    CHECK_STR("a full list loses no count", text(json_get(hit, "outcomes")),
              "{\"worked\":103,\"did_not_work\":1}");
    Json first = rig_ask(rig, "get_analysis", "{'ticket_id':'A','revision':1}");
    CHECK_STR("reports push out no edit", json_text_at(first, "summary"), FAILOVER);
    const char *later = recur(",'fix_description':'Set reconnectOnError'");
    Json answer = json_get(first_hit(FAILOVER), "answer");
    CHECK_STR("nor does an untried fix displace it", json_text_at(json_at(answer, 0), "text"),
              "Restart the pods");
    CHECK("though that is offered", str_contains(text(answer), STR("reconnectOnError")));
    report(later, "worked", "");
    CHECK_STR("until it has worked", first_text(first_hit(FAILOVER), "answer"),
              "Set reconnectOnError");
    open_base();
    work_daily("A", 9);
    report("A", "did_not_work", ",'note':'one'");
    report("A", "did_not_work", ",'note':'two'");
    report("A", "did_not_work", ",'note':'three'");
    CHECK_STR("three failures running do", first_text(first_hit(FAILOVER), "answer"),
              "Stale sockets");
}

static void test_later_fix(void) {
    const struct {
        const char *name, *later, *leads, *tried;
    } rows[] = {
        {"a later fix leads", "Restarting did not work. Set reconnectOnError", "reconnectOnError",
         "Restart the pods"},
        {"the same one again is no other", "Restarted the pods again", "Restart the pods", ""},
        {"nor is a pointer", "Same fix as last time", "Restart the pods", ""},
        {"nor a closing note", "Closed as a duplicate. It ran after the deploy", "Restart the pods",
         ""},
        {"nor a recurrence without one", "", "Restart the pods", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        open_base();
        recur(str_format(&rig->arena, ",'fix_description':'%s'", rows[i].later).ptr);
        Json hit = first_hit(FAILOVER);
        CHECK(rows[i].name, str_contains(first_text(hit, "answer"), str_from(rows[i].leads)));
        CHECK(rows[i].name, str_contains(text(json_get(hit, "tried")), str_from(rows[i].tried)) &&
                                !rows[i].tried[0] == !json_get(hit, "tried").type);
        CHECK(rows[i].name, str_contains(text(json_get(hit, "answer")), STR("Stale sockets")));
    }
    CHECK_STR("a report on a bare recurrence reaches the fix",
              json_text_at(report(recur(""), "did_not_work", ""), "ticket_id"), "A");
    recur(",'fix_description':'Restart the pods'");
    CHECK_STR("a copy does not revive it", first_text(first_hit(FAILOVER), "answer"),
              "Stale sockets");
}

static void test_questions(void) {
    open_base();
    CHECK("other words find nothing at first", !is_strong_for(OTHER_WORDS, "A"));
    report("A", "worked", ",'description':'" OTHER_WORDS "'");
    rig_settle(rig);
    CHECK("worked teaches them", is_strong_for(OTHER_WORDS " today", "A"));
    CHECK_STR("and half of them",
              json_text_at(first_hit("basket spinner never stops"), "ticket_id"), "A");
    rig_ask(rig, "restore_analysis", "{'ticket_id':'A'}");
    CHECK("restore_analysis undoes it", !is_strong_for(OTHER_WORDS, "A"));

    const char *asked = "Checkout hangs after the cache failed over at 10:31";
    CHECK("not_the_same needs the question",
          str_contains(
              rig_call(rig, "report_outcome", "{\"ticket_id\":\"A\",\"outcome\":\"not_the_same\"}"),
              STR("needs the description")));
    const char *twin = recur("");
    Json reply =
        report("A", "not_the_same", str_format(&rig->arena, ",'description':'%s'", asked).ptr);
    CHECK("a true group stays", !json_get(reply, "split").type);
    CHECK("it is not strong again", !is_strong_for(asked, "A") && !is_strong_for(asked, twin));
    CHECK("the hit says why", str_contains(json_text_at(first_hit(asked), "reason"),
                                           STR("reported as another failure")));
    CHECK("nor for a near copy",
          !is_strong_for("checkout hangs after cache failed over at 17:02", "A"));
    CHECK("its own failure still is", is_strong_for(FAILOVER, "A"));
}

static void test_false_groups(void) {
    open_base();
    const char *stray = recur(",'summary':'Invoices lack their VAT number'");
    recur("");
    const char *asked = ",'description':'invoice is missing the VAT number'";
    Json reply = report("A", "not_the_same", asked);
    CHECK_STR("the false member leaves", json_text(json_at(json_get(reply, "split"), 0)), stray);
    Json hit = first_hit("invoice is missing the VAT number");
    CHECK_STR("and stands for itself", json_text_at(hit, "ticket_id"), stray);
    CHECK("alone", !json_get(hit, "group").type && !json_get(hit, "duplicate_of").type);
    CHECK("the rest stay", json_value_at(json_get(first_hit(FAILOVER), "group"), "count") == 2);
    report("A", "not_the_same", str_format(&rig->arena, "%s,'undo':true", asked).ptr);
    CHECK("undo joins it again",
          json_value_at(json_get(first_hit(FAILOVER), "group"), "count") == 3);
    report(stray, "not_the_same", ",'description':'" FAILOVER "'");
    CHECK("a duplicate can be reported too",
          json_value_at(json_get(first_hit(FAILOVER), "group"), "count") == 2);

    rig_import(rig, "{'ticket_id':'J-1','summary':'Nightly export job 12 "
                    "crashed','fix_description':'Add disk'}\n"
                    "{'ticket_id':'J-2','summary':'Nightly export job 57 crashed'}");
    CHECK("copies are one group",
          json_get(first_hit("Nightly export job 57 crashed"), "group").type);
    report("J-1", "not_the_same", ",'description':'Nightly export job 57 crashed'");
    CHECK_STR("until they are split",
              json_text_at(first_hit("Nightly export job 57 crashed"), "ticket_id"), "J-2");
}

static void test_keeping(void) {
    open_base();
    rig->rights = "read";
    CHECK("it needs write rights",
          str_contains(
              rig_call(rig, "report_outcome", "{\"ticket_id\":\"A\",\"outcome\":\"worked\"}"),
              STR("write rights")));
    rig->rights = "admin";
    CHECK("and a record", json_get(report("nope", "worked", ""), "error").type);
    report("A", "did_not_work",
           str_format(&rig->arena, ",'note':'zebra postgres://app:%s@db/x'",
                      "hunter2"
                      "Xq91zz")
               .ptr);
    Str backup = rig_post(rig, STR("/export?history=1"), STR(""));
    CHECK("it is redacted",
          str_contains(backup, STR("zebra")) && !str_contains(backup, STR("Xq91zz")));
    Json forged = rig_ask(rig, "update_analysis",
                          "{'ticket_id':'A','updates':{'custom_fields':{'reported_outcomes':"
                          "[{'outcome':'worked','by':'boss','fix':'Restart the pods'}]}}}");
    CHECK("no edit writes one",
          json_get(forged, "warnings").type && json_get(first_hit(FAILOVER), "tried").type);
    rig_ask(rig, "delete_analysis", "{'ticket_id':'A','purge':true}");
    CHECK("a purge reaches it",
          !str_contains(rig_post(rig, STR("/export?history=1"), STR("")), STR("zebra")));
    Rig *old = rig;
    rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    str_cut(&backup, '\n');
    rig_post(rig, STR("/import"), backup);
    CHECK_STR("a backup has it", first_text(first_hit(FAILOVER), "tried"), "Restart the pods");
    rig_close(old);
}

static void test_usage(void) {
    open_base();
    search(FAILOVER);
    search("zzqx");
    rig_ask(rig, "search_similar", "{'query':'checkout','offset':3}");
    report("A", "worked", "");
    report("A", "did_not_work", "");
    report("A", "did_not_work", ",'undo':true");
    const char *week =
        "[{\"week\":\"2027-01-11\",\"searches\":2,\"none\":1,\"weak\":0,\"strong\":1,"
        "\"worked\":1,\"did_not_work\":0,\"not_the_same\":0}]";
    CHECK_STR("unsaved searches count",
              text(json_get(rig_ask(rig, "get_kb_stats", "{}"), "usage_by_week")), week);
    Str save = STR("{\"op\":\"saveUsage\",\"tenant\":1,\"now\":1.8e12}");
    rig_operate(rig, save, STR(""));
    rig_operate(rig, save, STR(""));
    rig->now_ms += 14 * 86400e3;
    CHECK_STR("and once saved, in their week",
              text(json_get(rig_ask(rig, "get_kb_stats", "{}"), "usage_by_week")), week);
}

static void test_unanswered(void) {
    open_base();
    recur("");
    rig_import(rig, "{'ticket_id':'C-1','summary':'Publish the release "
                    "notes','custom_fields':{'issuetype':'Task'}}\n"
                    "{'ticket_id':'C-2','summary':'Publish the release "
                    "notes','custom_fields':{'issuetype':'Task'}}");
    Json stats = rig_ask(rig, "get_kb_stats", "{}");
    CHECK_STR("a fix is an answer, and a chore needs none",
              rig_ids(rig, json_get(stats, "unanswered_failures")), "");
    report("A", "did_not_work", "");
    stats = rig_ask(rig, "get_kb_stats", "{}");
    CHECK_STR("a fix that failed is none", rig_ids(rig, json_get(stats, "unanswered_failures")),
              "A");
}

int main(void) {
    test_unanswered();
    test_failed_fix();
    test_proven_fix();
    test_later_fix();
    test_questions();
    test_false_groups();
    test_keeping();
    test_usage();
    rig_close(rig);
    return check_report();
}
