// The filters of find_precedents, and the suspects among the changes to a trace's files.
#include "support/check.h"
#include "support/rig.h"

#define CHANGE(id, summary, files, written, landed, verdict)                                       \
    "{'ticket_id':'git-" id "','commit_hash':'abcdef0" id "','summary':'" summary                  \
    "','fix_description':'" summary "','files_changed':[" files "],'created_at':" written          \
    ",'updated_at':" landed ",'verdict':'" verdict "','_import':{'source':'tracker'}}\n"

static Rig *open_shop(void) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig_import(
        rig,
        CHANGE("1", "Fix a timeout in the pool", "'src/db/pool.py'", "1.6e9", "1.6e9", "code_fix")
            CHANGE("2", "Shrink the pool", "'src/db/pool.py'", "1.699e9", "1.701e9", "")
                CHANGE("3", "Fix a timeout of jobs", "'src/jobs/pool.py'", "1.702e9", "1.702e9",
                       "code_fix")
                    CHANGE("4", "Rename the views", "'src/web/views.py'", "1.703e9", "1.703e9", "")
                        CHANGE("5", "Round sums", "'src/main/java/shop/Ledger.java'", "1.704e9",
                               "1.704e9", "")
                            CHANGE("6", "Route by host", "'lib/router.js'", "1.705e9", "1.705e9",
                                   "") "{'ticket_id':'OPS-1','summary':'An agent hit a "
                                       "timeout','affected_file':'src\\\\dbx\\\\a.py',"
                                       "'component':'db','created_at':1.6e9}\n");
    return rig;
}

static void test_filters(Rig *rig) {
    const struct {
        const char *name, *filter, *want;
    } rows[] = {
        {"a file", "'file':'src/db/pool.py'", "git-1"},
        {"a folder is a whole name", "'file':'./src/db/'", "git-1"},
        {"the end of a path", "'file':'jobs/pool.py'", "git-3"},
        {"an absolute path", "'file':'C:\\\\work\\\\shop\\\\src\\\\jobs\\\\pool.py'", "git-3"},
        {"another folder's file of that name", "'file':'src/cache/pool.py'", ""},
        {"a ticket's affected file", "'file':'src/dbx'", "OPS-1"},
        {"a field, without the public cases", "'component':'DB'", "OPS-1"},
        {"a verdict is no case's tag", "'verdict':'hallucination'", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json reply =
            rig_ask(rig, "find_precedents", "{'description':'agent timeout',%s}", rows[i].filter);
        Json results = json_get(reply, "results");
        CHECK_STR(rows[i].name, rig_ids(rig, results), rows[i].want);
        CHECK(rows[i].name, results.type && results.members.len == (rows[i].want[0] != 0));
    }
    Json reply =
        rig_ask(rig, "find_precedents", "{'description':'timeout','file':'src/db/pol.py'}");
    CHECK("an unknown path is told, with the nearest",
          str_contains(json_text_at(reply, "message"), STR("values are: src/db/pool.py")));
}

#define PYTHON                                                                                     \
    "Traceback (most recent call last):\\n  File \\u0022/app/src/web/views.py\\u0022, line 3, in " \
    "buy\\n    get()\\n  File \\u0022/app/src/db/pool.py\\u0022, line 9, in get\\n    wait()\\n"   \
    "OSError: the pool is exhausted"

static void test_suspects(Rig *rig) {
    const struct {
        const char *name, *text, *period, *want;
    } rows[] = {
        {"the innermost frame's first, though written before", PYTHON, ",'after':1700000000",
         "git-2 git-4"},
        {"only with after", PYTHON, "", ""},
        {"only in the period", PYTHON, ",'after':1700000000,'before':1702000000", "git-2"},
        {"a class's package",
         "java.lang.ArithmeticException\\n\\tat shop.Ledger.add(Ledger.java:4)",
         ",'after':1700000000", "git-5"},
        {"a dependency's file is not ours",
         "TypeError: x\\n    at f (/app/node_modules/express/lib/router.js:1:2)",
         ",'after':1700000000", ""},
        {"a compiler's message", "lib/router.js:4:2: error: no host", ",'after':1700000000",
         "git-6"},
        {"a recent fix of that failure is its precedent", "git-3 at src/jobs/pool.py",
         ",'after':1700000000", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json reply =
            rig_ask(rig, "find_precedents", "{'description':'%s'%s}", rows[i].text, rows[i].period);
        Json suspects = json_get(reply, "suspects");
        CHECK(rows[i].name, json_get(reply, "match").type);
        CHECK_STR(rows[i].name, rig_ids(rig, suspects), rows[i].want);
        Str precedents = rig_ids(rig, json_get(reply, "results"));
        for (size_t at = 0; at < suspects.members.len; at++)
            CHECK(rows[i].name,
                  !str_contains(precedents, json_text_at(json_at(suspects, at), "ticket_id")));
    }
}

static void test_comments_come_last(Rig *rig) {
    rig_import(rig, "{'ticket_id':'git-7','commit_hash':'abcdef07','summary':'Reword',"
                    "'files_changed':['src/db/pool.py'],'created_at':1.706e9,'updated_at':1.706e9,"
                    "'custom_fields':{'git':{'comments_only':true}},"
                    "'_import':{'source':'tracker'}}\n");
    Json reply = rig_ask(rig, "find_precedents", "{'description':'%s','after':1700000000}", PYTHON);
    CHECK_STR("a change of comments is the last suspect", rig_ids(rig, json_get(reply, "suspects")),
              "git-2 git-4 git-7");
}

int main(void) {
    Rig *rig = open_shop();
    test_filters(rig);
    test_suspects(rig);
    test_comments_come_last(rig);
    rig_close(rig);
    return check_report();
}
