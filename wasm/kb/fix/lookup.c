#include "kb/fix/lookup.h"

#include "kb/index/index.h"
#include "kb/record/git_change.h"
#include "kb/screening.h"
#include "kb/store/revisions.h"

enum { MOST_READ = 12, MOST_CARRIERS = 2000 };

Status lookup_changes(Lookup lookup, Facet facet, Records *changes) {
    return lookup_changes_by_hash(lookup, facet.kind, identity_hash(lookup.arena, facet.value),
                                  changes);
}

Status lookup_changes_by_hash(Lookup lookup, uint8_t kind, uint64_t hash, Records *changes) {
    DocumentList documents = {0};
    TRY(corpus_find_hash(lookup.arena, lookup.corpus, kind, hash, &documents));
    size_t first = documents.len - MIN(documents.len, MOST_CARRIERS);
    for (size_t i = documents.len, read = 0; i-- > first && read < MOST_READ;) {
        Identity identity;
        Revision latest;
        Record change;
        TRY(corpus_identity(lookup.corpus, documents.items[i], &identity));
        if (!identity.is_change) continue;
        read++;
        TRY(revisions_at(lookup.txn, lookup.arena, corpus_key(lookup.corpus, documents.items[i]),
                         &latest));
        if (revision_record(lookup.arena, &latest, &change) != STATUS_OK) continue;
        screen_shown(lookup.arena, &change);
        VEC_PUSH(lookup.arena, changes, change);
    }
    return arena_status(lookup.arena);
}

// A pull request goes before the record that one of its commits once had, and of the changes with
// one subject the latest is meant.
static bool fits_better(const Record *a, const Record *b, ChangeName name) {
    if (name.subject.len) return record_change_landed_at(a) >= record_change_landed_at(b);
    return record_change_part(a, "commits").members.len >=
           record_change_part(b, "commits").members.len;
}

Status lookup_named(Lookup lookup, ChangeName name, Record *change) {
    Records found = {0};
    *change = (Record){0};
    if (change_name_is_empty(name)) return STATUS_OK;
    TRY(lookup_changes(lookup, change_name_facet(lookup.arena, name), &found));
    const Manifest *manifest = &lookup.txn->index->manifest;
    for (size_t i = 0; i < manifest->tail.len; i++) {
        const Record *written = manifest->tail.items[i].record;
        if (written && change_has_name(written, name)) VEC_PUSH(lookup.arena, &found, *written);
    }
    for (size_t i = 0; i < found.len; i++) {
        if (change_has_name(&found.items[i], name) && fits_better(&found.items[i], change, name))
            *change = found.items[i];
    }
    return arena_status(lookup.arena);
}
