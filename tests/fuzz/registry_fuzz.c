// The input is the registry's three replies, parted by form feeds. Tools must answer whatever it
// is.
#include "fuzz.h"
#include "support/rig.h"

static void call_tools(Rig *rig) {
    const char *const calls[][2] = {
        {"similar_failures", "{\"description\":\"refund loop\"}"},
        {"search_cases", "{\"query\":\"refund\",\"ranking\":\"weighted\",\"tag\":\"a\"}"},
        {"get_case", "{\"id\":\"APM-0001\"}"},
        {"list_tags", "{}"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        Str text = rig_call(rig, calls[i][0], calls[i][1]);
        REQUIRE(text.len && !str_starts_with(text, STR("{\"jsonrpc\"")));
        if (!str_starts_with(text, STR("No case"))) require_json(&rig->arena, text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"http://registry.invalid\"}");
    Str rest = fuzz_input(data, size);
    // Each further set of replies refreshes the one before.
    for (size_t round = 0; rest.len && round < 3; round++, rig->now_ms += 4e6) {
        rig->registry.export = str_cut(&rest, '\f');
        rig->registry.search = str_cut(&rest, '\f');
        rig->registry.tags = str_cut(&rest, '\f');
        call_tools(rig);
    }
    rig_close(rig);
    return 0;
}
