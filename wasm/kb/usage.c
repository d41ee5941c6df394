#include "kb/usage.h"

#include <math.h>

#include "base/date.h"

enum { SHOWN_WEEKS = 26, MATCHES = MATCH_STRONG + 1, COUNTERS = MATCHES + REPORT_KINDS };
static const double week_seconds = 7 * 86400;
static const double first_monday = 4 * 86400;

// In the order of Match, and then of ReportKind.
#define COUNTER_COLUMNS "none, weak, strong, worked, did_not_work, not_the_same"

static double week_of(double time) { return floor((time - first_monday) / week_seconds); }

static UnsavedSearches *find_tenant(const Usage *usage, uint32_t tenant) {
    for (size_t i = 0; i < usage->tenants.len; i++) {
        if (usage->tenants.items[i].tenant == tenant) return &usage->tenants.items[i];
    }
    return NULL;
}

void usage_count_search(Usage *usage, uint32_t tenant, Match match) {
    if (!find_tenant(usage, tenant))
        VEC_PUSH(usage->arena, &usage->tenants, (UnsavedSearches){.tenant = tenant});
    UnsavedSearches *searches = find_tenant(usage, tenant);
    if (searches) searches->counts[match]++;
}

UnsavedSearches *usage_unsaved(const Usage *usage, uint32_t tenant) {
    UnsavedSearches *searches = find_tenant(usage, tenant);
    for (size_t i = 0; searches && i < MATCHES; i++) {
        if (searches->counts[i]) return searches;
    }
    return NULL;
}

static Status add_to_week(Transaction *txn, double time, const double changes[COUNTERS]) {
    Cell params[1 + COUNTERS] = {cell_number(week_of(time))};
    for (size_t i = 0; i < COUNTERS; i++) params[1 + i] = cell_number(changes[i]);
    return sql_run(&txn->sql, txn->arena, NULL,
                   STR("INSERT INTO usage (week, " COUNTER_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?) "
                       "ON CONFLICT DO UPDATE SET none = none + excluded.none, "
                       "weak = weak + excluded.weak, strong = strong + excluded.strong, "
                       "worked = worked + excluded.worked, "
                       "did_not_work = did_not_work + excluded.did_not_work, "
                       "not_the_same = not_the_same + excluded.not_the_same"),
                   params, COUNT_OF(params));
}

Status usage_save(Transaction *txn, const UnsavedSearches *searches) {
    double changes[COUNTERS] = {0};
    for (size_t i = 0; i < MATCHES; i++) changes[i] = searches->counts[i];
    return add_to_week(txn, txn->now, changes);
}

Status usage_count_report(Transaction *txn, const Report *report, int change) {
    double changes[COUNTERS] = {0};
    changes[MATCHES + report->kind] = change;
    return add_to_week(txn, MIN(MAX(report->at, 0), txn->now), changes);
}

static void add_week(Arena *arena, double week, const size_t counts[COUNTERS], Json *weeks) {
    size_t searches = counts[MATCH_NONE] + counts[MATCH_WEAK] + counts[MATCH_STRONG];
    Json shown = JSON_OBJECT_OF(
        arena, {"week", json_string(date_day(arena, first_monday + week * week_seconds))},
        {"searches", json_count(arena, searches)},
        {"strong", json_count(arena, counts[MATCH_STRONG])},
        {"weak", json_count(arena, counts[MATCH_WEAK])},
        {"none", json_count(arena, counts[MATCH_NONE])});
    size_t all = searches;
    for (size_t i = 0; i < REPORT_KINDS; i++) {
        json_set(arena, &shown, report_names[i], json_count(arena, counts[MATCHES + i]));
        all += counts[MATCHES + i];
    }
    if (all) json_push(arena, weeks, shown);
}

Status usage_by_week(Transaction *txn, const Usage *usage, Json *weeks) {
    double first = week_of(txn->now) - (double)(SHOWN_WEEKS - 1);
    size_t counts[SHOWN_WEEKS][COUNTERS] = {0};
    Reader rows = {0};
    Status status =
        SQL_READ(&txn->sql, txn->arena, &rows,
                 "SELECT week, " COUNTER_COLUMNS " FROM usage WHERE week >= ?", cell_number(first));
    // The other figures are worth more than these.
    if (status != STATUS_STORAGE) TRY(status);
    while (status == STATUS_OK && rows.rest.len) {
        double place = cell_take(&rows).number - first;
        for (size_t i = 0; i < COUNTERS; i++) {
            uint32_t count = cell_take_count(&rows);
            if (place >= 0 && place < (double)SHOWN_WEEKS) counts[(size_t)place][i] = count;
        }
    }
    const UnsavedSearches *unsaved = usage_unsaved(usage, txn->tenant);
    for (size_t i = 0; unsaved && i < MATCHES; i++)
        counts[SHOWN_WEEKS - 1][i] += unsaved->counts[i];
    *weeks = json_of(JSON_ARRAY);
    for (size_t i = 0; i < SHOWN_WEEKS; i++)
        add_week(txn->arena, first + (double)i, counts[i], weeks);
    return arena_status(txn->arena);
}
