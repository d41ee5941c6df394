// kb/restriction.h: the comments of a ticket that its tracker shows only to some people.
//
// They are kept out of the record and its revisions, so nothing that reads or indexes a record
// needs to know of them. They are known by their text, since a CSV has them without any mark.
#pragma once
#include "kb/store/revisions.h"

// The column `restricted`, and the member RESTRICTED_KEY of an admin's backup.
typedef struct {
    double at;     // Of the tracker's last version that restricted anything.
    Json hashes;   // Of the comments to keep out.
    Json comments; // Those that were stored before their mark was known. Only admins see them.
} Restriction;

Restriction restriction_read(Arena *arena, Str stored);
// Empty if nothing is restricted.
Str restriction_write(Arena *arena, const Restriction *restriction);

// The same for a text whether or not it is redacted, and however its lines end.
Json restriction_hash(Arena *arena, Json comment);

// Takes the comments with those hashes out of the record.
void restriction_filter(Arena *arena, Record *record, const Restriction *restriction);
