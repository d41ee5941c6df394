// Which commits make one change, and which copy or undo another.
#include "base/json_write.h"
#include "ingest/git/changes.h"
#include "support/check.h"

#define PULL(number, branch) "Merge pull request #" number " from dev/" branch
#define HASH_B "111111111111"

// Commits share a time unless they give one.
typedef struct {
    const char *parents, *message, *email, *time;
} Written;
#define ON(letters, ...) {.parents = (letters), __VA_ARGS__}

static Json hash_of(Arena *arena, char letter) {
    char hash[12];
    memset(hash, letter - 'a' + '0', sizeof hash);
    return json_string(str_copy(arena, (Str){hash, sizeof hash}));
}

// The first is named a, the second b, and so on.
static Str lines_of(Arena *arena, const Written *commits) {
    Buf lines = {.arena = arena};
    for (char name = 'a'; commits->message; commits++, name++) {
        Json parents = json_of(JSON_ARRAY);
        for (const char *parent = commits->parents; *parent; parent++)
            json_push(arena, &parents, hash_of(arena, *parent));
        json_write(&lines,
                   JSON_OBJECT_OF(arena, {"git_commit", hash_of(arena, name)}, {"parents", parents},
                                  {"message", json_word(commits->message)},
                                  {"email", json_word(commits->email)},
                                  {"authored_at", json_word(commits->time)}));
        buf_byte(&lines, '\n');
    }
    return buf_str(&lines);
}

#define CHANGE(tip, merged, copies)                                                                \
    "{\"tip\":" #tip ",\"merged\":[" merged "],\"copies\":[" copies "]}\n"
#define ALONE(tip) CHANGE(tip, "", "")
#define JOINS(tip) "{\"tip\":" #tip ",\"merged\":[],\"copies\":[],\"joins\":true}\n"

static void test_changes(Arena *arena) {
    static const struct {
        const char *name;
        size_t known;
        Written commits[7];
        const char *want;
    } rows[] = {
        {"a pull request holds its commits, whoever wrote them",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("b", "Review", "kim"), ON("ac", PULL("7", "leak"))},
         CHANGE(3, "1,2", "")},
        {"also those that were read before",
         3,
         {ON("", "Start"), ON("a", "Fix"), ON("b", "Review"), ON("ac", PULL("7", "leak"))},
         CHANGE(3, "1,2", "")},
        {"but not what it took in from the main line",
         3,
         {ON("", "Start"), ON("a", "Other"), ON("a", "Fix"),
          ON("cb", "Merge branch 'main' into leak"), ON("bd", PULL("7", "leak"))},
         JOINS(3) CHANGE(4, "2", "")},
        {"one author's topic branch is a change",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("b", "Test"), ON("ac", "Merge branch 'leak'")},
         CHANGE(3, "1,2", "")},
        {"a shared branch is not",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("b", "Test", "kim"), ON("ac", "Merge branch 'leak'")},
         ALONE(1) ALONE(2) JOINS(3)},
        {"nor a version's branch",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("ab", "Merge branch 'v2.1.x'")},
         ALONE(1) JOINS(2)},
        {"nor a release's, even as a pull request",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("ab", PULL("7", "release-2"))},
         ALONE(1) JOINS(2)},
        {"nor what git pull merged",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("ab", "Merge branch 'leak' of example.com:shop")},
         ALONE(1) JOINS(2)},
        {"nor a branch that holds a pull request",
         1,
         {ON("", "Start"), ON("a", "Fix"), ON("ab", PULL("7", "leak")),
          ON("ac", PULL("8", "pool"))},
         CHANGE(2, "1", "") JOINS(3)},
        {"a cherry-pick has its original's author, time and subject",
         2,
         {ON("", "Start"), ON("a", "Fix"), ON("b", "Other"), ON("c", "Fix")},
         CHANGE(1, "", "3") ALONE(2)},
        {"to which a backport may add",
         1,
         {ON("", "Start"), ON("a", "Fix (#7)"), ON("b", "[1.4.x] Fix (#7) (GH-9)")},
         CHANGE(1, "", "2")},
        {"another module or time makes another change",
         1,
         {ON("", "Start"), ON("a", "[api] Fix"), ON("b", "[web] Fix"),
          ON("c", "[web] Fix", "", "9")},
         ALONE(1) ALONE(2) ALONE(3)},
        {"a backport's pull request follows the original",
         3,
         {ON("", "Start"), ON("a", "Fix"), ON("ab", PULL("7", "leak")),
          ON("a", "Port\n\n(cherry picked from commit " HASH_B ")", "bot"),
          ON("cd", PULL("8", "port"))},
         CHANGE(2, "1", "3,4")},
        {"a rebased commit yields to its new version",
         2,
         {ON("", "Start"), ON("a", "Fix"), ON("a", "Other"), ON("c", "Fix")},
         ALONE(2) CHANGE(3, "", "1")},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Str got = {0};
        CHECK(rows[i].name, changes_find(arena, lines_of(arena, rows[i].commits), rows[i].known,
                                         &got) == STATUS_OK);
        CHECK_STR(rows[i].name, got, rows[i].want);
    }
    Str one = lines_of(arena, (Written[]){ON("", "Start"), {0}});
    Str twice = str_format(arena, "%.*s%.*s", STR_ARG(one), STR_ARG(one));
    CHECK("a commit comes once", changes_find(arena, twice, 0, &(Str){0}) == STATUS_INVALID);
}

#define LINKS(copied, reverted) "\"copied\":[" copied "],\"reverted\":[" reverted "]}\n"
#define B "\"" HASH_B "\""

static void test_links(Arena *arena) {
    static const char *const rows[][2] = {
        {"Fix\n\n(cherry picked from commit " HASH_B ")\r\n", LINKS(B, "")},
        {"Fix\n\nCherry-picked from commit " HASH_B "\nBackport of " HASH_B " from main.",
         LINKS(B "," B, "")},
        {"Fix\n\ncommit " HASH_B " upstream.", LINKS(B, "")},
        {"Fix\n\nThe backport of " HASH_B " lacked a lock.", LINKS("", "")},
        {"Revert \"Fix (cherry picked from commit " HASH_B ")\"", LINKS("", "")},
        {"Undo\n\nThis reverts commit " HASH_B ", reversing", LINKS("", B)},
        {"Undo\n\nReverts 1ED4CA7 and acme/shop#12.", LINKS("", "\"1ed4ca7\"")},
        {"Undo\n\nThis partially reverts commit " HASH_B ".", LINKS("", "")},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Str got = {0};
        Str commits = lines_of(arena, (Written[]){ON("", rows[i][0]), {0}});
        CHECK(rows[i][0], changes_link(arena, commits, &got) == STATUS_OK);
        str_cut(&got, ',');
        CHECK_STR(rows[i][0], got, rows[i][1]);
    }
}

int main(void) {
    Arena arena = {0};
    test_changes(&arena);
    test_links(&arena);
    arena_free(&arena);
    return check_report();
}
