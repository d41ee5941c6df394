// What a hit's answer owes to the rest of the knowledge base. Every ticket here is invented.
#include "base/buf.h"
#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

#define PULL "https://git.example/a/b/pull/9"

// As a tracker's export, so that the tracker owns each field.
static void import_issue(Rig *rig, size_t number, const char *comment, const char *more) {
    Str issue = str_format(
        &rig->arena,
        "{\"number\":%zu,\"url\":\"https://git.example/a/b/issues/%zu\",\"title\":\"Failure "
        "w%zux\","
        "\"body\":\"It fails.\",\"createdAt\":\"2024-03-01T10:00:00Z\",\"state\":\"CLOSED\","
        "\"stateReason\":\"COMPLETED\",\"closedAt\":\"2024-03-15T10:00:00Z\",\"comments\":[{"
        "\"author\":"
        "{\"login\":\"kim\"},\"createdAt\":\"2024-03-15T10:00:00Z\",\"body\":\"%s\"}]%s}\n",
        number, number, number, comment, more);
    rig_post(rig, STR("/import"), rig_convert(rig, issue, issue.len));
}

static Json first_hit(Rig *rig) {
    Json reply = rig_ask(rig, "search_similar", "{'query':'a/b#1','collapse':false}");
    Json hit = json_at(json_get(reply, "results"), 0);
    CHECK_STR("finds it", json_text_at(hit, "ticket_id"), "a/b#1");
    return hit;
}

static void test_routine_sentences(void) {
    const struct {
        const char *name, *comment;
        size_t tickets, passages;
    } rows[] = {
        {"a sentence on one ticket is its own", "Our support desk deals with such matters.", 1, 1},
        {"on many it is routine", "Our support desk deals with such matters.", 6, 0},
        {"a fix that recurs is not", "Fixed by draining the upload queue again.", 6, 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_open("{}");
        for (size_t number = 1; number <= rows[i].tickets; number++)
            import_issue(rig, number, rows[i].comment, "");
        CHECK(rows[i].name, json_get(first_hit(rig), "answer").members.len == rows[i].passages);
        rig_close(rig);
    }
}

static void test_cleared_link(void) {
    Rig *rig = rig_open("{}");
    import_issue(rig, 1, "Fixed in " PULL,
                 ",\"timelineItems\":{\"nodes\":[{\"closer\":{\"url\":\"" PULL
                 "\",\"mergeCommit\":{\"oid\":\"3e7e2513e7e2513e7e2513e7e2513e7e2513e7e2\"}}}]}");
    CHECK_STR("it is the fix", json_text_at(first_hit(rig), "pr_link"), PULL);
    CHECK_STR("and all that is known", json_text_at(first_hit(rig), "answer_note"),
              "Only a link is on record.");
    rig_ask(rig, "update_analysis", "{'ticket_id':'a/b#1','updates':{'pr_link':''}}");
    Json hit = first_hit(rig);
    CHECK_STR("once cleared it is no fix", json_text_at(hit, "fix_link"), "");
    CHECK_STR("and no answer", json_to_text(&rig->arena, json_get(hit, "answer")), "[]");
    rig_close(rig);
}

static void test_tried(void) {
    Rig *rig = rig_open("{}");
    import_issue(rig, 1, "I restarted the proxy, but it still hangs. Fixed by a larger buffer.",
                 "");
    CHECK_STR(
        "a failed step is listed", json_to_text(&rig->arena, json_get(first_hit(rig), "tried")),
        "[{\"text\":\"I restarted the proxy, but it still hangs.\",\"date\":\"2024-03-15\"}]");
    rig_close(rig);
}

static void test_brief_reply(void) {
    Rig *rig = rig_open("{}");
    for (size_t i = 0; i < 3; i++) {
        Buf text = {.arena = &rig->arena};
        for (size_t times = 0; times < 16; times++) buf_put(&text, STR("Raise the limit again. "));
        rig_ask(
            rig, "store_analysis",
            "{'data':{'ticket_id':'T-%zu','summary':'Uploads hang w%zux','root_cause':'%.*sToo.',"
            "'fix_description':'%.*s'}}",
            i, i, STR_ARG(buf_str(&text)), STR_ARG(buf_str(&text)));
    }
    Json reply = rig_ask(rig, "search_similar",
                         "{'query':'uploads hang','detail':'brief','collapse':false}");
    Json hits = json_get(reply, "results");
    CHECK("has three hits", hits.members.len == 3);
    CHECK("is short", json_to_text(&rig->arena, reply).len <= 2200);
    CHECK("keeps the first answer whole", json_get(json_at(hits, 0), "answer").members.len == 2);
    CHECK("marks a cut",
          json_flag_at(json_at(json_get(json_at(hits, 1), "answer"), 0), "truncated"));
    rig_close(rig);
}

int main(void) {
    test_brief_reply();
    test_routine_sentences();
    test_cleared_link();
    test_tried();
    return check_report();
}
