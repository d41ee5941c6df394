// kb/usage.h: how many searches and reports a team made each week. Only the counts are kept.
//
// A search must not wait for a write, nor fail with one. So it is counted in memory, and the host
// has the counts saved soon afterwards, many searches in one row.
#pragma once
#include "base/buf.h"
#include "kb/record/reports.h"
#include "kb/store/context.h"
#include "search/rank/confidence.h"

// The searches that are not saved yet, by their `match`.
typedef struct {
    uint32_t tenant;
    uint32_t counts[MATCH_STRONG + 1];
} UnsavedSearches;

typedef struct Usage {
    Arena *arena; // It outlives every request.
    VEC(UnsavedSearches) tenants;
} Usage;

// It cannot fail: when memory is short, the search goes uncounted.
void usage_count_search(Usage *usage, uint32_t tenant, Match match);
// NULL if it has none.
UnsavedSearches *usage_unsaved(const Usage *usage, uint32_t tenant);
// Adds them to this week's row.
Status usage_save(Transaction *txn, const UnsavedSearches *searches);

// `change` is 1, or -1 for a report that is undone.
Status usage_count_report(Transaction *txn, const Report *report, int change);

// The latest weeks that have any count, oldest first, unsaved searches included.
Status usage_by_week(Transaction *txn, const Usage *usage, Json *weeks);

// Appends a line of a backup for each week that is saved, however old.
Status usage_export(Transaction *txn, Buf *lines);
// Raises a week's counts to those of such a line, so that a second restore adds nothing. Fails with
// STATUS_INVALID if it names no week.
Status usage_restore(Transaction *txn, Json saved, bool dry_run);
