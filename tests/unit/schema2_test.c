// A knowledge base of schema 1 reads the same before, during and after its migration.
#include "support/check.h"
#include "support/script.h"

#define COLUMNS "revision, action, author, changed_at, json"
#define ROW(cause)                                                                                 \
    "'{`ticket_id`:`OPS-1`,`record_id`:`kb-1`,`summary`:`Pump stalls`,`root_cause`:`" cause "`,"   \
    "`pr_link`:`shop#7`,`custom_fields`:{`id`:`10`,`url`:`https://a.example/browse/OPS-1`},"       \
    "`_origin`:{`tracker_at`:5.0,`written`:[`root_cause`],`written_at`:9.0}}'"
#define SCHEMA_1                                                                                   \
    "sql CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;"                          \
    "CREATE TABLE records (key INTEGER PRIMARY KEY, ticket TEXT UNIQUE, copied, " COLUMNS ");"     \
    "CREATE TABLE revisions (key, " COLUMNS ", PRIMARY KEY (key, revision)) WITHOUT ROWID;"        \
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, bytes);"                                         \
    "CREATE TABLE vectors (key INTEGER PRIMARY KEY, bytes);"                                       \
    "CREATE TABLE codes (page INTEGER PRIMARY KEY, bytes);"                                        \
    "INSERT INTO meta VALUES ('schema_version', 1), ('cursor:git:shop', CAST('abc def' AS BLOB))," \
    "('index', zeroblob(9)), ('sources', CAST('[{`name`:`jira "                                    \
    "a`,`tracker`:`jira`,`last_success`:60}]' AS BLOB));"                                          \
    "INSERT INTO records VALUES (1, 'ops-1', 0, 2, 'updated', 'a', 9, " ROW(                       \
        "Grit") "),"                                                                               \
                "(2, 'ops-2', 0, 1, 'created', 'a', 9, "                                           \
                "'{`ticket_id`:`OPS-2`,`_checksum`:`0000000000000000`}');"                         \
                "INSERT INTO revisions VALUES (1, 1, 'created', 'a', 8, " ROW("Sand") ")"
#define IS_WHOLE                                                                                   \
    "post /export?history=1&sources=1", "has Sand", "has `written`:[`root_cause`]",                \
        "has `_source`:{`name`:`jira a`", "lacks _checksum", "has `problem`:`altered`"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a step is joined from macros.
static const Script scripts[] = {
    {"its rows are converted, but for an altered one",
     {SCHEMA_1, IS_WHOLE, "settle", IS_WHOLE, "post /cursor?name=git:shop", "has [`abc`,`def`]",
      "sql CREATE TABLE old (count CHECK (count = 1)); INSERT INTO old SELECT count(*) FROM "
      "(SELECT json, checksum FROM records UNION ALL SELECT json, checksum FROM revisions) "
      "WHERE checksum IS NULL OR json LIKE '%_origin%'"}},
    {"its tickets are known by their site and their tracker's id",
     {SCHEMA_1, "settle",
      "file {`self`:`https://b.example/rest/api/2/issue/7`,`id`:`7`,`key`:`OPS-1`,"
      "`fields`:{`summary`:`Printer jams`}}",
      "has `created`:1",
      "file {`self`:`https://a.example/rest/api/2/issue/10`,`id`:`10`,`key`:`DEV-7`,"
      "`fields`:{`summary`:`Pump stops`,`updated`:`2024-01-01`}}",
      "get_analysis `ticket_id`:`DEV-7`", "has Grit"}},
    {"one that cannot be written is read as it is",
     {SCHEMA_1,
      "sql CREATE TRIGGER full BEFORE INSERT ON meta BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
      IS_WHOLE, "get_analysis `ticket_id`:`OPS-1`", "has Grit", "search_similar `query`:`pump`",
      "has disk is full", "delete_analysis `ticket_id`:`OPS-1`", "has disk is full",
      "sql DROP TRIGGER full", "settle", IS_WHOLE}},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

int main(void) {
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) script_run(&scripts[i]);
    return check_report();
}
