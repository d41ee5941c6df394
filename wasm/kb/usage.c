#include "kb/usage.h"

#include <math.h>

#include "base/date.h"
#include "base/json_write.h"
#include "search/search.h"

enum { SHOWN_WEEKS = 26, MATCHES = MATCH_STRONG + 1, COUNTERS = MATCHES + REPORT_KINDS };
static const double week_seconds = 7 * 86400;
static const double first_monday = 4 * 86400;

// In the order of Match, and then of ReportKind.
#define COUNTER_COLUMNS "none, weak, strong, worked, did_not_work, not_the_same"
#define UPSERT(SET)                                                                                \
    STR("INSERT INTO usage (week, " COUNTER_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?) "              \
        "ON CONFLICT DO UPDATE SET " SET(none) ", " SET(weak) ", " SET(strong) ", " SET(           \
            worked) ", " SET(did_not_work) ", " SET(not_the_same))
#define SUM(column) #column " = " #column " + excluded." #column
#define GREATER(column) #column " = max(" #column ", excluded." #column ")"

typedef struct {
    double number; // From week_of.
    double counts[COUNTERS];
} Week;

typedef VEC(Week) Weeks;

static const char *counter_name(size_t counter) {
    return counter < MATCHES ? match_names[counter] : report_names[counter - MATCHES];
}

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

static Status write_week(Transaction *txn, Str upsert, Week week) {
    Cell params[1 + COUNTERS] = {cell_number(week.number)};
    for (size_t i = 0; i < COUNTERS; i++) params[1 + i] = cell_number(week.counts[i]);
    return sql_run(&txn->sql, txn->arena, NULL, upsert, params, COUNT_OF(params));
}

Status usage_save(Transaction *txn, const UnsavedSearches *searches) {
    Week changes = {.number = week_of(txn->now)};
    for (size_t i = 0; i < MATCHES; i++) changes.counts[i] = searches->counts[i];
    return write_week(txn, UPSERT(SUM), changes);
}

Status usage_count_report(Transaction *txn, const Report *report, int change) {
    Week changes = {.number = week_of(MIN(MAX(report->at, 0), txn->now))};
    changes.counts[MATCHES + report->kind] = change;
    return write_week(txn, UPSERT(SUM), changes);
}

static Status read_weeks(Transaction *txn, double first, Weeks *weeks) {
    Reader rows = {0};
    Status status = SQL_READ(&txn->sql, txn->arena, &rows,
                             "SELECT week, " COUNTER_COLUMNS
                             " FROM usage WHERE week BETWEEN ? AND ? ORDER BY week",
                             cell_number(first), cell_number(week_of(txn->now)));
    // The other figures, and the rest of a backup, are worth more than these.
    if (status != STATUS_STORAGE) TRY(status);
    while (rows.rest.len && !txn->arena->failed) {
        Week week = {.number = cell_take(&rows).number};
        for (size_t i = 0; i < COUNTERS; i++) week.counts[i] = cell_take_count(&rows);
        VEC_PUSH(txn->arena, weeks, week);
    }
    return arena_status(txn->arena);
}

// Those that have any count, from the week `first` on.
static Status list_weeks(Transaction *txn, const Usage *usage, double first, Json *list) {
    Arena *arena = txn->arena;
    Weeks weeks = {0};
    TRY(read_weeks(txn, first, &weeks));
    if (weeks.len == 0 || weeks.items[weeks.len - 1].number < week_of(txn->now))
        VEC_PUSH(arena, &weeks, (Week){.number = week_of(txn->now)});
    TRY(arena_status(arena));
    const UnsavedSearches *unsaved = usage_unsaved(usage, txn->tenant);
    for (size_t i = 0; unsaved && i < MATCHES; i++)
        weeks.items[weeks.len - 1].counts[i] += unsaved->counts[i];
    *list = json_of(JSON_ARRAY);
    for (const Week *week = weeks.items; week < weeks.items + weeks.len; week++) {
        const double *counts = week->counts;
        Json shown = JSON_OBJECT_OF(
            arena,
            {"week", json_string(date_day(arena, first_monday + week->number * week_seconds))},
            {"searches",
             json_number(arena, counts[MATCH_NONE] + counts[MATCH_WEAK] + counts[MATCH_STRONG])});
        bool has_count = false;
        for (size_t i = 0; i < COUNTERS; i++) {
            json_set(arena, &shown, counter_name(i), json_number(arena, counts[i]));
            has_count |= counts[i] > 0;
        }
        if (has_count) json_push(arena, list, shown);
    }
    return arena_status(arena);
}

Status usage_by_week(Transaction *txn, const Usage *usage, Json *weeks) {
    return list_weeks(txn, usage, week_of(txn->now) - (double)(SHOWN_WEEKS - 1), weeks);
}

Status usage_export(Transaction *txn, Buf *lines) {
    Json weeks;
    TRY(list_weeks(txn, &(Usage){0}, 0, &weeks));
    for (size_t i = 0; i < weeks.members.len; i++) {
        json_write(lines, JSON_OBJECT_OF(txn->arena, {USAGE_KEY, json_at(weeks, i)}));
        buf_byte(lines, '\n');
    }
    return STATUS_OK;
}

Status usage_restore(Transaction *txn, Json saved, bool dry_run) {
    double monday = 0;
    if (date_parse(json_text_at(saved, "week"), DATE_ORDER_UNKNOWN, &monday) != DATE_READ)
        return STATUS_INVALID;
    Week week = {.number = week_of(monday)};
    for (size_t i = 0; i < COUNTERS; i++)
        week.counts[i] = cell_count(cell_number(json_value_at(saved, counter_name(i))));
    return dry_run ? STATUS_OK : write_week(txn, UPSERT(GREATER), week);
}
