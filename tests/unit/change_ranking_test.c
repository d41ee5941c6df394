// How changes are found: by their diffs' words, by the tests that they added, and beside tickets.
#include "support/check.h"
#include "support/rig.h"

static void add_change(Rig *rig, const char *id, const char *summary, const char *git) {
    rig_import(rig, str_format(&rig->arena,
                               "{'ticket_id':'git-%s','commit_hash':'%s','summary':'%s',"
                               "'verdict':'code_fix','custom_fields':{'git':{%s}}}%c",
                               id, id, summary, git, 0)
                        .ptr);
}

static Json search(Rig *rig, const char *query) {
    return rig_ask(rig, "search_similar", "{'query':'%s'}", query);
}

static Str id_at(Json reply, size_t place) {
    return json_text_at(json_at(json_get(reply, "results"), place), "ticket_id");
}

static void test_failing_tests(void) {
    Rig *rig = rig_open("{}");
    add_change(rig, "a", "Fix 12",
               "'tests':['test_rounds_half','keepsOrder','TestDrain',"
               "'adds one item (twice)','empty the cart','test_basic']");
    add_change(rig, "b", "Rounds half, keeps order, adds one item, drain failed",
               "'tests':['test_basic']");
    const struct {
        const char *output;
        bool is_found;
    } rows[] = {
        {"FAILED tests/test_tax.py::Tax::test_rounds_half[2.5] - assert 2 == 3", true},
        {"FAIL: test_rounds_half (tax.TaxTest)", true},
        {"[ERROR] keepsOrder(shop.CartTest)  Time elapsed: 0.1 s  <<< FAILURE!", true},
        {"CartTest > keepsOrder() FAILED", true},
        {"--- FAIL: TestDrain/no_rows (0.00s)", true},
        {"--- FAIL: TestCart/empty_the_cart (0.00s)", true},
        {"● cart › adds one item (twice)", true},
        {"✖ adds one item (twice) (3.2ms)", true},
        {"rspec ./spec/cart_spec.rb:4 # Cart empty the cart", true},
        {"not ok 3 - empty the cart", true},
        {"[  FAILED  ] CartTest.keepsOrder (2 ms)", true},
        {"Failed Shop.CartTest.keepsOrder [12 ms]", true},
        {"1) TaxTest::test_rounds_half", true},
        {"cart.c:12:test_rounds_half:FAIL: Expected 2 Was 3", true},
        {"{code}FAIL: test_rounds_half (tax.TaxTest){code}", true},
        {"tests/cart_test.c:12: empty the cart: count == 0", true},
        {"tests/cart_test.c:12:5: note: empty the cart: declared here", false},
        {"FAILED tests/test_tax.py::test_basic - assert 2 == 3", false},
        {"✔ empty the cart (1ms)\\n✖ refunds a cancelled parcel in full (2ms)", false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Json reply = search(rig, rows[i].output);
        Str reason = json_text_at(json_at(json_get(reply, "results"), 0), "reason");
        bool is_found = str_is(id_at(reply, 0), "git-a") &&
                        str_is(json_text_at(reply, "match"), "strong") &&
                        str_contains(reason, STR("added the failing test"));
        CHECK(rows[i].output, is_found == rows[i].is_found);
    }
    rig_close(rig);
}

static void test_words(void) {
    Rig *rig = rig_open("{}");
    add_change(rig, "a", "Fix 12", "'diff':'x','words':{'source':'parseDuration, fortnight'}");
    add_change(rig, "b", "Fix 13",
               "'diff':'x','commits':['b','0123abc'],'words':{'test_strings':'fortnight'}");
    CHECK_STR("a test's string counts for more than source", id_at(search(rig, "fortnight"), 0),
              "git-b");
    CHECK_STR("a changed name is found", id_at(search(rig, "parseDuration throws"), 0), "git-a");
    CHECK_STR("each of its commits names it", id_at(search(rig, "0123abc"), 0), "git-b");
    rig_ask(rig, "store_analysis", "{'data':{'ticket_id':'git-a','root_cause':'a leap second'}}");
    CHECK_STR("what a person adds is found", id_at(search(rig, "leap second"), 0), "git-a");
    rig_close(rig);
}

static void test_beside_tickets(void) {
    Rig *rig = rig_open("{}");
    for (char id[] = "a"; id[0] < 'g'; id[0]++)
        add_change(rig, id, "Pump valve stalls", "'changelog':'Pump valve stalls'");
    rig_import(rig, "{'ticket_id':'OPS-1','summary':'A valve stalls in the cellar at night'}");
    Json reply = search(rig, "pump valve stalls");
    CHECK("many changes do not bury a ticket",
          str_is(id_at(reply, 1), "OPS-1") || str_is(id_at(reply, 2), "OPS-1"));
    CHECK("changes with one message are no copies", json_get(reply, "results").members.len > 2);
    rig_close(rig);
}

int main(void) {
    test_failing_tests();
    test_words();
    test_beside_tickets();
    return check_report();
}
