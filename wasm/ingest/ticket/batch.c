#include "ingest/ticket/batch.h"

#include "base/hash.h"
#include "base/json_write.h"
#include "base/mem.h"
#include "base/unicode.h"
#include "ingest/ticket/shorten.h"
#include "ingest/ticket/ticket.h"
#include "kb/record/parts.h"
#include "kb/record/source.h"

static bool has_links(const Ticket *ticket) {
    const bool *has = ticket->has_column;
    return has[ROLE_DUPLICATE_OF] || has[ROLE_DUPLICATED_BY] || has[ROLE_LINK];
}

// A field is also told by the columns that it is derived from.
static bool tells_field(const Ticket *ticket, FieldId field, bool is_open) {
    const bool *has = ticket->has_column;
    if (field == FIELD_VERDICT) return has[field] || has[ROLE_RESOLUTION] || is_open;
    if (field == FIELD_RESOLVED_AT || field == FIELD_RESOLUTION_TIME_HOURS)
        return has[field] || has[FIELD_RESOLVED_AT] || is_open;
    if (field == FIELD_ERROR_TYPE || field == FIELD_SIGNATURE)
        return has[field] || has[FIELD_DESCRIPTION];
    if (field == FIELD_RELATED_TICKETS) return has[field] || has_links(ticket);
    return has[field] && part_exists(record_fields[field].key);
}

static void add_custom(const Ticket *ticket, Json *empty, bool told, Str key) {
    if (!told || json_find(ticket->record.values[FIELD_CUSTOM_FIELDS], key).type) return;
    json_push(ticket->arena, empty, json_string(part_of_custom_key(ticket->arena, key)));
}

// The IMPORT_KEY of a finished ticket's line; absent for a record that a knowledge base exported.
static Json import_note(const Ticket *ticket) {
    Json none = json_of(JSON_ABSENT);
    if (ticket_is_ours(ticket)) return none;
    const bool *has = ticket->has_column;
    bool is_open = ticket->status.len && ticket_outcome(ticket).progress == PROGRESS_OPEN;
    Json empty = json_of(JSON_ARRAY);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!ticket->record.values[field].type && tells_field(ticket, field, is_open))
            json_push(ticket->arena, &empty, json_string(record_fields[field].key));
    }
    add_custom(ticket, &empty, has[ROLE_STATUS], STR("status"));
    add_custom(ticket, &empty, has[ROLE_RESOLUTION] || is_open, STR("resolution"));
    add_custom(ticket, &empty, has[ROLE_COMMENT], STR("comments"));
    add_custom(ticket, &empty, has[ROLE_WORKAROUND], STR("workaround"));
    add_custom(ticket, &empty, has[FIELD_COMPONENT], STR("components"));
    add_custom(ticket, &empty, has_links(ticket), STR("links"));
    for (size_t i = 0; i < ticket->blank_columns.len; i++)
        add_custom(ticket, &empty, true, ticket->blank_columns.items[i]);
    // The comments that are held would be kept, and the hidden one with them.
    bool fewer = ticket->comments_counted > ticket->comments_given && !ticket->comments_hidden;
    Json note = JSON_OBJECT_OF(ticket->arena, {"source", json_word("tracker")},
                               {"empty", json_filled(empty)}, {"fewer_comments", json_mark(fewer)});
    json_extend(ticket->arena, &note, ticket->note);
    return note;
}

typedef struct SeenTicket {
    uint64_t version; // Of the id and the time of the change; 0 for a free slot.
    uint64_t content;
} SeenTicket;

void seen_tickets_free(SeenTickets *seen) {
    mem_free(seen->slots);
    *seen = (SeenTickets){0};
}

static SeenTicket *slot_for(const SeenTickets *seen, uint64_t version) {
    size_t at = (size_t)(version >> 1) % seen->slot_count;
    while (seen->slots[at].version && seen->slots[at].version != version) {
        at = (at + 1) % seen->slot_count;
    }
    return &seen->slots[at];
}

static bool grow(SeenTickets *seen) {
    if (4 * seen->count < 3 * seen->slot_count) return true;
    SeenTickets larger = {NULL, seen->count, MAX(2 * seen->slot_count, 1024)};
    larger.slots = mem_alloc(larger.slot_count * sizeof(SeenTicket));
    if (!larger.slots) return false;
    memset(larger.slots, 0, larger.slot_count * sizeof(SeenTicket));
    for (size_t i = 0; i < seen->slot_count; i++) {
        SeenTicket old = seen->slots[i];
        if (old.version) *slot_for(&larger, old.version) = old;
    }
    seen_tickets_free(seen);
    *seen = larger;
    return true;
}

static void add_flaw(Arena *arena, Json *list, size_t row, Flaw flaw) {
    Json column = json_filled(json_string(str_copy(arena, flaw.column)));
    json_push(arena, list,
              JSON_OBJECT_OF(arena, {"row", row ? json_count(arena, row) : json_of(JSON_ABSENT)},
                             {"column", column},
                             {"cause", json_string(str_copy(arena, flaw.cause))}));
}

void batch_add_problem(Batch *batch, size_t row, Flaw flaw) {
    add_flaw(batch->arena, &batch->problems, row, flaw);
}
void batch_add_warning(Batch *batch, size_t row, Flaw flaw) {
    add_flaw(batch->arena, &batch->warnings, row, flaw);
}

// Two rows for one ticket would overwrite each other on every import, unless one is dated later.
static bool is_first_seen(Batch *batch, Arena *scratch, size_t row, const Record *record,
                          Json extra, Str line) {
    Str id = record_text(record, FIELD_TICKET_ID);
    uint64_t version = hash_bytes(unicode_lower(scratch, id), 0);
    version = hash_bytes(record_source(scratch, record).site, version);
    version = hash_bytes(json_get(json_get(extra, IMPORT_KEY), "site").text, version);
    version = hash_bytes(record->values[FIELD_UPDATED_AT].text, version);
    version = hash_bytes(json_to_text(scratch, json_get(extra, REVISION_KEY)), version) | 1;
    if (!grow(batch->seen)) {
        arena_mark_failed(batch->arena);
        return false;
    }
    SeenTicket *slot = slot_for(batch->seen, version);
    uint64_t content = hash_bytes(line, 0);
    if (slot->version == 0) {
        *slot = (SeenTicket){version, content};
        batch->seen->count++;
        return true;
    }
    // A commit that was picked onto another branch differs only in its hash.
    if (slot->content == content || json_get(json_get(extra, IMPORT_KEY), "fixes").type) {
        batch->repeats++;
    } else {
        Str cause =
            str_format(scratch,
                       "ticket %.*s came earlier with other values, which were kept; if it is "
                       "another tracker's, import its file by itself, with --source NAME",
                       STR_ARG(id));
        batch_add_problem(batch, row, (Flaw){.cause = cause});
    }
    return false;
}

void batch_add_record(Batch *batch, Arena *scratch, size_t row, const Record *record, Json extra) {
    Str line = record_to_stored(scratch, record);
    Str problem = record_size_problem(scratch, record, line);
    if (problem.len) {
        batch_add_problem(batch, row, (Flaw){.cause = problem});
        return;
    }
    if (scratch->failed || !is_first_seen(batch, scratch, row, record, extra, line)) return;
    Json rest = JSON_OBJECT_OF(scratch, {ORIGIN_KEY, record->origin});
    json_extend(scratch, &rest, extra);
    buf_put(&batch->lines, str_head(line, line.len - (rest.members.len > 0)));
    if (rest.members.len) {
        buf_byte(&batch->lines, ',');
        buf_put(&batch->lines, str_skip(json_to_text(scratch, rest), 1));
    }
    buf_byte(&batch->lines, '\n');
    json_push(batch->arena, &batch->rows, json_count(batch->arena, row));
}

// The line says which ticket is gone, and holds none of its text.
static void add_spam(Batch *batch, size_t row, const Ticket *ticket) {
    Arena *arena = ticket->arena;
    const Json *values = ticket->record.values;
    Record gone = {.values = {[FIELD_TICKET_ID] = values[FIELD_TICKET_ID],
                              [FIELD_CREATED_AT] = values[FIELD_CREATED_AT],
                              [FIELD_UPDATED_AT] = values[FIELD_UPDATED_AT]}};
    record_set_custom(arena, &gone, "url", json_get(values[FIELD_CUSTOM_FIELDS], "url"));
    Json note = import_note(ticket);
    json_set(arena, &note, "gone", json_bool(true));
    batch_add_record(batch, arena, row, &gone, JSON_OBJECT_OF(arena, {IMPORT_KEY, note}));
}

void batch_add_ticket(Batch *batch, size_t row, Ticket *ticket) {
    if (ticket->left_out) return;
    ticket_finish(ticket);
    if (ticket->flaw.cause.len) {
        batch_add_problem(batch, row, ticket->flaw);
        return;
    }
    if (ticket->is_spam) {
        add_spam(batch, row, ticket);
        return;
    }
    batch->remarks->ticket_count++;
    Str loss = ticket_is_ours(ticket) ? STR("") : shorten_record(ticket->arena, &ticket->record);
    if (loss.len) batch_add_warning(batch, row, (Flaw){.cause = loss});
    batch_add_record(batch, ticket->arena, row, &ticket->record,
                     JSON_OBJECT_OF(ticket->arena, {IMPORT_KEY, import_note(ticket)}));
}
