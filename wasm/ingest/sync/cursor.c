#include "ingest/sync/cursor.h"

#include <math.h>

#include "base/date.h"
#include "base/hash.h"

// A search lags behind writes, so a run goes back over the last few minutes of the one before.
#define OVERLAP_SECONDS 300.0
#define MILLISECOND 0.001
enum { MOST_READINGS = 8, MOST_RECENT_READINGS = 3, LARGEST_COUNT = 1000000000 };

// Jira may round a time to its minute, up or down.
static double minute_of(double seconds) { return floor(MAX(seconds, 0) / 60) * 60; }

static double number_in(Json saved, const char *key, double most) {
    return MIN(MAX(json_value_at(saved, key), 0), most);
}

static struct Reading reading_read(Json saved) {
    return (struct Reading){number_in(saved, "settled", UINT32_MAX),
                            number_in(saved, "recent", UINT32_MAX),
                            number_in(saved, "reached", DATE_LATEST)};
}

Cursor cursor_read(Json saved) {
    return (Cursor){.since = number_in(saved, "since", DATE_LATEST),
                    .token = json_text_at(saved, "token"),
                    .newest = number_in(saved, "newest", DATE_LATEST),
                    .pages = json_count_at(saved, "pages", LARGEST_COUNT),
                    .found_newer = json_flag_at(saved, "found_newer"),
                    .recent_from = number_in(saved, "recent_from", DATE_LATEST),
                    .readings = json_count_at(saved, "readings", MOST_READINGS),
                    .restarts = json_count_at(saved, "restarts", LARGEST_COUNT),
                    .reading = reading_read(json_get(saved, "reading")),
                    .previous = reading_read(json_get(saved, "previous")),
                    .revisit = number_in(saved, "revisit", DATE_LATEST)};
}

static Json unless_zero(Arena *arena, double number) {
    return number > 0 ? json_number(arena, number) : json_of(JSON_ABSENT);
}

static Json reading_write(Arena *arena, struct Reading reading) {
    Json saved = JSON_OBJECT_OF(arena, {"settled", unless_zero(arena, reading.settled)},
                                {"recent", unless_zero(arena, reading.recent)},
                                {"reached", unless_zero(arena, reading.reached)});
    return saved.members.len ? saved : json_of(JSON_ABSENT);
}

Json cursor_write(Arena *arena, const Cursor *cursor) {
    return JSON_OBJECT_OF(arena, {"since", json_number(arena, cursor->since)},
                          {"token", json_filled(json_string(cursor->token))},
                          {"newest", unless_zero(arena, cursor->newest)},
                          {"pages", unless_zero(arena, (double)cursor->pages)},
                          {"found_newer", json_mark(cursor->found_newer)},
                          {"recent_from", unless_zero(arena, cursor->recent_from)},
                          {"readings", unless_zero(arena, (double)cursor->readings)},
                          {"restarts", unless_zero(arena, (double)cursor->restarts)},
                          {"reading", reading_write(arena, cursor->reading)},
                          {"previous", reading_write(arena, cursor->previous)},
                          {"revisit", unless_zero(arena, cursor->revisit)});
}

void cursor_drop_token(Cursor *cursor) {
    cursor->token = STR("");
    cursor->reading = (struct Reading){0};
}

// The order of the tickets does not count.
static void add_to_checksum(double *checksum, TicketVersion ticket) {
    uint64_t hash = hash_with_number(ticket.id, (uint64_t)(ticket.updated / MILLISECOND));
    *checksum = (uint32_t)((uint32_t)*checksum + (uint32_t)hash);
}

// Returns the minute that the page reached. A ticket can show a later time than its place in the
// search has, so recent ones do not count, and neither does the last one alone.
static double take_page(Cursor *cursor, TicketVersions page) {
    double last = 0;
    double reached = 0;
    for (size_t i = 0; i < page.len; i++) {
        TicketVersion ticket = page.items[i];
        cursor->found_newer |= ticket.updated > cursor->newest;
        cursor->newest = MAX(cursor->newest, ticket.updated);
        if (ticket.updated >= cursor->recent_from) {
            add_to_checksum(&cursor->reading.recent, ticket);
            continue;
        }
        double minute = minute_of(ticket.updated);
        if (minute <= cursor->since) add_to_checksum(&cursor->reading.settled, ticket);
        reached = last > 0 ? MIN(last, minute) : minute;
        last = minute;
    }
    return reached > cursor->since ? reached : 0;
}

static bool move_to(Cursor *cursor, double minute) {
    cursor_drop_token(cursor);
    cursor->since = minute;
    cursor->readings = cursor->restarts = 0;
    cursor->previous = cursor->reading;
    cursor->recent_from = 0;
    return false;
}

static bool finish(Cursor *cursor) {
    double since = minute_of(MIN(cursor->recent_from, cursor->newest - OVERLAP_SECONDS));
    // After a bulk edit the overlap takes many pages, which a quiet tracker must not pay for ever.
    bool is_quiet = !cursor->found_newer && cursor->newest < cursor->recent_from;
    if (is_quiet && (cursor->pages > 1 || cursor->since > cursor->newest))
        since = cursor->newest + MILLISECOND;
    if (cursor->revisit > 0) since = MIN(since, cursor->revisit - 1);
    *cursor = (Cursor){.since = since, .newest = cursor->newest};
    return true;
}

// If no ticket left between two readings, then the first skipped none.
static bool end_reading(Cursor *cursor) {
    struct Reading reading = cursor->reading;
    struct Reading previous = cursor->previous;
    bool settled = cursor->readings > 0 && reading.settled == previous.settled;
    cursor->readings++;
    // The next run reads the recent tickets again in any case.
    bool agrees =
        settled && (reading.recent == previous.recent || cursor->readings >= MOST_RECENT_READINGS);
    if (!agrees && cursor->readings < MOST_READINGS) {
        cursor->previous = reading;
        cursor_drop_token(cursor);
        return false;
    }
    if (!agrees && cursor->revisit == 0) cursor->revisit = cursor->since + 1;
    return previous.reached > 0 ? move_to(cursor, previous.reached) : finish(cursor);
}

bool cursor_advance(Cursor *cursor, TicketVersions page, Str next, double now) {
    bool is_first = cursor->token.len == 0;
    if (is_first && cursor->readings == 0) cursor->recent_from = now - OVERLAP_SECONDS;
    cursor->pages++;
    double reached = take_page(cursor, page);
    if (next.len && reached == 0) {
        cursor->token = next;
        return false;
    }
    if (is_first) return next.len ? move_to(cursor, reached) : finish(cursor);
    cursor->reading.reached = next.len ? reached : 0;
    return end_reading(cursor);
}
