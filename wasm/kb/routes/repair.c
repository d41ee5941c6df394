// kb/routes/repair.c: mending damaged tickets, with all that can still be read of them.
#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/number.h"
#include "base/unicode.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "kb/change.h"
#include "kb/index/index.h"
#include "kb/record/record.h"
#include "kb/record/value.h"
#include "kb/remedies.h"
#include "kb/routes/routes.h"
#include "kb/store/walk.h"
#include "kb/transaction.h"
#include "kb/vectors/vectors.h"

// The keys of a stored record in their order. Schema 1 has two more after the fields.
enum { KEY_ORIGIN = FIELD_COUNT, KEY_CHECKSUM, KEY_COUNT };

static Str marker_of(Arena *arena, size_t key) {
    Str name = key < FIELD_COUNT   ? record_fields[key].key
               : key == KEY_ORIGIN ? STR(ORIGIN_KEY)
                                   : STR("_checksum");
    return str_format(arena, "\"%.*s\":", STR_ARG(name));
}

// Undoes the common escapes, and leaves out control characters, as which lost bytes read.
static Str legible(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '\\' && i + 1 < text.len && ascii_is_one_of(text.ptr[i + 1], "nrt\"\\")) {
            c = text.ptr[++i];
            buf_byte(&out, (char)(c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c));
        } else if ((unsigned char)c >= ' ') {
            buf_byte(&out, c);
        }
    }
    return utf8_repair(arena, buf_str(&out));
}

static Str without_last(Str text, const char *set) {
    return str_head(text, text.len - (text.len && ascii_is_one_of(text.ptr[text.len - 1], set)));
}

// The length of the JSON string that `text` starts with, if a comma follows it.
static size_t string_length(Str text) {
    for (size_t i = 1; str_starts_with(text, STR("\"")) && i + 1 < text.len; i++) {
        if (text.ptr[i] == '"') return text.ptr[i + 1] == ',' ? i + 1 : text.len;
        i += text.ptr[i] == '\\';
    }
    return text.len;
}

// `text` is all that stands between this key and the next that could be found.
static void read_piece(Arena *arena, size_t key, Str text, Record *record, Buf *rest) {
    if (key == KEY_CHECKSUM) return;
    text = without_last(text, ",}");
    size_t length = string_length(text);
    buf_join(rest, "\n", legible(arena, str_skip(text, length + 1)));
    text.len = length;
    Json sent = {0};
    bool parsed = json_parse(arena, text, &sent, NULL) == STATUS_OK;
    if (key == KEY_ORIGIN) {
        if (parsed) record->origin = sent;
        return;
    }
    if (!parsed && key != FIELD_TICKET_ID && record_fields[key].kind == KIND_TEXT) {
        Str inner = str_skip(text, str_starts_with(text, STR("\"")));
        sent = json_string(legible(arena, without_last(inner, "\"")));
        parsed = true;
    }
    Json value = {0};
    if (!parsed || value_read(arena, (FieldId)key, sent, &value).len)
        buf_join(rest, "\n", legible(arena, text));
    else if (value.type != JSON_NULL)
        record->values[key] = value;
}

// Reads `stored` field by field, so that damage costs only the field that it touches. A text that
// is broken is kept as far as it reads. What fits no field goes to `custom_fields.damaged_text`.
// Each field that is found replaces the one in `*record`, and the others stay.
static Status remains_read(Arena *arena, Str stored, Record *record) {
    Buf rest = {.arena = arena};
    size_t open = KEY_COUNT;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        // The objects at the end may hold a field's name as a key of their own.
        size_t limit = stored.len;
        for (size_t later = MAX(key + 1, FIELD_CUSTOM_FIELDS); later < KEY_COUNT; later++)
            limit = MIN(limit, str_find(stored, marker_of(arena, later)));
        Str marker = marker_of(arena, key);
        size_t at = str_find(str_head(stored, limit), marker);
        if (at == limit) continue;
        if (open < KEY_COUNT)
            read_piece(arena, open, str_head(stored, at), record, &rest);
        else if (at > 1)
            buf_put(&rest, legible(arena, str_head(stored, at)));
        stored = str_skip(stored, at + marker.len);
        open = key;
    }
    if (open < KEY_COUNT)
        read_piece(arena, open, stored, record, &rest);
    else if (stored.len > 1)
        buf_put(&rest, legible(arena, stored));
    Json *custom = &record->values[FIELD_CUSTOM_FIELDS];
    if (rest.len && !custom->type) *custom = json_of(JSON_OBJECT);
    if (rest.len) json_set(arena, custom, "damaged_text", json_string(buf_str(&rest)));
    return arena_status(arena);
}

enum { MOST_ROWS = 2000 };

typedef struct {
    Call *call;
    Str rows;
    Json mended;
} Repair;

typedef struct {
    Transaction *txn;
    uint32_t key;
    Str name;
    uint32_t last_record; // The number of the last earlier revision that holds a record, or 0.
    const char *result;
} Ticket;

// Such a row may well be intact, so only a salvage of the file may give it up.
static bool is_unreachable(const Visit *visit) {
    return visit->damage && visit->revision.number == 0 && visit->revision.action.len == 0;
}

static bool has_fields(const Record *record) {
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field != FIELD_TICKET_ID && record->values[field].type) return true;
    return false;
}

// The checksum is made anew, so a tag keeps the doubt in sight.
static Status seal(const Ticket *ticket, Arena *arena, Record *record, Revision *revision) {
    Str id = unicode_lower(arena, record_text(record, FIELD_TICKET_ID));
    if (!str_equal(id, ticket->name))
        record->values[FIELD_TICKET_ID] = json_string(utf8_repair(arena, ticket->name));
    Json tags = json_of(JSON_ARRAY);
    for (size_t i = 0; i < record->values[FIELD_TAGS].members.len; i++) {
        Json tag = json_at(record->values[FIELD_TAGS], i);
        if (!str_is(tag.text, "damaged")) json_push(arena, &tags, tag);
    }
    json_push(arena, &tags, json_word("damaged"));
    record->values[FIELD_TAGS] = tags;
    Json origin = {0};
    if (json_parse(arena, revision->origin, &origin, NULL) == STATUS_OK) record->origin = origin;
    revision_set_record(arena, revision, record);
    revision->altered = false;
    return arena_status(arena);
}

// A damaged revision may be the only account of a change, so what can be read of it stays.
static Status mend_earlier(Ticket *ticket, Arena *arena, Revision revision) {
    Record record = {0};
    ticket->result = "history";
    TRY(remains_read(arena, revision.json, &record));
    if (!has_fields(&record)) return revisions_remove_earlier(ticket->txn, &revision);
    ticket->last_record = revision.number;
    TRY(seal(ticket, arena, &record, &revision));
    return revisions_amend_earlier(ticket->txn, &revision);
}

static Status mend_history(Ticket *ticket, bool *unreachable) {
    Walk walk = {.txn = ticket->txn, .history = true, .key = ticket->key - 1};
    for (;;) {
        SCRATCH(scratch, ticket->txn->arena);
        Visit visit;
        TRY(walk_next(&walk, &scratch, &visit));
        *unreachable = is_unreachable(&visit);
        if (visit.is_latest || *unreachable) return STATUS_OK;
        if (visit.damage)
            TRY(mend_earlier(ticket, &scratch, visit.revision));
        else if (visit.revision.json.len)
            ticket->last_record = visit.revision.number;
    }
}

// No deletion is left behind, since that would keep an import from bringing the ticket back.
static Status remove_ticket(Ticket *ticket) {
    ticket->result = "removed";
    TRY(SQL_WRITE(&ticket->txn->sql, "DELETE FROM aliases WHERE key = ?",
                  cell_number(ticket->key)));
    return revisions_erase(ticket->txn, ticket->key);
}

static Status set_action(const Ticket *ticket, const char *action) {
    return SQL_WRITE(&ticket->txn->sql,
                     "UPDATE records SET action = CAST(? AS TEXT), author = '" AUTHOR_OF_LOSS
                     "' WHERE key = ?",
                     cell_bytes(str_from(action)), cell_number(ticket->key));
}

// The change that is lost may have deleted the ticket, or restricted it if it came from a tracker.
static Status hide(Ticket *ticket, Revision *latest, const Record *before) {
    Arena *arena = ticket->txn->arena;
    RecordSource source = record_source(arena, before);
    ticket->result = "hidden";
    latest->origin = source_alone(arena, source);
    latest->altered = false;
    TRY(revisions_amend(ticket->txn, latest));
    return set_action(ticket, str_is(source.tracker, "Jira") ? ACTION_RESTRICTED : ACTION_DELETED);
}

static Status mend_latest(Ticket *ticket, const Visit *visit) {
    Transaction *txn = ticket->txn;
    Arena *arena = txn->arena;
    Revision latest = visit->revision;
    if (revisions_is_purge_mark(ticket->name) && latest.json.len == 0)
        return set_action(ticket, ACTION_PURGED);
    TRY(remedy_unreadable_record(txn, ticket->key));
    Record *record = arena_zeroed(arena, 1, sizeof *record);
    if (!record) return STATUS_NO_MEMORY;
    // A record that still parses lacks no field, so nothing of an earlier one belongs in it.
    if (visit->damage == DAMAGE_ALTERED) ticket->last_record = 0;
    if (ticket->last_record) {
        Revision earlier;
        TRY(revisions_find_earlier(txn, arena, ticket->key, ticket->last_record, &earlier));
        TRY(revisions_parse(txn, arena, &earlier, record));
        if (latest.json.len == 0) return hide(ticket, &latest, record);
    }
    TRY(remains_read(arena, latest.json, record));
    if (!has_fields(record)) return remove_ticket(ticket);
    ticket->result = visit->damage == DAMAGE_ALTERED ? "accepted" : "pieced";
    TRY(seal(ticket, arena, record, &latest));
    TRY(revisions_amend(txn, &latest));
    return index_add(txn, ticket->key, record, latest.json);
}

static Status mend_ticket(Ticket *ticket, Arena *reply_arena) {
    Transaction *txn = ticket->txn;
    Visit latest;
    TRY(walk_next(&(Walk){.txn = txn, .key = ticket->key - 1}, txn->arena, &latest));
    if (latest.revision.key == 0) return STATUS_OK;
    TRY(walk_find_name(txn, reply_arena, ticket->key, &ticket->name));
    ticket->result = "tidied";
    bool unreachable = is_unreachable(&latest);
    if (!unreachable) TRY(mend_history(ticket, &unreachable));
    if (unreachable) {
        ticket->result = "unreachable";
        return STATUS_OK;
    }
    TRY(vectors_open(txn));
    Status vector = vectors_verify(txn, ticket->key);
    TRY(vector == STATUS_DAMAGED ? vectors_remove(txn, ticket->key) : vector);
    if (latest.damage) return mend_latest(ticket, &latest);
    ticket->last_record = 0;
    return STATUS_OK;
}

static Status mend_next(void *context, bool fresh, bool *done) {
    (void)fresh;
    Repair *repair = context;
    Transaction *txn = repair->call->transaction;
    double row = 0;
    if (!number_parse(str_trim(str_cut(&repair->rows, '\n')), &row) || row < 1 || row > INT32_MAX ||
        repair->mended.members.len == MOST_ROWS) {
        return call_refuse(repair->call, STR("the body must list up to 2,000 rows, one a line"));
    }
    *done = repair->rows.len == 0;
    Arena *arena = repair->call->arena;
    Ticket ticket = {.txn = txn, .key = (uint32_t)row};
    TRY(mend_ticket(&ticket, arena));
    if (!ticket.result) return STATUS_OK;
    Json revision =
        ticket.last_record ? json_count(arena, ticket.last_record) : json_of(JSON_ABSENT);
    json_push(arena, &repair->mended,
              JSON_OBJECT_OF(arena, {"ticket_id", json_string(utf8_repair(arena, ticket.name))},
                             {"row", json_count(arena, ticket.key)},
                             {"result", json_word(ticket.result)}, {"revision", revision}));
    return STATUS_OK;
}

static Status repair_rows(void *context) {
    const RouteRequest *asked = context;
    Call *call = asked->call;
    Repair repair = {call, str_trim(asked->body), json_of(JSON_ARRAY)};
    if (uri_flag(asked->query, "rebuild")) TRY(remedy_derived_data(call->transaction));
    if (repair.rows.len) TRY(transaction_stepwise(call->transaction, mend_next, &repair));
    call->text = json_to_text(call->arena, JSON_OBJECT_OF(call->arena, {"mended", repair.mended}));
    return STATUS_OK;
}

Status health_repair(const Kb *kb, Call *call, Str query, Str body) {
    return route_transact((RouteRequest){kb, call, query, body}, true, repair_rows);
}
