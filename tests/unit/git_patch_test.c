// What a change's record keeps of its diff.
#include "base/json_write.h"
#include "ingest/git/file_role.h"
#include "ingest/git/patch.h"
#include "ingest/git/test_names.h"
#include "support/check.h"

#define FILE_DIFF(path, lines)                                                                     \
    "diff --git a/" path " b/" path "\n--- a/" path "\n+++ b/" path "\n@@ -1 +1 @@\n" lines

static void test_roles(void) {
    const struct {
        const char *path;
        FileRole role;
    } rows[] = {
        {"src/contest.c", FILE_SOURCE},
        {"src/history.js", FILE_SOURCE},
        {"app/news/feed.py", FILE_SOURCE},
        {"Dockerfile", FILE_SOURCE},
        {"pool_test.go", FILE_TEST},
        {"src/PoolTest.java", FILE_TEST},
        {"web/cart.spec.ts", FILE_TEST},
        {"tests/data/input.rst", FILE_TEST},
        {"CHANGES", FILE_CHANGELOG},
        {"src/changes/changes.xml", FILE_CHANGELOG},
        {".changeset/calm.md", FILE_CHANGELOG},
        {"doc/whatsnew/fragments/12.bugfix", FILE_CHANGELOG},
        {"deploy/values.yaml", FILE_SETTINGS},
        {".env.production", FILE_SETTINGS},
        {"README.md", FILE_PROSE},
        {"package-lock.json", FILE_UNREAD},
        {"tests/server.key", FILE_UNREAD},
        {"vendor/a/b.go", FILE_UNREAD},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        CHECK(rows[i].path, file_role(str_from(rows[i].path)) == rows[i].role);
}

static void test_names(void) {
    const struct {
        const char *lines, *name;
    } rows[] = {
        {"    async def test_empty_cart(app):", "test_empty_cart"},
        {"@Test public void keepsOrder() {", "keepsOrder"},
        {"@Test(expected = IOException.class)\n@Slow\npublic void closesTwice()", "closesTwice"},
        {"#[test]\nfn adds_tax() {", "adds_tax"},
        {"func TestPool(t *testing.T) {", "TestPool"},
        {"t.Run(\"empty cart\", func(t *testing.T) {", "empty cart"},
        {"it.only('adds an item', () => {", "adds an item"},
        {"it \"rounds the total\" do", "rounds the total"},
        {"TEST_F(Pool, ClosesOnce) {", "ClosesOnce"},
        {"{\"lowers a name\", STR(\"A\")},", "lowers a name"},
        {"result = test_helper(1)", ""},
        {"def make_cart():", ""},
        {"log(\"no test at all\");", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TestReading reading = {.in_test_file = true};
        Str name = {0};
        for (Str rest = str_from(rows[i].lines); rest.len;)
            name = test_named_in(&reading, str_cut(&rest, '\n'));
        CHECK_STR(rows[i].lines, name, rows[i].name);
    }
}

static void test_parts(Arena *arena) {
    const struct {
        const char *name, *patch, *key, *want;
    } rows[] = {
        {"a changelog's entry is one line, without its heading",
         FILE_DIFF("CHANGES.md", "+## 2.1\n+\n+* Rows were lost when two\n+  pages met.\n"),
         "changelog", "\"Rows were lost when two pages met.\""},
        {"an entry that only moves is none",
         FILE_DIFF("NEWS", "-- Rows were lost at night\n+- Rows were lost at night\n"), "changelog",
         ""},
        {"an entry in XML loses its tags",
         FILE_DIFF("changes.xml", "+<action type=\"fix\">Options were parsed twice.</action>\n"),
         "changelog", "\"Options were parsed twice.\""},
        {"a test that moves is not added",
         FILE_DIFF("test_a.py", "-def test_old():\n")
             FILE_DIFF("test_b.py", "+def test_old():\n+def test_new():\n"),
         "tests", "[\"test_new\"]"},
        {"the excerpt is of source alone",
         FILE_DIFF("test_a.py", "+x = 1\n") FILE_DIFF("a.py", " a\n--- b\n+c\n"), "diff",
         "\"+++ a.py\\n@@ \\n a\\n--- b\\n+c\""},
        {"settings keep only numbers and switches",
         FILE_DIFF("a.yml", "+size: 50\n+value: walnut\n+  walnut\n"), "diff",
         "\"+++ a.yml\\n@@ \\n+size: 50\\n+value: …\\n+ …\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json part = json_get(patch_read(arena, str_from(rows[i].patch)), rows[i].key);
        CHECK_STR(rows[i].name, part.type ? json_to_text(arena, part) : STR(""), rows[i].want);
    }
}

static void test_secrets(Arena *arena) {
    Str secret = str_format(arena, "%s%s", "Zq7mW", "x2Lp9v");
    const char *const forms[][2] = {
        {FILE_DIFF("db.py", "+password = \""), "\"\n"},
        {FILE_DIFF("db.py", "-url = \"postgres://app:"), "@db/shop\"\n"},
        {FILE_DIFF("tests/test_db.py", "+connect(password=\""), "\")\n"},
        {FILE_DIFF("k8s/app.yaml", "+  value: "), "\n"},
        {FILE_DIFF("tests/.env", "+DB="), "\n"},
        {FILE_DIFF("tls.pem", "+"), "\n"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Str patch = str_format(arena, "%s%.*s%s", forms[i][0], STR_ARG(secret), forms[i][1]);
        Str read = json_to_text(arena, patch_read(arena, patch));
        CHECK(forms[i][0], !str_contains(read, secret));
        // Of source, the rest of the line is kept.
        if (i < 2) CHECK(forms[i][0], str_contains(read, STR("[REDACTED:")));
    }
}

static void test_comments(Arena *arena) {
    const struct {
        const char *name, *diff;
        bool want;
    } rows[] = {
        {"a doc comment", FILE_DIFF("A.java", " f();\n-  * Gets it\n+  *\n+  * Gives it\n+\n"),
         true},
        {"and a line of code", FILE_DIFF("a.py", "+# Why\n") FILE_DIFF("b.py", "+f()\n"), false},
        {"code that is commented out", FILE_DIFF("a.js", "-f();\n+// f();\n"), false},
        {"a directive", FILE_DIFF("a.c", "+#include <a.h>\n"), false},
        {"a file that is not read", FILE_DIFF("package-lock.json", "+// a\n"), false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json git = patch_read(arena, str_from(rows[i].diff));
        CHECK(rows[i].name, json_flag_at(git, "comments_only") == rows[i].want);
    }
}

int main(void) {
    Arena arena = {0};
    test_roles();
    test_names();
    test_parts(&arena);
    test_secrets(&arena);
    test_comments(&arena);
    arena_free(&arena);
    return check_report();
}
