// Fails each allocation and each storage call in turn. The reply must be an error, the stored data
// as it was, and the next request must work.
#include "support/check.h"
#include "support/rig.h"

typedef struct {
    const char *name;
    const char *tool, *arguments; // Without a tool, it is an import.
    const char *success;
} Scenario;

static const Scenario scenarios[] = {
    {"a store that seals and merges", "store_analysis",
     "{\"data\":{\"ticket_id\":\"T-3\",\"summary\":\"valve stuck\",\"tags\":\"a,b\"}}", "\"updated\""},
    {"a purge", "delete_analysis", "{\"ticket_id\":\"T-3\",\"purge\":true}", "\"purged\""},
    {"an import", NULL, NULL, "\"created\":40"},
    {"a search by words", "search_similar", "{\"query\":\"pump w7x\",\"ranking\":\"hybrid\"}", "\"T-7\""},
    {"a search of both kinds", "find_precedents", "{\"description\":\"pump w7x\"}", "\"T-7\""},
    {"a list", "list_analyses", "{\"component\":\"c1\"}", "\"T-130\""},
};

static size_t allocations, failing_allocation;

static bool gate(void) { return ++allocations != failing_allocation; }

static Str run(Rig *rig, const Scenario *scenario) {
    if (scenario->tool) return rig_call(rig, scenario->tool, scenario->arguments);
    return rig_post(rig, STR("/import"), rig_records(rig, 500, 40));
}

// Three segments and a full tail, so that the next write makes a fourth and merges them.
static Rig *open_filled(void) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    for (size_t i = 0; i < 3; i++) rig_post(rig, STR("/import"), rig_records(rig, 34 * i, 34));
    rig_post(rig, STR("/import"), rig_records(rig, 102, 31));
    return rig;
}

// Gives whether the fault was reached.
static bool try_fault(const Scenario *scenario, bool of_storage, size_t turn) {
    Rig *rig = open_filled();
    uint64_t before = sqlite_database_hash(&rig->base);
    allocations = rig->base.calls = 0;
    failing_allocation = of_storage ? 0 : turn;
    rig->base.failing_call = of_storage ? turn : 0;
    rig->gate = gate;
    Str reply = run(rig, scenario);
    bool reached = (of_storage ? rig->base.calls : allocations) >= turn;
    rig->gate = NULL;
    rig->base.failing_call = 0;
    if (reached) {
        // With no memory even for a reply, the shim makes the error.
        CHECK(scenario->name, (reply.len == 0 && !of_storage) || str_contains(reply, STR("\"error\"")));
        CHECK(scenario->name, sqlite_database_hash(&rig->base) == before);
        reply = run(rig, scenario);
    }
    CHECK(scenario->name, str_contains(reply, str_from(scenario->success)));
    rig_close(rig);
    return reached;
}

int main(void) {
    for (size_t i = 0; i < 2 * COUNT_OF(scenarios); i++) {
        size_t turn = 1;
        while (try_fault(&scenarios[i / 2], i % 2, turn)) turn++;
        CHECK("the scenario met faults", turn > 3);
    }
    return check_report();
}
