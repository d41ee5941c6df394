// Replaying duplicate links: what is asked, of which records, and what counts as found.
#include "base/json_parse.h"
#include "support/check.h"
#include "support/rig.h"

#define RECORD(id, summary, time)                                                                  \
    "{'ticket_id':'" id "','summary':'" summary "','created_at':" #time "e8}\n"
#define DUPLICATE(id, summary, time, original)                                                     \
    "{'ticket_id':'" id "','summary':'" summary "','created_at':" #time                            \
    "e8,'verdict':'duplicate','related_tickets':['" original "']}\n"
#define WOBBLES "Flywheel wobbles at speed"
#define WOBBLING "The flywheel is wobbling"
#define SEIZED "Gearbox seized"

static Rig *open_with(const char *lines) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig_import(rig, lines);
    return rig;
}

static Json evaluate(Rig *rig, Str query) {
    Str target = str_format(&rig->arena, "/evaluate?%.*s", STR_ARG(query));
    Json reply = {0};
    CHECK("the reply is JSON",
          json_parse(&rig->arena, rig_post(rig, target, STR("")), &reply, &(Str){0}) == STATUS_OK);
    return reply;
}

static Json replay_one(Rig *rig, Json key) {
    return evaluate(rig, str_format(&rig->arena, "key=%.*s", STR_ARG(key.text)));
}

// Each duplicate that was asked, with its original's rank; then each reason to leave some out.
static Str replayed(Rig *rig, Str query) {
    static const char *const reasons[] = {"original_missing", "unlinked"};
    Json plan = evaluate(rig, query);
    Json keys = json_get(plan, "keys");
    Buf text = {.arena = &rig->arena};
    for (size_t i = 0; i < keys.members.len; i++) {
        Json outcome = replay_one(rig, json_at(keys, i));
        buf_join(&text, " ", json_get(outcome, "ticket_id").text);
        buf_join(&text, ":", json_get(outcome, "rank").text);
        if (json_get(outcome, "undated").type) buf_put(&text, STR("?"));
    }
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (json_value(json_get(json_get(plan, "left_out"), reasons[i])) > 0)
            buf_join(&text, " ", str_from(reasons[i]));
    }
    return buf_str(&text);
}

static void test_links(void) {
    const struct {
        const char *name, *lines, *want;
    } rows[] = {
        {"an empty knowledge base", "", ""},
        {"the original is found", RECORD("A", WOBBLES, 10) DUPLICATE("D", WOBBLING, 11, "A"),
         "D:1"},
        {"a duplicate does not find itself",
         RECORD("A", SEIZED, 10) DUPLICATE("D", WOBBLES, 11, "A"), "D:0"},
        {"an earlier duplicate helps, and a later one does not",
         DUPLICATE("E", WOBBLING, 12, "A") RECORD("A", SEIZED, 10) DUPLICATE("D", WOBBLES, 11, "A"),
         "D:0 E:1"},
        {"a later record is no rival",
         RECORD("A", WOBBLING, 10) DUPLICATE("D", WOBBLES, 11, "A") RECORD("Z", WOBBLES "!", 12),
         "D:1"},
        {"an unlinked copy is a wrong hit, and the duplicate does not join it to the original",
         RECORD("A", SEIZED, 9) RECORD("C", WOBBLES " 7", 10) DUPLICATE("D", WOBBLES " 8", 11, "A"),
         "D:0"},
        {"the original may come second",
         RECORD("A", WOBBLING, 9) RECORD("C", WOBBLES " again", 10)
             DUPLICATE("D", WOBBLES, 11, "A"),
         "D:2"},
        {"the end of a chain counts",
         RECORD("A", WOBBLES, 10) DUPLICATE("B", SEIZED, 11, "A") DUPLICATE("D", WOBBLING, 12, "B"),
         "B:0 D:1"},
        {"a chain through a later record",
         RECORD("A", WOBBLES, 10) DUPLICATE("B", SEIZED, 13, "A") DUPLICATE("D", WOBBLING, 12, "B"),
         "D:1 B:0"},
        {"a cycle", DUPLICATE("A", WOBBLES, 10, "D") DUPLICATE("D", WOBBLING, 11, "A"), "D:1"},
        {"a missing original", DUPLICATE("D", WOBBLES, 11, "X"), "original_missing"},
        {"an earlier duplicate stands for a missing original",
         DUPLICATE("D", WOBBLES, 11, "X") DUPLICATE("E", WOBBLING, 12, "X"), "E:1"},
        {"a newer original is asked in its duplicate's place",
         RECORD("A", WOBBLES, 12) DUPLICATE("D", WOBBLING, 11, "A"), "A:1"},
        {"a duplicate with no link", "{'ticket_id':'D','verdict':'duplicate'}", "unlinked"},
        {"at one time the original is the earlier",
         DUPLICATE("D", WOBBLING, 10, "A") RECORD("A", WOBBLES, 10), "D:1"},
        {"records without dates are marked",
         "{'ticket_id':'D','summary':'" WOBBLING "','verdict':'duplicate','related_tickets':['A']}"
         "\n{'ticket_id':'A','summary':'" WOBBLES "'}",
         "D:1?"},
        {"the original's id is not searched for",
         RECORD("OPS-1", SEIZED, 10) DUPLICATE("D", "Wobbles, see ops-1", 11, "OPS-1"), "D:0"},
        {"nor is that of another relative",
         RECORD("OPS-1", SEIZED, 9) DUPLICATE("OPS-2", "Belt", 10, "OPS-1")
             DUPLICATE("D", "Wobbles, see OPS-2", 11, "OPS-1"),
         "OPS-2:0 D:0"},
        {"a duplicate with no text is not asked",
         RECORD("A", SEIZED, 10) DUPLICATE("D", "", 11, "A"), "D"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = open_with(rows[i].lines);
        CHECK_STR(rows[i].name, replayed(rig, STR("")), rows[i].want);
        rig_close(rig);
    }
}

#define THREE                                                                                      \
    RECORD("A", WOBBLES, 10) DUPLICATE("E", "Flywheel", 12, "A") DUPLICATE("D", WOBBLING, 11, "A")

static void test_parameters(void) {
    Rig *rig = open_with(THREE);
    CHECK("a limit keeps the latest", str_is(replayed(rig, STR("limit=1")), "E:1"));
    CHECK("a bad limit is refused", json_get(evaluate(rig, STR("limit=0")), "error").type);
    CHECK("a bad key is refused", json_get(evaluate(rig, STR("key=1.5")), "error").type);
    Json key = json_at(json_get(evaluate(rig, STR("")), "keys"), 0);
    rig_ask(rig, "delete_analysis", "{'ticket_id':'D'}");
    CHECK("a record that has gone is passed over", replay_one(rig, key).members.len == 0);
    rig->rights = "read";
    CHECK("read rights are enough", str_is(replayed(rig, STR("")), "E:1"));
    rig->rights = "";
    CHECK("it takes a token", json_get(evaluate(rig, STR("")), "error").type);
    rig_close(rig);
}

static void test_vectors(void) {
    Rig *rig = open_with(THREE);
    rig->can_encode = true;
    Json key = json_at(json_get(evaluate(rig, STR("")), "keys"), 0);
    CHECK("the query is embedded",
          str_is(json_get(replay_one(rig, key), "ranking").text, "semantic"));
    CHECK("no vector is stored", json_value(json_get(evaluate(rig, STR("")), "pending")) == 3);
    rig_settle(rig);
    CHECK("none is pending", json_value(json_get(evaluate(rig, STR("")), "pending")) == 0);
    CHECK("a later record's vector is not found", str_is(replayed(rig, STR("")), "D:1 E:1"));
    rig_close(rig);
}

static void test_reports(void) {
    Rig *rig = open_with(RECORD("A", WOBBLES, 1) RECORD("B", SEIZED, 2));
    rig_ask(rig, "record_incident", "{'same_as':'A','summary':'Rotor shudders badly'}");
    rig_ask(rig, "report_outcome",
            "{'ticket_id':'A','outcome':'worked','description':'Rotor shudders badly'}");
    rig_ask(rig, "report_outcome", "{'ticket_id':'A','outcome':'worked'}");
    rig_ask(rig, "report_outcome",
            "{'ticket_id':'B','outcome':'not_the_same','description':'" SEIZED " twice'}");
    CHECK("a report without a question is no label",
          json_get(evaluate(rig, STR("")), "reports").members.len == 2);
    Json taught = evaluate(rig, STR("key=1&report=1"));
    CHECK_STR("neither the report nor its incident helps the search", json_get(taught, "rank").text,
              "0");
    Json other = evaluate(rig, STR("key=2&report=1"));
    CHECK_STR("a label keeps its outcome", json_text_at(other, "outcome"), "not_the_same");
    CHECK_STR("and the search errs again", json_text_at(other, "first_hit"), "B");
    CHECK("one that is gone is passed over", evaluate(rig, STR("key=2&report=9")).members.len == 0);
    rig_close(rig);
}

int main(void) {
    test_reports();
    test_links();
    test_parameters();
    test_vectors();
    return check_report();
}
