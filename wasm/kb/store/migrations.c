// kb/store/migrations.c: the history of the tables. A row of it never changes once it is released.
#include "kb/store/revisions.h"
#include "kb/store/schema.h"

#define REVISION_COLUMNS                                                                           \
    "revision INTEGER NOT NULL, action TEXT NOT NULL, author TEXT NOT NULL, "                      \
    "changed_at REAL NOT NULL, json TEXT"

// Cloudflare bills each index entry as a row, so every key but the ticket's is the table's own.
// The table `codes` holds the pages of binary vectors.
static Status create_tables(Transaction *txn) {
    Sql *sql = &txn->sql;
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID"));
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS records (key INTEGER PRIMARY KEY, "
                  "ticket TEXT NOT NULL UNIQUE, copied INTEGER NOT NULL, " REVISION_COLUMNS ")"));
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS revisions (key INTEGER NOT NULL, " REVISION_COLUMNS
                  ", PRIMARY KEY (key, revision)) WITHOUT ROWID"));
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS blocks (id INTEGER PRIMARY KEY, bytes BLOB)"));
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, bytes BLOB)"));
    TRY(SQL_PLAIN(sql, NULL,
                  "CREATE TABLE IF NOT EXISTS codes (page INTEGER PRIMARY KEY, bytes BLOB)"));
    return STATUS_OK;
}

static Status run_each(Transaction *txn, const char *const *statements, size_t count) {
    for (size_t i = 0; i < count; i++)
        TRY(sql_run(&txn->sql, txn->arena, NULL, str_from(statements[i]), NULL, 0));
    return STATUS_OK;
}

#define SOURCES_IN_META                                                                            \
    "SELECT 'tracker', listed.value ->> 'name', listed.value FROM meta, "                          \
    "json_each(iif(json_valid(CAST(meta.value AS TEXT)), CAST(meta.value AS TEXT), '[]')) listed " \
    "WHERE name = 'sources' AND listed.type = 'object' AND listed.value ->> 'name' NOT NULL "      \
    "UNION ALL SELECT 'git', substr(name, 8), CAST(value AS TEXT) FROM meta "                      \
    "WHERE name LIKE 'cursor:%'"

// A row without a checksum is still as kb/store/schema1.h tells. Of the `sources`, a tracker's
// state is JSON, and a repository's is a list of commits.
static Status add_origins(Transaction *txn) {
    static const char *const statements[] = {
        "ALTER TABLE records ADD origin TEXT",
        "ALTER TABLE records ADD checksum INTEGER",
        "ALTER TABLE records ADD restricted TEXT",
        "ALTER TABLE revisions ADD origin TEXT",
        "ALTER TABLE revisions ADD checksum INTEGER",
        ("CREATE TABLE aliases (name INTEGER NOT NULL, key INTEGER NOT NULL, "
         "PRIMARY KEY (name, key)) WITHOUT ROWID"),
        ("CREATE TABLE sources (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, "
         "state TEXT NOT NULL)"),
        ("CREATE TABLE releases (page TEXT NOT NULL, repository TEXT NOT NULL, "
         "lines TEXT NOT NULL, PRIMARY KEY (page, repository)) WITHOUT ROWID"),
        ("CREATE TABLE usage (week INTEGER PRIMARY KEY, none INTEGER, weak INTEGER, "
         "strong INTEGER, worked INTEGER, did_not_work INTEGER, not_the_same INTEGER)"),
        "INSERT INTO sources (kind, name, state) " SOURCES_IN_META,
        "DELETE FROM meta WHERE name = 'sources' OR name LIKE 'cursor:%'",
    };
    return run_each(txn, statements, COUNT_OF(statements));
}

static Status view_origins(Transaction *txn) {
    static const char *const statements[] = {
        ("CREATE TEMP VIEW records AS SELECT *, NULL AS origin, NULL AS checksum, "
         "NULL AS restricted FROM main.records"),
        "CREATE TEMP VIEW releases (page, repository, lines) AS SELECT '', '', '' WHERE 0",
        ("CREATE TEMP VIEW revisions AS SELECT *, NULL AS origin, NULL AS checksum "
         "FROM main.revisions"),
        "CREATE TEMP VIEW aliases (name, key) AS SELECT 0, 0 WHERE 0",
        "CREATE TEMP VIEW sources (id, kind, name, state) AS SELECT 0, * FROM (" SOURCES_IN_META
        ")",
    };
    return run_each(txn, statements, COUNT_OF(statements));
}

// A damaged row stays as it is, so that the doctor still finds it.
static Status convert_ticket(Transaction *txn, Arena *arena, const Revision *latest) {
    Record record;
    if (!latest->altered && revision_record(arena, latest, &record) == STATUS_OK) {
        TRY(revisions_amend(txn, latest));
        TRY(aliases_add(txn, arena, latest->key, &record));
    }
    for (Revision earlier = {0}; earlier.number + 1 < latest->number;) {
        uint32_t after = earlier.number;
        SCRATCH(scratch, arena);
        TRY(revisions_next_earlier(txn, &scratch, latest->key, after, &earlier));
        if (!earlier.altered && revision_record(&scratch, &earlier, &record) == STATUS_OK)
            TRY(revisions_amend_earlier(txn, &earlier));
        if (earlier.number <= after) break;
    }
    return STATUS_OK;
}

static Status convert_tickets(Transaction *txn, uint32_t *cursor, bool *done) {
    enum { SLICE_TICKETS = 500, SLICE_BYTES = 4 * 1024 * 1024 };
    for (size_t count = 0, bytes = 0; count < SLICE_TICKETS && bytes < SLICE_BYTES; count++) {
        SCRATCH(scratch, txn->arena);
        Revision latest;
        TRY(revisions_next(txn, &scratch, *cursor, &latest));
        *done = latest.key <= *cursor;
        if (*done) break;
        TRY(convert_ticket(txn, &scratch, &latest));
        *cursor = latest.key;
        bytes += latest.json.len * MIN(latest.number, REVISIONS_KEPT);
    }
    return STATUS_OK;
}

static const Migration migrations[] = {
    {.change_tables = create_tables},             // 1
    {add_origins, convert_tickets, view_origins}, // 2
};

const Schema current_schema = {migrations, COUNT_OF(migrations)};
