// Whether two logs tell of one failure.
#include <stdio.h>

#include "base/buf.h"
#include "search/query/analysis.h"
#include "search/text/pasted.h"
#include "search/trace/signature.h"
#include "search/trace/slices.h"
#include "support/check.h"

static SignatureMatch compare(Arena *arena, Str query, Str record) {
    Analysis analysis;
    CHECK("the query is read", analysis_of(arena, query, &analysis) == STATUS_OK);
    TraceProfiles stored =
        profiles_and_traces(arena, &(TraceSources){.title = record}, &(Traces){0});
    SignatureTally tally = {0};
    bool compared = false;
    for (size_t i = 0; i < analysis.traces.len; i++) {
        const TraceProfile *asked = &analysis.traces.items[i];
        for (size_t j = 0; j < stored.len; j++) {
            if (!signature_is_comparable(asked, &stored.items[j])) continue;
            signature_tally(&tally, asked, signature_compare(asked, &stored.items[j]));
            compared = true;
        }
    }
    return compared ? tally.match : SIGNATURE_UNDECIDED;
}

static const struct {
    const char *name, *before, *prefix, *after;
} runners[] = {
    {"bare", "", "", ""},
    {"in a ticket", "It is red again, as you can see:\n```\n", "",
     "```\nCould someone look at it?"},
    {"GitHub Actions", "2026-09-11T09:14:10.1234567Z ##[endgroup]\n",
     "2026-09-11T09:14:11.1234567Z ",
     "2026-09-11T09:14:12.1234567Z ##[error]Process completed with exit code 1."},
    {"gh", "", "test (linux)\tRun the tests\t2026-09-11T09:14:11.1234567Z ", ""},
    {"GitLab", "section_start:1789:step_script\r\x1B[0K$ make\n",
     "2026-09-11T09:14:11.123456Z 01O ", "ERROR: Job failed: exit code 1"},
    {"Jenkins", "[Pipeline] sh\n", "[2026-09-11T09:14:11.123Z] ",
     "ERROR: script returned exit code 1"},
    {"Jenkins' console", "", "09:14:11  ", "Finished: FAILURE"},
    {"Docker", "#8 [3/4] RUN make\n", "#8 12.41 ",
     "#8 ERROR: process \"/bin/sh -c make\" did not complete successfully: exit code: 2"},
};

static Str under_runner(Arena *arena, size_t runner, Str log) {
    Buf text = {.arena = arena};
    buf_put(&text, str_from(runners[runner].before));
    while (log.len) {
        buf_put(&text, str_from(runners[runner].prefix));
        buf_put(&text, str_cut(&log, '\n'));
        buf_byte(&text, '\n');
    }
    buf_put(&text, str_from(runners[runner].after));
    return buf_str(&text);
}

// Each run opens with its name.
static StrList read_runs(Arena *arena, Str tool) {
    static char bytes[1 << 16];
    char path[100];
    (void)snprintf(path, sizeof path, "tests/fixtures/logs/%.*s.log", STR_ARG(tool));
    StrList runs = {0};
    FILE *file = fopen(path, "rb");
    if (!file) return runs;
    Str rest = {bytes, fread(bytes, 1, sizeof bytes, file)};
    (void)fclose(file);
    while ((rest = after_text(rest, STR("@@@ "))).len)
        VEC_PUSH(arena, &runs, before_text(rest, STR("@@@ ")));
    return runs;
}

static int failure_of(Str run) { return run.ptr[0] == 'm' ? 'a' : run.ptr[0]; }

static void test_tool(Str tool) {
    Arena arena = {0};
    StrList runs = read_runs(&arena, tool);
    CHECK("the fixture has runs", runs.len >= 3);
    for (size_t i = 0; i < runs.len * runs.len; i++) {
        Str query = runs.items[i / runs.len];
        Str record = runs.items[i % runs.len];
        bool is_same = failure_of(query) == failure_of(record);
        size_t runner = i % COUNT_OF(runners);
        char name[100];
        (void)snprintf(name, sizeof name, "%.*s %.2s (%s) and %.2s", STR_ARG(tool), query.ptr,
                       runners[runner].name, record.ptr);
        SignatureMatch match =
            compare(&arena, under_runner(&arena, runner, str_skip(query, 3)),
                    under_runner(&arena, i / 3 % COUNT_OF(runners), str_skip(record, 3)));
        CHECK(name, match == (is_same ? SIGNATURE_SAME : SIGNATURE_DIFFERENT));
    }
    arena_free(&arena);
}

#define PYTEST(test, error) "____ " test " ____\nE   " error "\n"
#define STEP(output)                                                                               \
    "09:14:10 ##[endgroup]\n" output "\n##[error]Process completed with exit code 1."
#define GRADLE(cause) "* What went wrong:\nExecution failed for task ':a'.\n> " cause "\n\n* Try:"
#define OWN_FRAMES                                                                                 \
    "\nat a.Pool.take(Pool.java:1)\nat a.Db.open(Db.java:2)\nat a.Cart.load(Cart.java:3)"

static void test_pairs(Arena *arena) {
    const struct {
        const char *name, *query, *record;
        SignatureMatch want;
    } rows[] = {
        {"pytest's summary alone", PYTEST("test_a", "assert 200 == 409"),
         "FAILED t/test_x.py::test_a - assert 200 == 409", SIGNATURE_SAME},
        {"a summary that is cut", PYTEST("Cart.test_a[1]", "OSError: disk is full"),
         "FAILED t/test_x.py::Cart::test_a[2] - OSError: dis...", SIGNATURE_SAME},
        {"a namesake in another file", PYTEST("test_a", "assert x") "FAILED t/test_y.py::test_a",
         "FAILED t/test_x.py::test_a - assert x", SIGNATURE_DIFFERENT},
        {"another value", PYTEST("test_a", "assert 500 == 409"),
         PYTEST("test_a", "assert 200 == 409"), SIGNATURE_DIFFERENT},
        {"ids, folders and durations",
         PYTEST("test_a", "OSError: order 17 not in /tmp/kqzvw/a.db after 1.5s <A at 0x7f3a10>"),
         PYTEST("test_a", "OSError: order 23 not in /tmp/bnmao/a.db after 12s <A at 0x7e0bc8>"),
         SIGNATURE_SAME},
        {"Maven's summary alone",
         "[ERROR] a.CartTest.adds -- Time elapsed: 0.1 s <<< ERROR!\n"
         "java.lang.NumberFormatException: For input string: \"EUR\"",
         "[ERROR]   CartTest.adds:12 » NumberFormat For input string: \"EUR\"", SIGNATURE_SAME},
        {"an inherited test of JUnit 4",
         "[ERROR] adds[0](a.CartTest)  Time elapsed: 0.1 s  <<< "
         "FAILURE!\njava.lang.AssertionError: no rows",
         "[ERROR]   CartTest>BaseTest.adds:12->check:40 no rows", SIGNATURE_SAME},
        {"that test in another class",
         "adds(a.BagTest)  Time elapsed: 0.1 sec  <<< FAILURE!\njava.lang.AssertionError: no rows",
         "[ERROR]   CartTest>BaseTest.adds:12->check:40 no rows", SIGNATURE_DIFFERENT},
        {"a person's words above the output",
         "The deploy failed today\n"
         "09:14:11 upload failed: the key has expired\n09:14:12 ERROR: script returned exit code 1",
         "Error on main\n"
         "09:14:11 upload failed: the key has expired\n09:14:12 ERROR: script returned exit code 1",
         SIGNATURE_SAME},
        {"a test's name alone", "--- FAIL: TestA (0.1s)\n  a_test.go:4: no rows",
         "--- FAIL: TestA (0.2s)", SIGNATURE_UNDECIDED},
        {"another test's name alone", "--- FAIL: TestA (0.1s)\n  a_test.go:4: no rows",
         "--- FAIL: TestB (0.2s)", SIGNATURE_DIFFERENT},
        {"two tests that fail in the same code",
         "ATest > a() FAILED\njava.io.IOException: closed" OWN_FRAMES,
         "BTest > b() FAILED\njava.io.IOException: closed" OWN_FRAMES, SIGNATURE_SAME},
        {"a trace alone", "ATest > a() FAILED\njava.io.IOException: closed" OWN_FRAMES,
         "java.io.IOException: closed" OWN_FRAMES, SIGNATURE_SAME},
        {"an unknown program's error", STEP("09:14:11 upload failed: the key has expired"),
         STEP("10:00:01 sent 3 files\n10:00:02 upload failed: the key has expired"),
         SIGNATURE_SAME},
        {"another under the same wrapper", STEP("09:14:11 upload failed: the key has expired"),
         STEP("09:14:11 upload failed: the bucket is full"), SIGNATURE_DIFFERENT},
        {"an error that tells little", STEP("09:14:11 Build failed"), STEP("09:14:11 Build failed"),
         SIGNATURE_UNDECIDED},
        {"a wrapper alone", "Process completed with exit code 1.",
         STEP("09:14:11 upload failed: the key has expired"), SIGNATURE_DIFFERENT},
        {"Gradle's innermost cause", GRADLE("A failure occurred\n  > No keystore"),
         GRADLE("A failure occurred\n  > No JDK"), SIGNATURE_DIFFERENT},
        {"Gradle's pointer to other output", GRADLE("Compilation failed; see the output."),
         GRADLE("Compilation failed; see the output."), SIGNATURE_UNDECIDED},
        {"npm's own error", "npm error code E404\nnpm error 404 Not Found - GET https://r/left-pad",
         "npm ERR! code E404\nnpm ERR! 404 Not Found - GET https://r/is-odd", SIGNATURE_DIFFERENT},
        {"a list with bullets", "● Open the cart\n● Pay\nIt hangs",
         "● Open the cart\n● Pay\nIt hangs", SIGNATURE_UNDECIDED},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK(rows[i].name,
              compare(arena, str_from(rows[i].query), str_from(rows[i].record)) == rows[i].want);
    }
}

static void test_excerpt(Arena *arena) {
    Str ticket = STR("Orders are red\n09:14:11 === RUN TestA\n09:14:11 --- PASS: TestA (0.0s)\n"
                     "It only happens on the small runner.\n09:14:11 === RUN TestB\n"
                     "09:14:11   a_test.go:4: no rows\n09:14:11 --- FAIL: TestB (0.0s)\n"
                     "09:14:12 ERROR: script returned exit code 1\nAny idea?");
    CHECK_STR("a person's words and the failure are left",
              pasted_read(arena, ticket).excerpt.salient,
              "Orders are red\nIt only happens on the small runner.\na_test.go:4: no rows\n"
              "--- FAIL: TestB (0.0s)\nAny idea?");
}

int main(void) {
    Arena arena = {0};
    for (Str tools = STR("pytest|jest|vitest|go|go-build|cargo-test|cargo-build|maven|maven-javac|"
                         "gradle|gradle-javac|tsc|gcc|clang|docker|kubectl");
         tools.len;) {
        test_tool(list_next(&tools));
    }
    test_pairs(&arena);
    test_excerpt(&arena);
    arena_free(&arena);
    return check_report();
}
