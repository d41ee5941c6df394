// A host for the whole core: SQLite in memory, a canned registry, and a toy encoder.
#pragma once
#include "host/operations.h"
#include "sqlite_database.h"

typedef struct {
    App app;
    SqliteDatabase sqlite;
    Arena arena; // The test's own. Results live here, until the rig closes.
    double now_ms;
    const char *rights; // "admin" at first.
    bool can_encode;
    size_t queries_encoded;
    struct {
        Str export, search, tags; // An empty one fails with HTTP 500.
    } registry;
    bool (*gate)(void); // Set only while the core runs; see mem_set_gate.
    size_t heap_bytes;  // Likewise; see mem_set_limit.
} Rig;

// `variables` is a JSON object.
Rig *rig_open(const char *variables);
void rig_close(Rig *rig);

// One operation. Its output is empty if it failed.
HostFrame rig_operate(Rig *rig, Str head, Str body);

// Posts to /mcp, /import or /export, with any query, and meets the core's needs. Gives the body.
Str rig_post(Rig *rig, Str target, Str body);

// The text of a tool's result, or else the whole reply.
Str rig_call(Rig *rig, const char *tool, const char *arguments);

// The same as JSON. `arguments` may quote with apostrophes, which spares C's backslashes.
__attribute__((format(printf, 3, 4))) Json rig_ask(Rig *rig, const char *tool,
                                                   const char *arguments, ...);
// Imports lines that are written so.
Str rig_import(Rig *rig, const char *lines);
// The ticket ids in a reply's list, with spaces between them.
Str rig_ids(Rig *rig, Json list);

// Does all maintenance.
void rig_settle(Rig *rig);

// JSON Lines of records T-`from` and on, each with a word of its own, such as w17x.
Str rig_records(Rig *rig, size_t from, size_t count);

// Converts a file, fed `piece_bytes` at a time, to JSON Lines.
Str rig_convert(Rig *rig, Str file, size_t piece_bytes);
