// A write with if_revision never overwrites a change that its caller has not seen.
#include "support/check.h"
#include "support/rig.h"

int main(void) {
    static const struct {
        const char *name, *tool, *arguments, *reply_has;
        double latest;
    } steps[] = {
        {"a ticket that is missing is at no revision", "store_analysis",
         "{\"data\":{\"ticket_id\":\"A\"},\"if_revision\":1}", "there is no such ticket", 0},
        {"0 creates", "store_analysis", "{\"data\":{\"ticket_id\":\"A\"},\"if_revision\":0}",
         "created", 1},
        {"0 merges into nothing", "store_analysis",
         "{\"data\":{\"ticket_id\":\"a\",\"summary\":\"x\"},\"if_revision\":0}",
         "the latest is 1, created by", 1},
        {"the latest may be updated", "update_analysis",
         "{\"ticket_id\":\"A\",\"updates\":{\"summary\":\"one\"},\"if_revision\":\"1\"}",
         "fields_updated", 2},
        {"a repeat is no conflict", "update_analysis",
         "{\"ticket_id\":\"A\",\"updates\":{\"summary\":\"one\"},\"if_revision\":1}",
         "fields_updated", 2},
        {"an earlier one may not", "update_analysis",
         "{\"ticket_id\":\"A\",\"updates\":{\"summary\":\"two\"},\"if_revision\":1}",
         "if_revision is 1, but the latest is 2", 2},
        {"nor be restored over", "restore_analysis", "{\"ticket_id\":\"A\",\"if_revision\":1}",
         "Nothing was changed", 2},
        {"nor be deleted", "delete_analysis", "{\"ticket_id\":\"A\",\"if_revision\":1}",
         "Nothing was changed", 2},
        {"nor be purged", "delete_analysis",
         "{\"ticket_id\":\"A\",\"purge\":true,\"if_revision\":3}", "Nothing was changed", 2},
        {"the latest may be deleted", "delete_analysis", "{\"ticket_id\":\"A\",\"if_revision\":2}",
         "deleted_record_id", 3},
        {"a deletion is a change too", "update_analysis",
         "{\"ticket_id\":\"A\",\"updates\":{\"summary\":\"two\"},\"if_revision\":2}",
         "the latest is 3, deleted by", 3},
        {"and can be undone", "restore_analysis", "{\"ticket_id\":\"A\",\"if_revision\":3}",
         "restored_revision", 4},
        {"nor is a repeat of that", "restore_analysis",
         "{\"ticket_id\":\"A\",\"revision\":2,\"if_revision\":3}", "restored_revision", 4},
        {"null sets no condition", "update_analysis",
         "{\"ticket_id\":\"A\",\"updates\":{\"summary\":\"two\"},\"if_revision\":null}",
         "fields_updated", 5},
    };
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Str reply = rig_call(rig, steps[i].tool, steps[i].arguments);
        if (!str_contains(reply, str_from(steps[i].reply_has)))
            CHECK_STR(steps[i].name, reply, steps[i].reply_has);
        Json record = rig_ask(rig, "get_analysis", "{'ticket_id':'A','revisions':true}");
        Json revisions = json_get(record, "revisions");
        CHECK(steps[i].name, (double)revisions.members.len == steps[i].latest);
    }
    rig_close(rig);
    return check_report();
}
