// Which changes undo a commit, and which only move, reformat or rework it.
#include "ingest/git/reversal.h"

#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

#define IN(path)                                                                                   \
    "diff --git a/" path " b/" path "\n--- a/" path "\n+++ b/" path "\n@@ -7,3 +7,3 @@\n"
#define CART IN("src/cart.py") " def total(cart):\n"
#define TESTS IN("tests/test_cart.py") " import cart\n"
#define GUARD(sign) sign "    if not cart.items:\n" sign "        return Money(0, 'EUR')\n"
#define TEST(sign) sign "def test_empty_cart():\n" sign "    assert total(Cart([])) == Money(0)\n"
#define NARROW "    for at in range(len(cart.items) - 1):\n"
#define WIDE "    for at in range(len(cart.items)):\n"
#define ADDS_GUARD CART GUARD("+") TESTS TEST("+")
#define WIDENS CART "-" NARROW "+" WIDE
#define DROPS_CLOSE CART "-    cart.session.close()\n"

static Json commit_of(Arena *arena, const char *message) {
    return JSON_OBJECT_OF(arena, {"git_commit", json_word("0123456789abcdef0123")},
                          {"message", json_word(message)}, {"authored_at", json_word("1700000000")},
                          {"files", json_list_of(arena, json_word("src/cart.py"))},
                          {"patch", json_word(ADDS_GUARD)});
}

// As the Action imports a commit, and then asks of a change that takes it back.
static void test_routes(Arena *arena) {
    static const struct {
        const char *message;
        bool is_fix;
    } rows[] = {{"Fix the crash on an empty cart", true},
                {"Allow an empty cart\n\nCloses #7", true},
                {"SHOP-7: Allow an empty cart", true},
                {"feat: allow an empty cart\n\nCloses #7", false},
                {"Allow an empty cart", false}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_open("{}");
        Json commit = commit_of(arena, rows[i].message);
        rig_post(rig, STR("/import"), rig_post(rig, STR("/convert"), json_to_text(arena, commit)));
        Json body = JSON_OBJECT_OF(arena, {"patch", json_word(CART GUARD("-"))},
                                   {"earlier", json_list_of(arena, commit)});
        Str reply = rig_post(rig, STR("/undone"), json_to_text(arena, body));
        CHECK(rows[i].message,
              str_starts_with(reply, rows[i].is_fix ? STR("{\"results\":[{\"undoes\":\"fix\"")
                                                    : STR("{\"results\":[]")));
        CHECK("a bad body", str_contains(rig_post(rig, STR("/undone"), STR("[")), STR("must be")));
        rig_close(rig);
    }
}

int main(void) {
    static const struct {
        const char *name, *commit, *change;
        bool source, tests;
    } rows[] = {
        {"the whole of it in reverse", ADDS_GUARD, CART GUARD("-") TESTS TEST("-"), true, true},
        {"its lines deleted", ADDS_GUARD, CART GUARD("-"), true, false},
        {"its lines commented out", ADDS_GUARD, CART GUARD("-") GUARD("+#"), true, false},
        {"its test deleted", ADDS_GUARD, TESTS TEST("-"), false, true},
        {"its old line restored", WIDENS, CART "-" WIDE "+" NARROW, true, false},
        {"that, beside other work", WIDENS,
         CART
         "-" WIDE
         "+    log.debug('adding up', cart.owner)\n+    cart.refresh_all_prices(now)\n+" NARROW,
         true, false},
        {"what it deleted put back", DROPS_CLOSE, CART "+    cart.session.close()\n", true, false},
        {"the same line in another place", DROPS_CLOSE,
         IN("src/cart.py") " def empty(cart):\n+    cart.session.close()\n", false, false},
        {"its lines moved to another file", ADDS_GUARD, CART GUARD("-") IN("src/sum.py") GUARD("+"),
         false, false},
        {"its lines reformatted", ADDS_GUARD,
         CART GUARD("-") "+  if (not cart.items): return Money(\n+    0,\n+    \"EUR\",\n+  )\n",
         false, false},
        {"its lines moved and reformatted", ADDS_GUARD,
         CART GUARD("-") IN("src/sum.py") "+  if not cart.items: return Money(\n+    0, \"EUR\")\n",
         false, false},
        {"its lines with a name changed", ADDS_GUARD,
         CART GUARD("-") "+    if not basket.items:\n+        return Price(0, 'EUR')\n", false,
         false},
        {"its line reworked", WIDENS, CART "-" WIDE "+    for item in cart.items:\n", false, false},
        {"its test renamed", ADDS_GUARD,
         TESTS "-def test_empty_cart():\n+def test_nothing_bought():\n     assert total(Cart([])) "
               "== Money(0)\n",
         false, false},
        {"its test moved", ADDS_GUARD, TESTS TEST("-") IN("tests/test_sum.py") TEST("+"), false,
         false},
        {"its changelog entry deleted", IN("CHANGELOG.md") "+- An empty cart has a total.\n",
         IN("CHANGELOG.md") "-- An empty cart has a total.\n", false, false},
        {"a diff that is cut short", ADDS_GUARD, "diff --git a/x b/x\n@@ -1", false, false},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Edits commit = edits_read(&arena, str_from(rows[i].commit));
        Edits change = edits_read(&arena, str_from(rows[i].change));
        Reversal found = reversal_find(&change, &commit);
        CHECK(rows[i].name, !found.source == !rows[i].source);
        CHECK(rows[i].name, !found.source || found.source->line == 8);
        CHECK(rows[i].name, str_is(found.test, rows[i].tests ? "test_empty_cart" : ""));
        CHECK(rows[i].name, !found.tests == !rows[i].tests);
    }
    test_routes(&arena);
    arena_free(&arena);
    return check_report();
}
