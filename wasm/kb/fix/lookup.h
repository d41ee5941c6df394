// kb/fix/lookup.h: finding the record of a change.
#pragma once
#include "kb/record/change_names.h"
#include "kb/store/context.h"
#include "search/index/corpus.h"

// Records that are read live in `arena`, with their secrets masked.
typedef struct {
    Transaction *txn;
    Arena *arena;
    const Corpus *corpus;
} Lookup;

typedef VEC(Record) Records;

// Appends the changes that carry a facet; of very many, only the last that were indexed.
Status lookup_changes(Lookup lookup, Facet facet, Records *changes);
// The same for a value that is known by its identity_hash.
Status lookup_changes_by_hash(Lookup lookup, uint8_t kind, uint64_t hash, Records *changes);

// Leaves `*change` zeroed if none has the name. It also sees what this transaction has written.
Status lookup_named(Lookup lookup, ChangeName name, Record *change);
