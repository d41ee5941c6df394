// kb/store/revisions.h: the rows that hold records: each ticket's latest revision, and those before
// it.
#pragma once
#include "kb/store/aliases.h"

enum { REVISIONS_KEPT = 20 }; // Besides the latest.

// A Revision's `action`.
#define ACTION_CREATED "created"
#define ACTION_UPDATED "updated"
#define ACTION_IMPORTED "imported"
#define ACTION_RESTORED "restored"
// With report_outcome. Such revisions push out none of the others.
#define ACTION_REPORTED "reported"
#define ACTION_DELETED "deleted"
#define ACTION_PURGED "purged"
// Like a deletion, but only the tracker undoes it, and only admins read the revisions before it.
#define ACTION_RESTRICTED "restricted"
// The author of a deletion or a restriction that only stands in for a change that damage has cost.
#define AUTHOR_OF_LOSS "casebook doctor"

typedef struct {
    uint32_t key; // The ticket's, for good. 0 for a ticket that the knowledge base has never held.
    uint32_t number;
    Str action, author;
    double changed_at;
    Str json;       // The fields. Empty for a deletion.
    Str origin;     // JSON, or empty. That of a deletion or a purge tells only the ticket's source.
    Str restricted; // Of the latest alone, as kb/restriction.h reads it; or empty.
    bool copied;    // An import of history wrote it, and nothing has since.
    bool altered;   // It is not what was stored. Amending it leaves it so.
} Revision;

typedef VEC(Revision) RevisionList;

static inline bool revision_is_lost(const Revision *revision) {
    return revision->json.len == 0 && str_is(revision->author, AUTHOR_OF_LOSS);
}

// Results live in `arena`.

// The latest revision of the ticket that has this id, or else had it. Ids are trimmed and
// case-blind. A purged ticket is not found.
Status revisions_find(Transaction *txn, Arena *arena, Str ticket_id, Revision *latest);
// The mark of its purge.
Status revisions_find_purge(Transaction *txn, Arena *arena, Str ticket_id, Revision *purge);
// Appends the tickets whose id is this one, alone or before an "@", and the mark of its purge.
Status revisions_find_namesakes(Transaction *txn, Arena *arena, Str ticket_id, KeyList *keys);
// Appends those whose id starts with `prefix`, and that were created when `record` was, with the
// same summary or description. It reads all that have the prefix.
Status revisions_find_created(Transaction *txn, Arena *arena, Str prefix, const Record *record,
                              KeyList *keys);
// Leaves `revision->key` 0 if that revision is not kept.
Status revisions_find_earlier(Transaction *txn, Arena *arena, uint32_t key, uint32_t number,
                              Revision *revision);
// The last one that holds a record. Its key is 0 if none is kept.
Status revisions_last_record(Transaction *txn, Arena *arena, const Revision *latest,
                             Revision *found);
// Newest first. Each `json` is only its first byte.
Status revisions_list_earlier(Transaction *txn, Arena *arena, uint32_t key, RevisionList *earlier);

// The record that an index has under `key`. Fails with STATUS_DAMAGED if none can be read, and
// then sets `txn->unreadable_key`.
Status revisions_read(Transaction *txn, Arena *arena, uint32_t key, Record *record);
// The same with only these fields, of which there may be ten before a FIELD_COUNT. The rest of a
// large record then never leaves SQLite.
Status revisions_read_fields(Transaction *txn, Arena *arena, uint32_t key, const FieldId *fields,
                             Record *record);
// A revision's record, or STATUS_DAMAGED. A deletion's has only its origin, if that.
Status revision_record(Arena *arena, const Revision *revision, Record *record);
// Sets `json` and `origin`.
void revision_set_record(Arena *arena, Revision *revision, const Record *record);
// The same as revision_record. One that is not JSON fails with STATUS_STORAGE, since no rebuild
// mends it.
Status revisions_parse(Transaction *txn, Arena *arena, const Revision *revision, Record *record);

// The latest revision of the ticket with `key`, deleted or not; of the one after it; or of the
// live one before it.
Status revisions_at(Transaction *txn, Arena *arena, uint32_t key, Revision *latest);
Status revisions_next(Transaction *txn, Arena *arena, uint32_t key, Revision *latest);
Status revisions_previous_live(Transaction *txn, Arena *arena, uint32_t key, Revision *latest);
// The oldest earlier revision after `number`.
Status revisions_next_earlier(Transaction *txn, Arena *arena, uint32_t key, uint32_t number,
                              Revision *revision);

// Makes `next` the latest, keeping `latest` among the earlier ones, and sets `next->key`.
Status revisions_add(Transaction *txn, Str ticket_id, const Revision *latest, Revision *next);
// Whether any revision that is kept has `text` in it.
Status revisions_contain(Transaction *txn, uint32_t key, Str text, bool *found);
// Changes the text and the origin of the latest revision in place.
Status revisions_amend(Transaction *txn, const Revision *latest);
// The same for an earlier revision.
Status revisions_amend_earlier(Transaction *txn, const Revision *revision);
Status revisions_add_earlier(Transaction *txn, const Revision *revision);
Status revisions_remove_earlier(Transaction *txn, const Revision *revision);
Status revisions_set_restricted(Transaction *txn, uint32_t key, Str restricted);
Status revisions_rename(Transaction *txn, uint32_t key, Str ticket_id);
// Removes the ticket as if it had never been stored.
Status revisions_erase(Transaction *txn, uint32_t key);
// Removes every revision. Only a hash of the id and `origin` stay, as a row of their own, so that
// no import brings the ticket back, even once a tool has stored another record under its id.
Status revisions_purge(Transaction *txn, uint32_t key, Str origin);
// The id in lower case, or for a purged ticket the mark that stands for it.
Status revisions_name(Transaction *txn, Arena *arena, uint32_t key, Str *name);
// Whether `name` is such a mark.
bool revisions_is_purge_mark(Str name);
// The hash of the id that a mark stands for, which is also that of the id's facet in the index.
uint64_t revisions_purged_hash(Str mark);
// Takes over another knowledge base's purge, so that no import brings that ticket here.
// It sets `purge->key`, unless that purge is known.
Status revisions_add_purge(Transaction *txn, Str mark, Revision *purge);
