// Which traces have the same signature, and how their frames align.
#include "search/trace/alignment.h"
#include "search/trace/signature.h"
#include "support/check.h"

#define JAVA(name) "\tat " name "(A.java:1)\n"
#define NODE(name, path) "    at " name " (/srv/" path ":1:2)\n"
#define PYTHON(path, name) "  File \"/srv/" path "\", line 1, in " name "\n"
#define GO(name) name "(0x1)\n\t/srv/a.go:1 +0x1\n"

#define UNKNOWN_LIBRARY JAVA("org.ormlib.A.a") JAVA("org.ormlib.B.b") JAVA("org.ormlib.C.c")
#define HADOOP                                                                                     \
    JAVA("org.apache.hadoop.A.a") JAVA("org.apache.hadoop.B.b") JAVA("org.apache.hadoop.C.c")
#define HELPERS JAVA("com.shop.E.make") JAVA("com.shop.E.raise") JAVA("com.shop.E.check")
#define DRIVER                                                                                     \
    NODE("a", "node_modules/pg/a.js")                                                              \
    NODE("b", "node_modules/pg/b.js") NODE("c", "node_modules/pg/c.js")
#define ZIP "#0 0x1 in a () at z.c:1\n#1 0x2 in b () at z.c:2\n#2 0x3 in c () at z.c:3\n"
#define HANDLING "\nDuring handling of the above exception, another exception occurred:\n"

static SignatureMatch best_match(Arena *arena, const char *query, const TraceSources *sources) {
    TraceProfiles asked =
        profiles_and_traces(arena, &(TraceSources){.title = str_from(query)}, &(Traces){0});
    TraceProfiles stored = profiles_and_traces(arena, sources, &(Traces){0});
    CHECK(query, asked.len == 1 && stored.len > 0);
    SignatureMatch best = SIGNATURE_DIFFERENT;
    for (size_t i = 0; asked.len && i < stored.len; i++) {
        SignatureMatch match = signature_compare(asked.items, &stored.items[i]);
        best = MAX(best, match);
    }
    return best;
}

static void test_pairs(Arena *arena) {
    const struct {
        const char *name, *a, *b;
        SignatureMatch want;
    } rows[] = {
        {"another type", "a.XError\n" JAVA("a.A.f"), "a.YError\n" JAVA("a.A.f"),
         SIGNATURE_DIFFERENT},
        {"another package", "XError\n" JAVA("a.b.A.f"), "XError\n" JAVA("a.c.A.f"),
         SIGNATURE_DIFFERENT},
        {"other callers of a library that is not listed",
         "XError: duplicate\n" UNKNOWN_LIBRARY JAVA("com.shop.Signup.create"),
         "XError: null\n" UNKNOWN_LIBRARY JAVA("com.shop.Refund.book"), SIGNATURE_DIFFERENT},
        {"the same, with one message", "XError: a\n" UNKNOWN_LIBRARY JAVA("com.shop.Signup.create"),
         "XError: a\n" UNKNOWN_LIBRARY JAVA("com.shop.Refund.book"), SIGNATURE_DIFFERENT},
        {"one fault under two frameworks", "XError: a\n" HELPERS JAVA("io.web.Server.run"),
         "XError: a\n" HELPERS JAVA("io.jobs.Worker.run"), SIGNATURE_UNDECIDED},
        {"a panic at one place", "panicked at src/a.rs:1:2:\nno tax",
         "panicked at src/a.rs:1:2:\nno tax", SIGNATURE_SAME},
        {"a panic with and without its backtrace", "panicked at src/a.rs:1:2:\nno tax",
         "panicked at src/a.rs:1:2:\nno tax\n 1: shop::rate", SIGNATURE_UNDECIDED},
        {"panics in two files", "panicked at src/a.rs:1:2:\nno tax",
         "panicked at src/b.rs:1:2:\nno tax", SIGNATURE_DIFFERENT},
        {"other callers of a native library with symbols", ZIP "#3 0x4 in save () at a.c:1",
         ZIP "#3 0x4 in load () at a.c:1", SIGNATURE_UNDECIDED},
        {"a team whose code is a library", "XError: one\n" HADOOP JAVA("org.mortbay.S.run"),
         "XError: two\n" HADOOP, SIGNATURE_SAME},
        {"a team whose code is installed as a package", "Error: no row 7\n" DRIVER,
         "Error: no row 12\n" DRIVER, SIGNATURE_SAME},
        {"a library's frames alone, with other messages", "Error: no row\n" DRIVER,
         "Error: syntax\n" DRIVER, SIGNATURE_DIFFERENT},
        {"a library that was upgraded", "Error: no row\n" DRIVER NODE("sum", "cart.js"),
         "Error: no row\n" NODE("z", "node_modules/pg/z.js") NODE("sum", "cart.js"),
         SIGNATURE_SAME},
        {"one function calls a library in two ways",
         "Error: no row\n" DRIVER NODE("sum", "cart.js"),
         "Error: denied\n" NODE("z", "node_modules/s3/z.js") NODE("sum", "cart.js"),
         SIGNATURE_UNDECIDED},
        {"helpers that throw", "XError: no tax\n" HELPERS JAVA("com.shop.Tax.rate"),
         "XError: sealed\n" HELPERS JAVA("com.shop.Ledger.add"), SIGNATURE_UNDECIDED},
        {"a paste that was cut short", "XError\n" HELPERS,
         "XError\n" JAVA("com.shop.E.make") JAVA("com.shop.E.raise"), SIGNATURE_SAME},
        {"only the runtime's frames", "Error: refused\n    at go (node:net:1:2)",
         "Error: refused\n    at go (node:net:1:2)", SIGNATURE_UNDECIDED},
        {"one name in two files", "Error: x\n" NODE("get", "users/index.js"),
         "Error: x\n" NODE("get", "orders/index.js"), SIGNATURE_DIFFERENT},
        {"nameless functions of one file", "Error: no tax\n    at /srv/a.js:1:2",
         "Error: sealed\n    at /srv/a.js:90:2", SIGNATURE_UNDECIDED},
        {"two builds of a bundle, in two browsers",
         "TypeError: a\n" NODE("Cart.sum$1", "app-Bx81kQ2f.js"),
         "TypeError: b\nsum@https://a.example/app-9f3c2e1a.js:1:2", SIGNATURE_SAME},
        {"two scripts that call one library",
         PYTHON("a.py", "<module>") PYTHON("site-packages/x/x.py", "f") "KeyError: a",
         PYTHON("b.py", "<module>") PYTHON("site-packages/x/x.py", "f") "KeyError: b",
         SIGNATURE_DIFFERENT},
        {"two failures while one exception is handled",
         PYTHON("a.py", "f") "KeyError: 1" HANDLING PYTHON("a.py", "g") "OSError: 2",
         PYTHON("a.py", "f") "KeyError: 1" HANDLING PYTHON("a.py", "h") "TypeError: 3",
         SIGNATURE_DIFFERENT},
        {"two kinds of panic", "panic: assignment to entry in nil map\n" GO("main.f"),
         "panic: runtime error: index out of range\n" GO("main.f"), SIGNATURE_DIFFERENT},
        {"two languages", "Error: x\n" NODE("f", "a.js"), PYTHON("a.py", "f") "Error: x",
         SIGNATURE_DIFFERENT},
        {"two versions of Ruby", "a.rb:1:in `f': x (KeyError)", "a.rb:2:in 'A#f': x (KeyError)",
         SIGNATURE_SAME},
        {"a backtrace with and without its signal",
         "received signal SIGSEGV,\n#0 0x1 in f () at a.c:1\n#1 0x2 in g () at a.c:2",
         "#0 0x3 in f (n=1) at a.c:5\n#1 0x4 in g () at a.c:6", SIGNATURE_SAME},
        {"one build without symbols, loaded elsewhere",
         "#0 0x7f10a2c4 in ?? () from /opt/libshop.so\n#1 0x7f10b9e1 in ?? () from /opt/libshop.so",
         "#0 0x55e372c4 in ?? () from /opt/libshop.so\n#1 0x55e389e1 in ?? () from /opt/libshop.so",
         SIGNATURE_SAME},
        {"other places without symbols",
         "#0 0x7f10a2c4 in ?? () from /opt/libshop.so\n#1 0x7f10b9e1 in ?? () from /opt/libshop.so",
         "#0 0x7f10a111 in ?? () from /opt/libshop.so\n#1 0x7f10b222 in ?? () from /opt/libshop.so",
         SIGNATURE_UNDECIDED},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK(rows[i].name,
              best_match(arena, rows[i].a, &(TraceSources){.title = str_from(rows[i].b)}) ==
                  rows[i].want);
        CHECK(rows[i].name,
              best_match(arena, rows[i].b, &(TraceSources){.title = str_from(rows[i].a)}) ==
                  rows[i].want);
    }
}

#define ORM                                                                                        \
    PYTHON("site-packages/orm/query.py", "insert")                                                 \
    PYTHON("site-packages/orm/cursor.py", "execute") "orm.IntegrityError: "
#define SIGNUP PYTHON("api.py", "post") PYTHON("signup.py", "create") ORM "duplicate"

static void test_lists(Arena *arena) {
    const struct {
        const char *name, *query, *type, *list, *description;
        bool same;
    } rows[] = {
        {"own frames", SIGNUP, "IntegrityError", "signup.create > api.post", "", true},
        {"a qualified type, and functions alone", SIGNUP, "orm.IntegrityError", "create, post", "",
         true},
        {"frames as they stand", SIGNUP, "IntegrityError",
         "cursor.execute:9 -> query.insert -> signup.create", "", true},
        {"another type", SIGNUP, "KeyError", "signup.create > api.post", "", false},
        {"another caller", SIGNUP, "IntegrityError", "signup.create > jobs.nightly", "", false},
        {"a library's frames", SIGNUP, "IntegrityError", "cursor.execute > query.insert", "",
         false},
        {"Java's spelling", "XError\n" JAVA("a.A.<init>") JAVA("a.B$1.run"), "XError",
         "at a.A.<init>(A.java:7) | B$2#run", "", true},
        {"a list derived from a wrapper", PYTHON("runner.py", "run") "shop.JobFailed: a",
         "JobFailed", "runner.run",
         PYTHON("a.py",
                "f") "KeyError: 1\nThe above exception was the direct cause of the following "
                     "exception:\n" PYTHON("runner.py", "run") "shop.JobFailed: b",
         false},
        {"a list derived from a library that is not listed",
         "XError: null\n" UNKNOWN_LIBRARY JAVA("com.shop.Refund.book"), "XError", "A.a > B.b > C.c",
         "XError: duplicate\n" UNKNOWN_LIBRARY JAVA("com.shop.Signup.create"), false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TraceSources sources = {str_from(rows[i].description), .type = str_from(rows[i].type),
                                str_from(rows[i].list)};
        CHECK(rows[i].name,
              (best_match(arena, rows[i].query, &sources) == SIGNATURE_SAME) == rows[i].same);
    }
}

// Of two traces whose frames are each one letter.
static float aligned(Arena *arena, const char *query, const char *stored, float first_rarity) {
    TraceProfile profiles[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        Str text = STR("XError\n");
        for (const char *c = i ? stored : query; *c; c++) {
            text = str_format(arena, "%.*s" JAVA("a.A.%c"), STR_ARG(text), *c);
        }
        profiles[i] =
            profiles_and_traces(arena, &(TraceSources){.title = text}, &(Traces){0}).items[0];
    }
    float rarities[PROFILE_FRAMES] = {first_rarity, 1, 1, 1, 1, 1};
    return alignment_score(&profiles[0], rarities, &profiles[1]);
}

static void test_alignment(Arena *arena) {
    CHECK("equal frames align wholly", aligned(arena, "abcd", "abcd", 1) > 0.999F);
    CHECK("a recursion counts once", aligned(arena, "abcd", "abcbcbcd", 1) > 0.999F);
    CHECK("other frames do not align", aligned(arena, "abcd", "wxyz", 1) == 0);
    CHECK("an added frame costs little", aligned(arena, "abcd", "abxcd", 1) > 0.85F);
    CHECK("the top weighs most",
          aligned(arena, "abcd", "abyz", 1) > 2 * aligned(arena, "abcd", "wxcd", 1));
    CHECK("order counts", aligned(arena, "abcd", "dcba", 1) < 0.5F);
    CHECK("a common frame weighs little", aligned(arena, "abcd", "axyz", 0.05F) < 0.1F);
}

int main(void) {
    Arena arena = {0};
    test_pairs(&arena);
    test_lists(&arena);
    test_alignment(&arena);
    arena_free(&arena);
    return check_report();
}
