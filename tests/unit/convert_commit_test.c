// A commit that fixes something becomes a record, or the fix of the ticket that it names.
#include "ingest/tracker/remote.h"
#include "support/check.h"
#include "support/conversion.h"
#include "support/rig.h"

// clang-format off
#define COMMIT_WITH(more, message) \
    "{`git_commit`:`abc`,`email`:`a@example.com`,`authored_at`:`1700000000`,`committed_at`:`1700000000`," more "`message`:`" message "`}"
#define COMMIT(message) COMMIT_WITH("`remote`:`git@github.com:a/b.git`,", message)
#define FIX(message) {message, COMMIT(message), "[{`verdict`:`code_fix`,`_import`:{`only_names`:null}}]", NULL}
#define OTHER(message) {message, COMMIT_WITH("`files`:[`a.c`],", message), "[{`verdict`:null}]", NULL}
#define FIXES(message, ids) {message, COMMIT(message), "[{`_import`:{`fixes`:[" ids "]}}]", NULL}

static const Conversion commits[] = {
    {"the record", COMMIT_WITH("`remote`:`https://me:secret@github.com/a/b`,`files`:[`pool.c`],",
                               "Fix the leak\\n\\nCause: an early return\\n\\nSigned-off-by: Me <a@example.com>"),
     "[{`summary`:`Fix the leak`,`description`:`Cause: an early return`,`root_cause`:`an early return`,`files_changed`:[`pool.c`],"
     "`commit_hash`:`abc`,`pr_link`:`https://github.com/a/b/commit/abc`,`product`:`a/b`,`created_at`:1700000000}]", NULL},
    {"a revert", COMMIT("Revert the cache of OPS-1"), "[{`fix_type`:`revert`,`_import`:{`fixes`:[]}}]", NULL},
    {"a cherry-pick is one record", COMMIT("Fix the leak") COMMIT_WITH("", "Fix the leak"), "[{}]", NULL},
    {"only prose", COMMIT_WITH("`files`:[`README.md`],", "Fix the link"), "[]", NULL},
    {"a small change with its test", COMMIT_WITH("`files`:[`a.c`,`a_test.c`],", "Sort by id\\n\\nThe order was random."), "[{}]", NULL},
    {"a change that names a ticket", COMMIT("OPS-1: Add a retry"), "[{`_import`:{`fixes`:[`OPS-1`],`only_names`:null}}]", NULL},
    {"prose that names one", COMMIT_WITH("`files`:[`a.txt.md`],", "OPS-1: The pool leaked\\n\\nThis is a leak."), "[{`_import`:{`fixes`:[`OPS-1`]}}]", NULL},
    FIX("fix(api)!: keep the cursor"),
    FIX("net: avoid a second close"),
    FIX("Release the lock on error"),
    FIX("Add missing await"),
    FIX("Sort by id\\n\\nPages overlapped, so rows were silently lost."),
    FIX("Fix a typo that crashed the worker"),
    FIX("Bump the driver\\n\\nThe old one leaked sockets."),
    FIX("🐛 Respect the time zone (#212)"),
    FIX("🚑️ Raise the pool's size"),
    FIX(":bug: Allow a slash"),
    FIX("Create one session per worker\\n\\nCloses-Bug: #2045511"),
    FIX("解决运单号包含空格导致查询失败的问题"),
    OTHER("✅ Add missing tests"),
    OTHER("Create one session per worker\\n\\nRelated-Bug: #2045511"),
    OTHER("新增批量打印面单"),
    OTHER("feat: handle webhooks"),
    OTHER("Add an export to CSV"),
    OTHER("Add a prefix to fixtures"),
    OTHER("Fix typo"),
    OTHER("fix lint errors"),
    OTHER("Fix bug"),
    OTHER("fixup! Fix the leak"),
    OTHER("Bump lodash from 4.1 to 4.2"),
    OTHER("Merge pull request #3 from a/fix-leak"),
    OTHER("Use UTF-8 and SHA-256"),
    FIXES("Close the file\\n\\nFixes #12, #13 and c/d#4. See #9", "`a/b#12`,`a/b#13`,`c/d#4`"),
    FIXES("Close the file\\n\\nResolves: https://github.com/a/b/issues/7", "`a/b#7`"),
    FIXES("Fix the leak\\n\\nIt was introduced in OPS-2. This does not fix OPS-3.\\n\\nJira: OPS-4", "`OPS-4`"),
    FIXES("[OPS-5] Fix the leak (GH-6)", "`OPS-5`,`a/b#6`"),
};

static const struct {
    const char *address, *commit_url;
} remotes[] = {
    {"ssh://git@gitlab.example.com:2222/a/b/c.git", "https://gitlab.example.com/a/b/c/-/commit/abc"},
    {"https://user:p@ss/w@bitbucket.org/a/b.git/", "https://bitbucket.org/a/b/commits/abc"},
    {"git@github.com-work:a/b", "https://github.com/a/b/commit/abc"},
    {"git@ssh.dev.azure.com:v3/org/app/b", "https://dev.azure.com/org/app/_git/b/commit/abc"},
    {"/srv/git/b.git", ""},
    {"file:///srv/b", ""},
    {"", ""},
};
// clang-format on

static void import_commit(Rig *rig, const char *hash, const char *message) {
    Str item = str_format(
        &rig->arena, "{\"git_commit\":\"%s\",\"committed_at\":\"17000000%s\",\"message\":\"%s\"}",
        hash, hash, message);
    rig_post(rig, STR("/import"), rig_convert(rig, item, item.len));
}

static Str held(Rig *rig) {
    return json_get(rig_ask(rig, "get_kb_stats", "{}"), "total_records").text;
}

static bool is_fixed_by(Rig *rig, const char *ticket, const char *hash) {
    Json record = rig_ask(rig, "get_analysis", "{'ticket_id':'%s'}", ticket);
    return str_is(json_get(record, "commit_hash").text, hash);
}

static void test_tickets(void) {
    Rig *rig = rig_open("{}");
    rig_import(rig, "{'ticket_id':'OPS-1','summary':'Pump stalls'}");
    import_commit(rig, "10", "OPS-1 Add a gauge");
    CHECK("a change serves until a fix comes", is_fixed_by(rig, "OPS-1", "10"));
    import_commit(rig, "11", "Fix the valve of OPS-1");
    import_commit(rig, "12", "OPS-1 Add a log line");
    CHECK("a fix replaces a change, and stays", is_fixed_by(rig, "OPS-1", "11"));
    import_commit(rig, "13", "OPS-9 Add a dial");
    CHECK("each is a record too", str_is(held(rig), "5"));
    Json valve = json_get(rig_ask(rig, "search_similar", "{'query':'valve gauge'}"), "results");
    CHECK("which the ticket stands for",
          valve.members.len == 1 && str_is(json_text_at(json_at(valve, 0), "ticket_id"), "OPS-1"));
    CHECK("and which is no recurrence", !json_get(json_at(valve, 0), "group").type);

    import_commit(rig, "14", "Fix the gasket of OPS-2");
    rig_import(rig, "{'ticket_id':'OPS-2','summary':'Leaking gasket'}");
    import_commit(rig, "14", "Fix the gasket of OPS-2");
    CHECK("a later ticket gets its fix", is_fixed_by(rig, "OPS-2", "14"));
    Json hits = json_get(rig_ask(rig, "search_similar", "{'query':'gasket'}"), "results");
    CHECK("and they are one hit", hits.members.len == 1);
    rig_close(rig);
}

// With enough of them that the index is flushed in the same transaction.
static void test_earlier_records(void) {
    enum { CHANGES = 40 };
    Rig *rig = rig_open("{}");
    Buf earlier = {.arena = &rig->arena}, changes = earlier;
    for (int i = 0; i < CHANGES; i++) {
        buf_put(&earlier,
                str_format(&rig->arena,
                           "{'ticket_id':'git-m%d','commit_hash':'m','summary':'Merge gasket%d'}\n",
                           i, i));
        buf_put(&changes,
                str_format(&rig->arena,
                           "{'ticket_id':'git-c%d','commit_hash':'c','summary':'Fix gasket%d',"
                           "'_import':{'source':'tracker','fixes':[],'parts':['git-m%d']}}\n",
                           i, i, i));
    }
    buf_byte(&earlier, 0);
    buf_byte(&changes, 0);
    rig_import(rig, earlier.ptr);
    rig_import(rig, changes.ptr);
    CHECK("the records of a change's commits stay", str_is(held(rig), "80"));
    Json first = json_at(
        json_get(rig_ask(rig, "search_similar", "{'query':'merge gasket7'}"), "results"), 0);
    CHECK_STR("and the change stands for them", json_text_at(first, "ticket_id"), "git-c7");
    rig_close(rig);
}

static void test_cursor(void) {
    Rig *rig = rig_open("{}");
    Str route = STR("/cursor?name=git%3Aa");
    CHECK("starts empty", str_is(rig_post(rig, route, STR("")), "{\"positions\":[]}"));
    for (Str rest = STR("1 2 3 4 5 6 7 8 9 5"); rest.len;)
        rig_post(rig, route, str_cut(&rest, ' '));
    CHECK("keeps the latest positions, each once",
          str_is(rig_post(rig, route, STR("")),
                 "{\"positions\":[\"5\",\"9\",\"8\",\"7\",\"6\",\"4\",\"3\",\"2\"]}"));
    CHECK("keeps sources apart",
          str_is(rig_post(rig, STR("/cursor?name=b"), STR("")), "{\"positions\":[]}"));
    CHECK("refuses a space", str_contains(rig_post(rig, route, STR("a b")), STR("without spaces")));
    rig->rights = "read";
    CHECK("needs write rights", str_contains(rig_post(rig, route, STR("a")), STR("write rights")));
    rig_close(rig);
}

int main(void) {
    Arena arena = {0};
    check_conversions(commits, COUNT_OF(commits));
    for (size_t i = 0; i < COUNT_OF(remotes); i++) {
        Remote remote = remote_read(&arena, str_from(remotes[i].address));
        CHECK(remotes[i].address,
              str_is(remote_commit_url(&arena, remote, STR("abc")), remotes[i].commit_url));
    }
    test_tickets();
    test_earlier_records();
    test_cursor();
    arena_free(&arena);
    return check_report();
}
