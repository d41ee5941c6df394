// What a reply tells a caller who asked for something odd, or who wants it brief.
#include "base/json_write.h"
#include "support/check.h"
#include "support/rig.h"

static Str ask(Rig *rig, const char *tool, const char *arguments) {
    return json_to_text(&rig->arena, rig_ask(rig, tool, "%s", arguments));
}

int main(void) {
    Rig *rig = rig_open("{\"CASEBOOK_REGISTRY_URL\":\"off\"}");
    CHECK("an empty knowledge base says how to fill it",
          str_contains(ask(rig, "find_precedents", "{'description':'zzqx banana'}"),
                       STR("casebook import")));
    rig_import(
        rig,
        "{'ticket_id':'INC-1','summary':'Checkout hangs after failover','component':'Payments "
        "API','created_at':1.7e9,"
        "'fix_description':'Lower the DNS time to "
        "live','pr_link':'https://git.example/pull/"
        "7','custom_fields':{'status':'Done','url':'https://tracker.example/INC-1'}}\n"
        "{'ticket_id':'INC-2','summary':'Logo is blurry','component':'Web','created_at':1.6e9}");
    const struct {
        const char *name, *tool, *arguments, *has, *lacks;
    } rows[] = {
        {"an unknown argument is named", "search_similar", "{'query':'checkout','since':'May'}",
         "\"warnings\":[\"Ignored as unknown: since.", NULL},
        {"in any tool", "get_analysis", "{'ticket_id':'INC-1','full':true}", "unknown: full.",
         NULL},
        {"known ones are not", "search_similar", "{'query':'checkout','after':null}", "INC-1",
         "warnings"},
        {"an unknown value gets the nearest", "search_similar",
         "{'query':'checkout','component':'payment'}", "values are: Payments API, Web",
         "No precedent"},
        {"in a list too", "list_analyses", "{'component':'webb'}", "values are: Web", NULL},
        {"and for a tag", "search_cases", "{'query':'refund','tag':'prompt-injecton'}",
         "values are: prompt-injection", NULL},
        {"a field that no record fills", "search_similar", "{'query':'checkout','product':'shop'}",
         "Leave it out", NULL},
        {"a known value that matches nothing", "search_similar",
         "{'query':'checkout','component':'web'}", "No precedent", "warnings"},
        {"a list takes a period", "list_analyses", "{'before':'2021-01-01'}", "INC-2", "INC-1"},
        {"a year is no date", "list_analyses", "{'after':2021}", "after must be a date", NULL},
        {"an ambiguous date is refused", "search_similar", "{'query':'x','before':'03/04/2024'}",
         "before must be a date", NULL},
        {"so is an empty period", "recurring_failures",
         "{'after':'2024-02-01','before':'2024-01-01'}", "earlier than", NULL},
        {"a brief hit has what is needed to act", "find_precedents",
         "{'description':'checkout hangs','detail':'brief'}",
         "\"answer\":[{\"kind\":\"fix\",\"text\":\"Lower the DNS time to "
         "live\",\"from\":\"fix_description\"}],\"fix_link\":\"https://git.example/pull/7\","
         "\"status\":\"Done\",\"url\":\"https://tracker.example/"
         "INC-1\",\"created_date\":\"2023-11-14\"",
         "record_id"},
        {"a brief case has its lessons", "similar_failures",
         "{'description':'agent deleted the production database','detail':'brief'}",
         "\"lessons\":[\"", "sharedKeywords"},
        {"an ordinary bug gets no AI incidents", "find_precedents",
         "{'description':'Session cookie is dropped after a redirect when the path has a trailing "
         "slash'}",
         "\"match\":\"none\"", NULL},
        {"an agent's failure does", "find_precedents",
         "{'description':'our agent deleted the production database'}", "\"origin\":\"public\"",
         NULL},
        {"a fuller wording is no other incident", "store_analysis",
         "{'data':{'ticket_id':'INC-1','summary':'Checkout hangs for a minute after a database "
         "failover'}}",
         "updated", "warnings"},
        {"another incident under the same id is told", "store_analysis",
         "{'data':{'ticket_id':'INC-1','summary':'Invoices lack their VAT number'}}",
         "another incident", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Str reply = ask(rig, rows[i].tool, rows[i].arguments);
        if (!str_contains(reply, str_from(rows[i].has)))
            CHECK_STR(rows[i].name, reply, rows[i].has);
        CHECK(rows[i].name, !rows[i].lacks || !str_contains(reply, str_from(rows[i].lacks)));
    }
    Str tools =
        rig_post(rig, STR("/mcp"), STR("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}"));
    CHECK(str_format(&rig->arena, "tools/list stays under 14,000 bytes, at %zu", tools.len).ptr,
          tools.len < 14000 && str_contains(tools, STR("record_incident")));
    rig_close(rig);
    return check_report();
}
