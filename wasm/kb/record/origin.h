// kb/record/origin.h: who owns each part of a record. kb/routes/transfer.h describes the stored
// form.
#pragma once
#include "kb/record/parts.h"

typedef enum {
    OWNER_TRACKER, // Also of every part that nobody has given a value.
    OWNER_COMMIT,
    OWNER_UNKNOWN, // It came in a record that did not say.
    OWNER_WRITER,  // An agent or a person.
    OWNER_COUNT,
} Owner;

// A system that Casebook only reads from.
static inline bool owner_is_external(Owner owner) {
    return owner == OWNER_TRACKER || owner == OWNER_COMMIT;
}

typedef struct {
    StrSet names;
    VEC(Owner) owners;      // Numbered as the names.
    double at[OWNER_COUNT]; // The time of each one's latest version; 0 if it had none.
    bool has_tracker;       // A tracker has sent this ticket.
    Str commit;             // The hash of the commit that `at` dates.
    // Of external owners alone: their findings, where the writer's stand in the record.
    Json findings_by_owner[OWNER_COUNT];
    Json source;          // As kb/record/source.h reads it.
    bool resolved_later;  // Than the writer's findings were written.
    Json earlier_failure; // See kb/record/reused_id.h.
    double fixed_at;      // See kb/record/fix_time.h.
} Origin;

// An absent `stored` gives an origin in which nothing is owned. Returns false if it is malformed.
// The origin borrows `stored`, and grows in `arena`.
bool origin_read(Arena *arena, Json stored, Origin *origin);
// The stored form, which borrows nothing.
Json origin_write(Arena *arena, const Origin *origin);

Owner origin_owner(const Origin *origin, Str part);
void origin_give(Origin *origin, Str part, Owner owner);

// Keeps a finding of a tracker or a commit, or drops it if `value` is absent. Returns whether that
// changed anything.
bool origin_keep_finding(Origin *origin, Owner owner, Str part, Json value);

// For a record without a stored origin. Its analysis is the writer's, and the rest is unknown,
// unless it was `imported` and holds just what the import of a tracker's export gives.
Origin origin_guess(Arena *arena, const Record *record, bool imported);

// Gives the writer each part in which `after` differs from `before`.
void origin_claim_changes(Origin *origin, const Record *before, const Record *after, double now);
// `origin` is that of `restored`. It also gives the writer the values that this puts back over a
// tracker's, but not the ticket's status and comments, which would then never move again.
void origin_claim_restored(Origin *origin, const Origin *replaced_origin, const Record *replaced,
                           const Record *restored, double now);
