#include "kb/fix/regression.h"

#include "base/sort.h"
#include "kb/fix/releases.h"
#include "kb/record/fix_time.h"
#include "kb/record/reused_id.h"
#include "kb/store/revisions.h"

// Of a group's records, so many are read for its fix, and as many for its return.
enum { MOST_READ = 500 };

typedef struct {
    uint32_t key;
    Identity identity;
} Member;

typedef VEC(Member) Members;

static int earliest_first(const void *left, const void *right) {
    const Member *a = left;
    const Member *b = right;
    return a->identity.time != b->identity.time ? ORDER(a->identity.time, b->identity.time)
                                                : ORDER(a->key, b->key);
}

static Status find_fix(Transaction *txn, Arena *arena, Members members, Record *fixed,
                       double *fixed_at) {
    for (size_t i = 0, read = 0; i < members.len && read < MOST_READ; i++) {
        const Member *member = &members.items[i];
        if (!member->identity.fix) continue;
        read++;
        SCRATCH(scratch, arena);
        TRY(revisions_read(txn, &scratch, member->key, fixed));
        Record present = reused_id_present(&scratch, fixed);
        if (!record_is_fixed(&present)) continue;
        *fixed_at = MAX(record_fix_time(&present), member->identity.time);
        return revisions_read(txn, arena, member->key, fixed);
    }
    return STATUS_OK;
}

// Where no release is known to have the fix, none does that is older than the one which failed.
static bool predates_fix(const Releases *releases, const Record *fixed, Str name) {
    Inclusion inclusion = releases_include(releases, name);
    if (inclusion) return inclusion == INCLUSION_NO;
    Version version = version_read(name);
    Version failed = version_read(record_text(fixed, FIELD_VERSION));
    return version_is_comparable(&version, &failed) && version_compare(&version, &failed) < 0;
}

static Status is_late_report(Transaction *txn, Arena *arena, uint32_t key, const Record *fixed,
                             const Releases *releases, bool *is_late) {
    SCRATCH(scratch, arena);
    Record report;
    TRY(revisions_read_fields(txn, &scratch, key, (FieldId[]){FIELD_VERSION, FIELD_COUNT},
                              &report));
    Str versions = str_trim(record_text(&report, FIELD_VERSION));
    *is_late = versions.len > 0;
    while (versions.len && *is_late)
        *is_late = predates_fix(releases, fixed, str_cut(&versions, ','));
    return STATUS_OK;
}

Status regression_find(Transaction *txn, Arena *arena, const Corpus *corpus, DocumentList members,
                       Regression *found) {
    SCRATCH(scratch, arena);
    Members sorted = {0};
    *found = (Regression){0};
    for (size_t i = 0; i < members.len; i++) {
        Member member = {.key = corpus_key(corpus, members.items[i])};
        TRY(corpus_identity(corpus, members.items[i], &member.identity));
        VEC_PUSH(&scratch, &sorted, member);
    }
    sort_items(&scratch, sorted.items, sorted.len, sizeof *sorted.items, earliest_first);
    Record fixed;
    PresentFix fix;
    Releases releases;
    TRY(find_fix(txn, &scratch, sorted, &fixed, &found->fixed_at));
    if (found->fixed_at == 0) return arena_status(&scratch);
    TRY(present_fix(txn, &scratch, &fixed, (QuoteOptions){0}, &fix));
    TRY(releases_of(txn, &scratch, &fix, &releases));
    for (size_t i = 0, read = 0; i < sorted.len && read < MOST_READ && found->returned_at == 0;
         i++) {
        const Identity *identity = &sorted.items[i].identity;
        // Anyone can file a copy. It counts once the team has had to fix it.
        if (identity->time <= found->fixed_at || (identity->by_outsider && !identity->fix))
            continue;
        read++;
        bool is_late = false;
        TRY(is_late_report(txn, &scratch, sorted.items[i].key, &fixed, &releases, &is_late));
        if (!is_late) found->returned_at = identity->time;
    }
    return arena_status(&scratch);
}
