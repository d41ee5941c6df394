#include "kb/merge/identify.h"

#include <math.h>

#include "base/utf8.h"
#include "kb/merge/rename.h"
#include "kb/merge/sameness.h"
#include "kb/record/chunks.h"
#include "kb/record/value.h"

typedef struct {
    Import *import;
    ImportLine *line;
    Arena *arena;
    TicketVersion sent;
    KeyList met;
    Revision by_id, by_move; // The tickets that it is the same as.
    bool by_id_has_title;
    bool purged;
    TicketVersion other; // The ticket that has the id, if that is another one.
    bool id_taken;
    Json files; // Of the documents that it may be, if those files are gone.
} Identification;

static Status version_of(Transaction *txn, Arena *arena, const Revision *latest,
                         TicketVersion *version) {
    Revision last;
    TRY(revisions_last_record(txn, arena, latest, &last));
    (void)revision_record(arena, last.key ? &last : latest, &version->record);
    version->source = record_source(arena, &version->record);
    version->created_at = record_number(&version->record, FIELD_CREATED_AT);
    // A ticket without a date of its own was given that of its import.
    Revision first = *latest;
    if (latest->number > 1) TRY(revisions_find_earlier(txn, arena, latest->key, 1, &first));
    if (fabs(version->created_at - first.changed_at) < 0.001) version->created_at = 0;
    return arena_status(arena);
}

static Str file_of(const Record *record) {
    return json_text(record_custom(record, DOCUMENT_FILE_KEY));
}

// Only the importer can tell a file that was renamed from one that was copied.
static bool is_renamed_document(Identification *search, const TicketVersion *held) {
    Json missing = json_get(search->line->note, "missing_files");
    Str file = file_of(&held->record);
    if (file.len == 0 || sites_differ(held, &search->sent)) return false;
    if (!missing.type)
        json_push(search->import->arena, &search->files,
                  json_string(str_copy(search->import->arena, file)));
    for (size_t i = 0; i < missing.members.len; i++) {
        if (str_equal(json_at(missing, i).text, file)) return true;
    }
    return false;
}

// A tool may have stored a new record under a purged id, and a backup brings that.
static bool outlives(const Identification *search, const Revision *purge) {
    const Record *record = search->line->record;
    if (json_get(search->line->object, REVISION_KEY).type && !record->values[FIELD_RECORD_ID].type)
        return search->by_id.key > 0;
    return json_get(record->origin, "written_at").type &&
           !json_get(record->origin, "tracker_at").type &&
           record_number(record, FIELD_UPDATED_AT) >= purge->changed_at;
}

typedef enum { HAS_ID, HAD_ID, NAMED_AS_FORMER, SHARES_ALIAS } Clue;

// An export's records are all distinct, and each keeps its id through its whole history.
static bool is_same_copy(const Identification *search, Clue clue, const Revision *latest,
                         const TicketVersion *held) {
    const TicketVersion *sent = &search->sent;
    Json record_id = sent->record.values[FIELD_RECORD_ID];
    if (record_id.type && json_equal(record_id, held->record.values[FIELD_RECORD_ID]) &&
        clue != SHARES_ALIAS)
        return true;
    if (clue == HAS_ID && !record_id.type && latest->copied) return true;
    if (clue == HAS_ID || clue == HAD_ID) return is_same_ticket(search->arena, held, sent);
    return (held->source.tracker.len || str_is(latest->action, ACTION_PURGED)) &&
           !file_of(&sent->record).len && is_moved_ticket(held, sent);
}

static bool is_same(Identification *search, Clue clue, const Revision *latest,
                    const TicketVersion *held) {
    const TicketVersion *sent = &search->sent;
    if (search->line->incoming.source == SOURCE_COPY)
        return is_same_copy(search, clue, latest, held);
    bool is_document = file_of(&sent->record).len > 0;
    if (clue == NAMED_AS_FORMER) return !sites_differ(held, sent) && dates_agree(held, sent) >= 0;
    if (clue == SHARES_ALIAS) {
        bool may_be_renamed = is_document && !search->by_id.key && !search->by_move.key;
        return is_moved_ticket(held, sent) || (may_be_renamed && is_renamed_document(search, held));
    }
    // A new file may well take the name that another has left.
    if (clue == HAD_ID && is_document) return false;
    return search->line->incoming.source == SOURCE_FILE ||
           is_same_ticket(search->arena, held, sent);
}

static Status consider(Identification *search, Clue clue, uint32_t key, Revision *purge) {
    Transaction *txn = search->import->txn;
    for (size_t i = 0; i < search->met.len; i++) {
        if (search->met.items[i] == key) return STATUS_OK;
    }
    Revision latest;
    TicketVersion held;
    Str name = {0};
    TRY(revisions_at(txn, search->arena, key, &latest));
    if (!latest.key) return STATUS_OK;
    TRY(version_of(txn, search->arena, &latest, &held));
    TRY(revisions_name(txn, search->arena, key, &name));
    bool is_purge = str_is(latest.action, ACTION_PURGED);
    bool has_id = clue == HAS_ID && (is_purge || name.len == search->line->ticket_id.len);
    // Of ids with an "@", only those that were made here stand for the part before it.
    bool qualified = held.source.site.len && str_ends_with(name, held.source.site) &&
                     (search->line->incoming.source == SOURCE_TRACKER ||
                      str_equal(held.source.site, search->sent.source.site));
    if (clue == HAS_ID && !has_id && !qualified) return STATUS_OK;
    bool same = is_same(search, clue, &latest, &held);
    if (same) VEC_PUSH(search->arena, &search->met, key);
    bool has_title = titles_agree(&held, &search->sent);
    if (has_id && !same) {
        search->id_taken = true;
        search->other = held;
    } else if (same && is_purge) {
        *purge = latest;
    } else if (same && clue <= HAD_ID &&
               (!search->by_id.key || has_title > search->by_id_has_title)) {
        search->by_id = latest;
        search->by_id_has_title = has_title;
    } else if (same && clue > HAD_ID && !search->by_move.key) {
        search->by_move = latest;
    }
    return STATUS_OK;
}

// A transferred issue gets a new number, and only its former repository is told.
static Status find_transferred(Identification *search, KeyList *keys) {
    Str repository = json_text_at(search->line->note, "moved_from");
    if (repository.len == 0) return STATUS_OK;
    return revisions_find_created(search->import->txn, search->arena,
                                  str_format(search->arena, "%.*s#", STR_ARG(repository)),
                                  &search->sent.record, keys);
}

static Status gather(Identification *search) {
    Transaction *txn = search->import->txn;
    Arena *arena = search->arena;
    const ImportLine *line = search->line;
    KeyList keys[SHARES_ALIAS + 1] = {0};
    TRY(revisions_find_namesakes(txn, arena, line->ticket_id, &keys[HAS_ID]));
    TRY(aliases_find(txn, arena, alias_of_former_id(arena, line->ticket_id), &keys[HAD_ID]));
    for (size_t i = 0; i < line->source.former_ids.members.len; i++) {
        TRY(revisions_find_namesakes(txn, arena, json_at(line->source.former_ids, i).text,
                                     &keys[NAMED_AS_FORMER]));
    }
    AliasList aliases = source_aliases(arena, &search->sent.record);
    for (size_t i = 0; line->incoming.source != SOURCE_FILE && i < aliases.len; i++)
        TRY(aliases_find(txn, arena, aliases.items[i], &keys[SHARES_ALIAS]));
    Revision purge = {0};
    for (Clue clue = 0; clue <= SHARES_ALIAS; clue++) {
        if (clue == NAMED_AS_FORMER && !search->by_id.key)
            TRY(find_transferred(search, &keys[clue]));
        for (size_t i = 0; i < keys[clue].len; i++)
            TRY(consider(search, clue, keys[clue].items[i], &purge));
    }
    search->purged = purge.key && !outlives(search, &purge);
    return arena_status(arena);
}

static Str qualified_id(Arena *arena, Str id, Str site) {
    return str_format(arena, "%.*s@%.*s", STR_ARG(id), STR_ARG(site));
}

// Leaves `*id` empty if the line cannot have one.
static Status free_id(const Identification *search, Str *id) {
    Transaction *txn = search->import->txn;
    const ImportLine *line = search->line;
    *id = line->ticket_id;
    if (!search->id_taken) return STATUS_OK;
    Revision holder;
    *id = qualified_id(txn->arena, *id, line->source.site);
    TRY(revisions_find(txn, search->arena, *id, &holder));
    if (line->source.site.len == 0 || id->len > ID_MAX_BYTES || holder.key) *id = STR("");
    return STATUS_OK;
}

static Status refuse_clash(const Identification *search) {
    enum { SHOWN_BYTES = 80 };
    Arena *arena = search->arena;
    Str title = utf8_shorten(arena, record_text(&search->other.record, FIELD_SUMMARY), SHOWN_BYTES);
    // Its tracker may restrict it.
    if (search->import->request->rights < RIGHTS_ADMIN) title = STR("");
    if (title.len) title = str_format(arena, " (\"%.*s\")", STR_ARG(title));
    return import_conclude(search->import, search->line, FAILED,
                           str_format(arena,
                                      "another ticket has this id%.*s; to keep both, name this "
                                      "one's tracker with --source NAME",
                                      STR_ARG(title)));
}

static Status ask_about_files(const Identification *search) {
    Import *import = search->import;
    Arena *arena = import->arena;
    json_push(arena, &import->notes,
              JSON_OBJECT_OF(arena, {"line", json_count(arena, import->line)},
                             {"result", json_word("undecided")}, {"files", search->files}));
    return STATUS_OK;
}

// Under which id the ticket is held, and whether the line gives it a new one.
static Status name_held(const Identification *search, Identified *identified) {
    Transaction *txn = search->import->txn;
    ImportLine *line = search->line;
    TicketVersion held;
    Str sent_id = line->ticket_id;
    TRY(version_of(txn, txn->arena, &line->latest, &held));
    Str id = record_text(&held.record, FIELD_TICKET_ID);
    if (id.len == 0) TRY(revisions_name(txn, txn->arena, line->latest.key, &id));
    bool has_it = str_equal_blind(str_head(id, sent_id.len), sent_id) &&
                  (id.len == sent_id.len || id.ptr[sent_id.len] == '@');
    if (!has_it && line->incoming.source == SOURCE_TRACKER) {
        double newer = record_number(line->record, FIELD_UPDATED_AT) -
                       json_value_at(held.record.origin, "tracker_at");
        bool is_current = line->source.synced_by.len || file_of(line->record).len || newer > 0 ||
                          (newer == 0 && !source_had_id(&held.source, sent_id));
        if (is_current) TRY(free_id(search, &identified->new_id));
        if (!is_current) {
            identified->may_store = false;
            return import_conclude(search->import, line, SKIPPED,
                                   str_format(txn->arena, "it has since become %.*s", STR_ARG(id)));
        }
    }
    if (held.record.values[FIELD_TICKET_ID].type || id.len != sent_id.len || !has_it)
        line->ticket_id = id;
    return STATUS_OK;
}

static Status decide(Identification *search, Identified *identified) {
    Transaction *txn = search->import->txn;
    ImportLine *line = search->line;
    TRY(gather(search));
    if (search->purged)
        return import_conclude(search->import, line, SKIPPED, STR("it was deleted here for good"));
    uint32_t key = search->by_id.key ? search->by_id.key : search->by_move.key;
    if (!key && search->files.members.len) return ask_about_files(search);
    if (key) {
        identified->may_store = true;
        TRY(revisions_at(txn, txn->arena, key, &line->latest));
        if (search->by_id.key && search->by_move.key && line->incoming.source == SOURCE_TRACKER)
            TRY(revisions_at(txn, txn->arena, search->by_move.key, &identified->twin));
        return name_held(search, identified);
    }
    Str id = {0};
    TRY(free_id(search, &id));
    if (id.len == 0) return refuse_clash(search);
    identified->may_store = true;
    line->ticket_id = id;
    return STATUS_OK;
}

Status identify_line(Import *import, ImportLine *line, Identified *identified) {
    SCRATCH(scratch, import->txn->arena);
    Identification search = {
        .import = import,
        .line = line,
        .arena = &scratch,
        .sent = {*line->record, line->source, record_number(line->record, FIELD_CREATED_AT)},
        .files = json_of(JSON_ARRAY)};
    record_set_source(&scratch, &search.sent.record, &line->source);
    *identified = (Identified){0};
    Status status = decide(&search, identified);
    line->record->values[FIELD_TICKET_ID] = json_string(line->ticket_id);
    return status;
}

static Status resolve_link(Import *import, Arena *arena, ImportLine *line, Str id) {
    Transaction *txn = import->txn;
    Str site = line->source.site;
    Str meant = qualified_id(txn->arena, id, site);
    Revision latest = {0};
    TicketVersion held;
    if (site.len) TRY(revisions_find(txn, arena, meant, &latest));
    if (!latest.key) TRY(revisions_find(txn, arena, id, &latest));
    // A site whose own id had to be qualified cannot count on getting this one.
    bool shares_ids = site.len && str_ends_with(line->ticket_id, site);
    if (!latest.key && !shares_ids) return STATUS_OK;
    TRY(version_of(txn, arena, &latest, &held));
    Str held_id = record_text(&held.record, FIELD_TICKET_ID);
    bool is_ours = str_equal(held.source.site, site) ||
                   (!shares_ids && (site.len == 0 || held.source.site.len == 0));
    if (is_ours) meant = held_id.len ? str_copy(txn->arena, held_id) : id;
    if (!str_equal_blind(meant, id)) relink(txn->arena, line->record, id, meant);
    return STATUS_OK;
}

Status identify_links(Import *import, ImportLine *line) {
    enum { MOST_LINKS = 16 };
    Json related = line->record->values[FIELD_RELATED_TICKETS];
    for (size_t i = 0; i < MIN(related.members.len, MOST_LINKS); i++) {
        SCRATCH(scratch, import->txn->arena);
        TRY(resolve_link(import, &scratch, line, json_at(related, i).text));
    }
    return STATUS_OK;
}
