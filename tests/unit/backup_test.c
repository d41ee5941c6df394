// A backup brings back what a knowledge base lacks, and undoes nothing that has happened since.
#include "support/check.h"
#include "support/script.h"

#define TICKETS                                                                                    \
    "file Issue key,Summary,Status,Created,Updated\nA-1,Pump stalls,Open,2024-01-01,2024-01-01\n"  \
    "A-2,Valve leaks,Open,2024-01-01,2024-01-01\n"
#define LATER "file Issue key,Summary,Status,Updated\nA-1,Pump stalls at night,Done,2024-02-01\n"
#define GET(id) "get_analysis `ticket_id`:`" id "`"
#define CAUSE(text) "store_analysis `data`:{`ticket_id`:`A-1`,`root_cause`:`" text "`}"
#define DELETE(more) "delete_analysis `ticket_id`:`A-2`" more
#define BACK_UP "keep /export?history=1&sources=1"
#define WORKED(note) "report_outcome `ticket_id`:`A-1`,`outcome`:`worked`,`note`:`" note "`"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a step is joined from macros.
static const Script scripts[] = {
    {"a refilled base gains the last analysis, and keeps the tracker's later version",
     {TICKETS, CAUSE("Sand"), CAUSE("Grit"), BACK_UP, "new", TICKETS, LATER, "load",
      "has `updated`:1,", "has `skipped`:0", GET("A-1"), "has Grit", "has at night", "load",
      "has `updated`:0"}},
    {"but not one that had been undone",
     {TICKETS, CAUSE("Sand"), "restore_analysis `ticket_id`:`A-1`", BACK_UP, "new", TICKETS, "load",
      GET("A-1"), "lacks Sand"}},
    {"a later analysis stays",
     {TICKETS, CAUSE("Sand"), BACK_UP, "new", TICKETS, CAUSE("Grit"), "load", GET("A-1"),
      "has Grit"}},
    {"so do an undoing and a deletion",
     {TICKETS, CAUSE("Sand"), BACK_UP, "restore_analysis `ticket_id`:`A-1`", DELETE(""), "load",
      "has `updated`:0", GET("A-1"), "lacks Sand", GET("A-2"), "has No analysis"}},
    {"a refilled base gains the deletions",
     {TICKETS, DELETE(""), BACK_UP, "new", TICKETS, "load", GET("A-2"), "has No analysis"}},
    {"and the purges",
     {TICKETS, DELETE(",`purge`:true"), BACK_UP, "new", TICKETS, "load", "has purge it here too",
      GET("A-2"), "has No analysis"}},
    {"a ticket that was purged since stays out",
     {TICKETS, BACK_UP, DELETE(",`purge`:true"), "load", "post /export?history=1", "lacks Valve"}},
    {"a lost change comes back",
     {TICKETS, CAUSE("Sand"), CAUSE("Grit"), BACK_UP,
      "sql UPDATE records SET json = '{' WHERE key = 1", "post /repair?rebuild=1",
      "restore_analysis `ticket_id`:`A-1`,`revision`:2", GET("A-1"), "has Sand", "load", GET("A-1"),
      "has Grit"}},
    {"so does a lost revision",
     {TICKETS, CAUSE("Sand"), CAUSE("Grit"), BACK_UP,
      "sql DELETE FROM revisions WHERE revision = 2", "load", GET("A-1") ",`revision`:2",
      "has Sand", GET("A-1"), "has Grit"}},
    {"a change in place hides no damage from the doctor",
     {"line {`ticket_id`:`A-1`,`summary`:`Pump stalls`}", CAUSE("Sand"),
      "sql UPDATE records SET json = replace(json, 'stalls', 'stulls')", CAUSE("Sand"),
      "post /check", "has `altered`", GET("A-1"), "has differs from what was stored"}},
    {"only an admin restores a history or a purge",
     {TICKETS, DELETE(",`purge`:true"), BACK_UP, "new", "as write", "load", "has `failed`:2",
      "has needs admin rights", TICKETS, "has `created`:2"}},
    {"what was deleted needs write rights",
     {TICKETS, DELETE(""), "as read", GET("A-2") ",`revision`:1", "has No analysis",
      "post /export?history=1", "has write rights", "as write", GET("A-2") ",`revision`:1",
      "has Valve"}},
    {"the weekly counts come back, and only once",
     {TICKETS,
      WORKED("once"),
      "sql INSERT INTO usage VALUES (1, 3, 2, 1, 0, 0, 0)",
      BACK_UP,
      "new",
      "load",
      "has `failed`:0",
      "load",
      "get_kb_stats ",
      "has `worked`:1",
      WORKED("twice"),
      "load",
      BACK_UP,
      "has `worked`:2",
      "has `week`:`1970-01-12`,`searches`:6,`none`:3,`weak`:2,`strong`:1",
      "line {`_usage`:{`week`:`soon`}}",
      "has `failed`:1",
      "as write",
      "line {`_usage`:{`week`:`2024-01-01`}}",
      "has needs admin rights"}},
    {"a backup says when it is cut",
     {"file {`_backup`:`start`}\n{`ticket_id`:`A-1`}\n", "has is incomplete", "has `created`:1",
      "file {`_backup`:`start`}\n{`_backup`:`end`,`lines`:1}\n", "has is incomplete",
      "file {`_backup`:`start`}\n{`ticket_id`:`A-1`}\n{`_backup`:`end`,`lines`:1}\n",
      "lacks is incomplete"}},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

int main(void) {
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) script_run(&scripts[i]);
    return check_report();
}
