#include "kb/store/revisions.h"

#include "base/hash.h"
#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/unicode.h"
#include "kb/record/value.h"
#include "kb/store/schema1.h"

#define FACTS "key, revision, CAST(action AS BLOB), CAST(author AS BLOB), changed_at"
#define CONTENT ", CAST(json AS BLOB), CAST(origin AS BLOB), CAST(checksum AS REAL)"
#define LATEST "SELECT " FACTS CONTENT ", copied, CAST(restricted AS BLOB) FROM records "
#define EARLIER "SELECT " FACTS CONTENT " FROM revisions "
#define TEXT "CAST(? AS TEXT)"
#define TEXT_OR_NULL "nullif(" TEXT ", '')"

// A host binds every number as a double.
static double checksum_of(const Revision *revision) {
    return (double)(hash_with_number(revision->json, hash_bytes(revision->origin, 0)) >> 11);
}

static Revision take_facts(Reader *rows) {
    Revision revision = {.key = cell_take_count(rows)};
    revision.number = cell_take_count(rows);
    revision.action = cell_take(rows).bytes;
    revision.author = cell_take(rows).bytes;
    revision.changed_at = cell_take(rows).number;
    revision.json = cell_take(rows).bytes;
    return revision;
}

// The only row of a result.
static Revision take_revision(Arena *arena, Reader *row) {
    Revision revision = take_facts(row);
    revision.origin = cell_take(row).bytes;
    Cell checksum = cell_take(row);
    revision.copied = cell_take_count(row) > 0;
    revision.restricted = cell_take(row).bytes;
    if (checksum.type != CELL_NULL) revision.altered = checksum.number != checksum_of(&revision);
    if (checksum.type == CELL_NULL && revision.json.len)
        revision.altered = schema1_unpack(arena, &revision.json, &revision.origin);
    return revision;
}

#define READ_ONE(txn, arena, revision, ...)                                                        \
    Reader rows = {0};                                                                             \
    Status status = SQL_READ(&(txn)->sql, (arena), &rows, __VA_ARGS__);                            \
    *(revision) = take_revision((arena), &rows);                                                   \
    return status == STATUS_OK ? arena_status(arena) : status

static Cell ticket_name(Arena *arena, Str ticket_id) {
    return cell_bytes(unicode_lower(arena, str_trim(ticket_id)));
}

// No ticket's id starts with a space, so this sorts before every id.
static Cell purged_name(Arena *arena, Str ticket_id) {
    uint64_t hash = hash_bytes(ticket_name(arena, ticket_id).bytes, 0);
    Buf name = {.arena = arena};
    for (buf_byte(&name, ' '); hash; hash >>= 4) buf_byte(&name, (char)('a' + (hash & 15)));
    return cell_bytes(buf_str(&name));
}

static Status find_named(Transaction *txn, Arena *arena, Cell name, Revision *latest) {
    READ_ONE(txn, arena, latest, LATEST "WHERE ticket = " TEXT, name);
}

Status revisions_find_purge(Transaction *txn, Arena *arena, Str ticket_id, Revision *purge) {
    return find_named(txn, arena, purged_name(arena, ticket_id), purge);
}

Status revisions_find(Transaction *txn, Arena *arena, Str ticket_id, Revision *latest) {
    KeyList keys = {0};
    TRY(find_named(txn, arena, ticket_name(arena, ticket_id), latest));
    if (!latest->key) TRY(aliases_find(txn, arena, alias_of_former_id(arena, ticket_id), &keys));
    for (size_t i = 0; !latest->key && i < keys.len; i++) {
        Record record;
        TRY(revisions_at(txn, arena, keys.items[i], latest));
        (void)revision_record(arena, latest, &record);
        RecordSource source = record_source(arena, &record);
        if (!source_had_id(&source, str_trim(ticket_id))) *latest = (Revision){0};
    }
    return STATUS_OK;
}

static Status take_keys(Arena *arena, Reader rows, KeyList *keys) {
    while (rows.rest.len && !arena->failed) VEC_PUSH(arena, keys, cell_take_count(&rows));
    return arena_status(arena);
}

Status revisions_find_namesakes(Transaction *txn, Arena *arena, Str ticket_id, KeyList *keys) {
    Cell name = ticket_name(arena, ticket_id);
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, arena, &rows,
                 "SELECT key FROM records WHERE ticket IN (" TEXT ", " TEXT ") UNION ALL "
                 "SELECT key FROM records WHERE ticket > " TEXT " || '@' AND ticket < " TEXT
                 " || 'A' LIMIT 100",
                 purged_name(arena, ticket_id), name, name, name));
    return take_keys(arena, rows, keys);
}

Status revisions_find_created(Transaction *txn, Arena *arena, Str prefix, const Record *record,
                              KeyList *keys) {
    Cell name = ticket_name(arena, prefix);
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, arena, &rows,
                 "SELECT key FROM (SELECT key, coalesce(json, (SELECT json FROM revisions r WHERE "
                 "r.key = records.key AND r.revision = records.revision - 1)) AS text FROM records "
                 "WHERE ticket > " TEXT " AND ticket < " TEXT
                 " || ':') WHERE iif(json_valid(text), "
                 "text ->> 'created_at' = ? AND (text ->> 'summary' = " TEXT
                 " OR text ->> 'description' = " TEXT "), 0) LIMIT 2",
                 name, name, cell_number(record_number(record, FIELD_CREATED_AT)),
                 cell_bytes(record_text(record, FIELD_SUMMARY)),
                 cell_bytes(record_text(record, FIELD_DESCRIPTION))));
    return take_keys(arena, rows, keys);
}

Status revisions_find_earlier(Transaction *txn, Arena *arena, uint32_t key, uint32_t number,
                              Revision *revision) {
    READ_ONE(txn, arena, revision, EARLIER "WHERE key = ? AND revision = ?", cell_number(key),
             cell_number(number));
}

Status revisions_last_record(Transaction *txn, Arena *arena, const Revision *latest,
                             Revision *found) {
    *found = *latest;
    for (uint32_t number = latest->number; found->key && found->json.len == 0;)
        TRY(revisions_find_earlier(txn, arena, latest->key, --number, found));
    return STATUS_OK;
}

Status revisions_at(Transaction *txn, Arena *arena, uint32_t key, Revision *latest) {
    READ_ONE(txn, arena, latest, LATEST "WHERE key = ?", cell_number(key));
}

Status revisions_next(Transaction *txn, Arena *arena, uint32_t key, Revision *latest) {
    READ_ONE(txn, arena, latest, LATEST "WHERE key > ? ORDER BY key LIMIT 1", cell_number(key));
}

Status revisions_previous_live(Transaction *txn, Arena *arena, uint32_t key, Revision *latest) {
    READ_ONE(txn, arena, latest, LATEST "WHERE key < ? AND json NOT NULL ORDER BY key DESC LIMIT 1",
             cell_number(key));
}

Status revisions_next_earlier(Transaction *txn, Arena *arena, uint32_t key, uint32_t number,
                              Revision *revision) {
    READ_ONE(txn, arena, revision,
             EARLIER "WHERE key = ? AND revision > ? ORDER BY revision LIMIT 1", cell_number(key),
             cell_number(number));
}

Status revisions_list_earlier(Transaction *txn, Arena *arena, uint32_t key, RevisionList *earlier) {
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, arena, &rows,
                 "SELECT " FACTS ", substr(json, 1, 1) FROM revisions WHERE key = ? "
                 "ORDER BY revision DESC",
                 cell_number(key)));
    while (rows.rest.len && !arena->failed) VEC_PUSH(arena, earlier, take_facts(&rows));
    return arena_status(arena);
}

static Status blame(Transaction *txn, uint32_t key, Status status) {
    if (status != STATUS_DAMAGED && !sql_met_damage(&txn->sql, status)) return status;
    txn->unreadable_key = key;
    return STATUS_DAMAGED;
}

Status revision_record(Arena *arena, const Revision *revision, Record *record) {
    Status status = record_from_stored(arena, revision->json, record);
    if (revision->origin.len && json_parse(arena, revision->origin, &record->origin, NULL))
        record->origin = json_of(JSON_ABSENT);
    return arena->failed ? STATUS_NO_MEMORY : status;
}

void revision_set_record(Arena *arena, Revision *revision, const Record *record) {
    revision->json = record_to_stored(arena, record);
    revision->origin = record->origin.type ? json_to_text(arena, record->origin) : STR("");
}

Status revisions_read(Transaction *txn, Arena *arena, uint32_t key, Record *record) {
    SCRATCH(scratch, arena);
    Reader rows = {0};
    Status status = SQL_READ(&txn->sql, &scratch, &rows,
                             "SELECT CAST(json AS BLOB), CAST(origin AS BLOB) FROM records "
                             "WHERE key = ?",
                             cell_number(key));
    Revision latest = {.json = cell_take(&rows).bytes};
    latest.origin = cell_take(&rows).bytes;
    if (status == STATUS_OK) status = revision_record(arena, &latest, record);
    return blame(txn, key, status);
}

#define FIVE_PATHS ", " TEXT ", " TEXT ", " TEXT ", " TEXT ", " TEXT

Status revisions_read_fields(Transaction *txn, Arena *arena, uint32_t key, const FieldId *fields,
                             Record *record) {
    enum { PATHS = 10 };
    Cell params[PATHS + 1] = {[PATHS] = cell_number(key)};
    size_t count = 0;
    for (; fields[count] != FIELD_COUNT; count++) {
        params[count] =
            cell_bytes(str_format(arena, "$.%.*s", STR_ARG(record_fields[fields[count]].key)));
    }
    for (size_t i = count; i < PATHS; i++) params[i] = cell_bytes(STR("$._"));
    Reader rows = {0};
    Status status = sql_run(&txn->sql, arena, &rows,
                            STR("SELECT CAST(json_extract(json" FIVE_PATHS FIVE_PATHS ") AS BLOB) "
                                "FROM records WHERE key = ? AND json_valid(json)"),
                            params, COUNT_OF(params));
    TRY(blame(txn, key, status));
    Json values = {0};
    status = json_parse(arena, cell_take(&rows).bytes, &values, NULL);
    if (status != STATUS_OK)
        return status == STATUS_NO_MEMORY ? status : blame(txn, key, STATUS_DAMAGED);
    *record = (Record){0};
    for (size_t i = 0; i < count; i++) {
        Json value = {0};
        if (!json_is_nothing(json_at(values, i)))
            value_read(arena, fields[i], json_at(values, i), &value);
        if (value.type != JSON_NULL) record->values[fields[i]] = value;
    }
    return arena_status(arena);
}

Status revisions_parse(Transaction *txn, Arena *arena, const Revision *revision, Record *record) {
    Status status = revision_record(arena, revision, record);
    if (status != STATUS_DAMAGED) return status;
    txn->sql.problem =
        str_format(txn->arena,
                   "revision %u of the record in row %u is not readable; "
                   "restore_analysis or delete_analysis can replace it, and " RUN_DOCTOR,
                   revision->number, revision->key);
    return STATUS_STORAGE;
}

static Status keep_earlier(Transaction *txn, const Revision *latest) {
    Cell key = cell_number(latest->key);
    TRY(SQL_WRITE(&txn->sql,
                  "INSERT OR REPLACE INTO revisions SELECT key, revision, action, author, "
                  "changed_at, json, origin, checksum FROM records WHERE key = ?",
                  key));
    if (latest->number <= REVISIONS_KEPT) return STATUS_OK;
    return SQL_WRITE(&txn->sql,
                     "DELETE FROM revisions WHERE key = ? AND revision <= ? AND revision NOT IN "
                     "(SELECT revision FROM revisions WHERE key = ? AND action <> '" ACTION_REPORTED
                     "' ORDER BY revision DESC LIMIT ?)",
                     key, cell_number(latest->number - REVISIONS_KEPT), key,
                     cell_number(REVISIONS_KEPT));
}

static Status rename_ticket(Transaction *txn, uint32_t key, Cell name) {
    return SQL_WRITE(&txn->sql, "UPDATE OR REPLACE records SET ticket = " TEXT " WHERE key = ?",
                     name, cell_number(key));
}

Status revisions_rename(Transaction *txn, uint32_t key, Str ticket_id) {
    return rename_ticket(txn, key, ticket_name(txn->arena, ticket_id));
}

#define SET_CONTENT "json = " TEXT_OR_NULL ", origin = " TEXT_OR_NULL ", checksum = ?"
// No checksum is negative.
#define CONTENT_CELLS(revision)                                                                    \
    cell_bytes((revision)->json), cell_bytes((revision)->origin),                                  \
        cell_number((revision)->altered ? -1 : checksum_of(revision))
#define REVISION_CELLS(revision)                                                                   \
    cell_number((revision)->copied), cell_number((revision)->number),                              \
        cell_bytes((revision)->action), cell_bytes((revision)->author),                            \
        cell_number((revision)->changed_at), CONTENT_CELLS(revision)

static Status replace_latest(Transaction *txn, const Revision *next) {
    return SQL_WRITE(&txn->sql,
                     "UPDATE records SET copied = ?, revision = ?, action = " TEXT
                     ", author = " TEXT ", changed_at = ?, " SET_CONTENT " WHERE key = ?",
                     REVISION_CELLS(next), cell_number(next->key));
}

static Status insert(Transaction *txn, Cell name, Revision *first) {
    if (txn->last_key == 0) {
        Reader rows = {0};
        TRY(SQL_PLAIN(&txn->sql, &rows, "SELECT max(key) FROM records"));
        txn->last_key = cell_take_count(&rows);
    }
    first->key = ++txn->last_key;
    return SQL_WRITE(&txn->sql,
                     "INSERT INTO records VALUES (?, " TEXT ", ?, ?, " TEXT ", " TEXT
                     ", ?, " TEXT_OR_NULL ", " TEXT_OR_NULL ", ?, NULL)",
                     cell_number(first->key), name, REVISION_CELLS(first));
}

Status revisions_add(Transaction *txn, Str ticket_id, const Revision *latest, Revision *next) {
    Cell name = ticket_name(txn->arena, ticket_id);
    next->key = latest->key;
    if (latest->key == 0) return insert(txn, name, next);
    TRY(keep_earlier(txn, latest));
    return replace_latest(txn, next);
}

Status revisions_contain(Transaction *txn, uint32_t key, Str text, bool *found) {
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, txn->arena, &rows,
                 "SELECT 1 FROM records WHERE key = ? AND instr(json, " TEXT ") UNION "
                 "SELECT 1 FROM revisions WHERE key = ? AND instr(json, " TEXT ")",
                 cell_number(key), cell_bytes(text), cell_number(key), cell_bytes(text)));
    *found = rows.rest.len > 0;
    return STATUS_OK;
}

Status revisions_amend(Transaction *txn, const Revision *latest) {
    return SQL_WRITE(&txn->sql, "UPDATE records SET " SET_CONTENT " WHERE key = ?",
                     CONTENT_CELLS(latest), cell_number(latest->key));
}

Status revisions_amend_earlier(Transaction *txn, const Revision *revision) {
    return SQL_WRITE(
        &txn->sql, "UPDATE revisions SET " SET_CONTENT " WHERE key = ? AND revision = ?",
        CONTENT_CELLS(revision), cell_number(revision->key), cell_number(revision->number));
}

Status revisions_add_earlier(Transaction *txn, const Revision *revision) {
    return SQL_WRITE(&txn->sql,
                     "INSERT INTO revisions VALUES (?, ?, " TEXT ", " TEXT ", ?, " TEXT_OR_NULL
                     ", " TEXT_OR_NULL ", ?)",
                     cell_number(revision->key), cell_number(revision->number),
                     cell_bytes(revision->action), cell_bytes(revision->author),
                     cell_number(revision->changed_at), CONTENT_CELLS(revision));
}

Status revisions_remove_earlier(Transaction *txn, const Revision *revision) {
    return SQL_WRITE(&txn->sql, "DELETE FROM revisions WHERE key = ? AND revision = ?",
                     cell_number(revision->key), cell_number(revision->number));
}

Status revisions_set_restricted(Transaction *txn, uint32_t key, Str restricted) {
    return SQL_WRITE(&txn->sql, "UPDATE records SET restricted = " TEXT_OR_NULL " WHERE key = ?",
                     cell_bytes(restricted), cell_number(key));
}

Status revisions_erase(Transaction *txn, uint32_t key) {
    TRY(SQL_WRITE(&txn->sql, "DELETE FROM revisions WHERE key = ?", cell_number(key)));
    return SQL_WRITE(&txn->sql, "DELETE FROM records WHERE key = ?", cell_number(key));
}

Status revisions_purge(Transaction *txn, uint32_t key, Str origin) {
    Str name = {0};
    TRY(revisions_name(txn, txn->arena, key, &name));
    TRY(SQL_WRITE(&txn->sql, "DELETE FROM revisions WHERE key = ?", cell_number(key)));
    TRY(rename_ticket(txn, key, purged_name(txn->arena, name)));
    TRY(revisions_set_restricted(txn, key, STR("")));
    return replace_latest(txn, &(Revision){.key = key,
                                           .action = STR(ACTION_PURGED),
                                           .author = txn->author,
                                           .changed_at = txn->now,
                                           .origin = origin});
}

#define PURGE_MARK "purged:"

Status revisions_name(Transaction *txn, Arena *arena, uint32_t key, Str *name) {
    Reader rows = {0};
    TRY(SQL_READ(&txn->sql, arena, &rows, "SELECT ticket FROM records WHERE key = ?",
                 cell_number(key)));
    *name = cell_take(&rows).bytes;
    if (str_starts_with(*name, STR(" ")))
        *name = str_format(arena, PURGE_MARK "%.*s", STR_ARG(str_skip(*name, 1)));
    return arena_status(arena);
}

bool revisions_is_purge_mark(Str name) { return str_starts_with(name, STR(PURGE_MARK)); }

uint64_t revisions_purged_hash(Str mark) {
    uint64_t hash = 0;
    for (size_t i = mark.len; i > strlen(PURGE_MARK); i--)
        hash = hash << 4 | ((uint64_t)(mark.ptr[i - 1] - 'a') & 15);
    return hash;
}

Status revisions_add_purge(Transaction *txn, Str mark, Revision *purge) {
    Cell name =
        cell_bytes(str_format(txn->arena, " %.*s", STR_ARG(str_skip(mark, strlen(PURGE_MARK)))));
    Revision known;
    TRY(find_named(txn, txn->arena, name, &known));
    if (known.key) return STATUS_OK;
    *purge = (Revision){.action = STR(ACTION_PURGED),
                        .author = purge->author,
                        .changed_at = purge->changed_at,
                        .origin = purge->origin};
    return insert(txn, name, purge);
}
