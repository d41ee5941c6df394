// find_precedents asks the records and the public cases with one vector.
#include "support/check.h"
#include "support/rig.h"

#define FORM(story)                                                                                \
    "Thanks for writing to the platform desk\\nWhat went on: " story "\\nSquad: tills"

int main(void) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    rig->can_encode = true;
    rig_import(
        rig,
        "{'ticket_id':'A-1','summary':'Pump','description':'" FORM(
            "it leaks") "'}\n"
                        "{'ticket_id':'A-2','summary':'Fan','description':'" FORM(
                            "it hums") "'}\n"
                                       "{'ticket_id':'A-3','summary':'Lamp','description':'" FORM(
                                           "it is dim") "'}");
    rig_settle(rig);
    rig->queries_encoded = 0;
    Json reply = rig_ask(rig, "find_precedents", "{'description':'Pump\\n" FORM("it leaks") "'}");
    CHECK("the record is found",
          str_starts_with(rig_ids(rig, json_get(reply, "results")), STR("A-1")));
    CHECK("a templated ticket is encoded once", rig->queries_encoded == 1);
    rig_close(rig);
    return check_report();
}
