// kb/record/change_names.h: the names by which a ticket or a revert tells of a change in git.
#pragma once
#include "kb/record/record.h"

// It is one of these three, or else empty.
typedef struct {
    Str hash;               // In lower case. It may be abbreviated.
    Str repository, number; // Of a pull request.
    Str subject;            // It goes with `repository` too.
} ChangeName;

static inline bool change_name_is_empty(ChangeName name) {
    return name.hash.len + name.number.len + name.subject.len == 0;
}

// Of a hash, owner/name@hash, owner/name#12, or the address of a commit or a pull request.
ChangeName change_name_read(Arena *arena, Str text);

// The changes that have a name carry its facet, and so may a few others.
Facet change_name_facet(Arena *arena, ChangeName name);
bool change_has_name(const Record *change, ChangeName name);

// Among its `commits`; or SIZE_MAX.
size_t change_place_of(const Record *change, Str hash);

// That of the changes which revert the one with this id.
Facet change_reverts_facet(Arena *arena, Str ticket_id);

// None for a record that is no change.
void change_add_facets(Arena *arena, const Record *record, FacetList *facets);
