// kb/record/source.h: where a ticket comes from, and the names that it has had.
#pragma once
#include <stdint.h>

#include "kb/record/record.h"

// In place of `synced_by`, for a ticket that was restored after its tracker had removed it.
#define KEPT_BY_A_PERSON "restored"

// The member `source` of an origin. Any of these may be empty.
typedef struct {
    Str site;        // A tracker's site or a repository, as acme.atlassian.net.
    Str tracker;     // Its kind, as Jira.
    Str stable_id;   // The tracker's own id for the ticket, which a move does not change.
    Json former_ids; // Those that it had before it was renamed or moved.
    Str synced_by;   // A hash of the name of the last saved source that sent it.
    bool flattened;  // Its text came as rich text, and is stored plain.
    bool gone;       // It was deleted here because the tracker no longer has it.
} RecordSource;

// Both borrow. An empty source is written as an absent value.
RecordSource source_read(Json stored);
Json source_write(Arena *arena, const RecordSource *source);

// As the origin has it. What that lacks is taken from the ticket's address and its tracker's id.
RecordSource record_source(Arena *arena, const Record *record);
void record_set_source(Arena *arena, Record *record, const RecordSource *source);

// Takes what `newer` tells of the site, the tracker, the stable id and the sync.
void source_update(RecordSource *source, const RecordSource *newer);
bool source_had_id(const RecordSource *source, Str ticket_id);

// The markup of its description and comments: "jira", "markdown", or empty for plain text.
Str record_markup(const Record *record);

// An address without its scheme, login and closing slash, in lower case.
Str source_site(Arena *arena, Str address);

// A hash of a name. It is stored, so it must never change.
typedef uint64_t Alias;
typedef VEC(Alias) AliasList;

Alias alias_of_former_id(Arena *arena, Str ticket_id);
// Those of its former ids and its stable id. A document has no id that outlives its file's name,
// so it has one for its text, and one for its title and date.
AliasList source_aliases(Arena *arena, const Record *record);
